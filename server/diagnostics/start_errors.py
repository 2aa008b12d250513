"""Why the server will not start, in words for the operator."""


class StartError(Exception):
    """The message says what is wrong and what to do, and holds no secret."""

    status = 1


class UsageError(StartError):
    """A flag, an environment variable or a file is invalid, so trying again cannot help."""

    status = 2
