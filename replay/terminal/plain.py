"""Keeps users' text as text on a terminal."""


def plain(text: object) -> str:
    """One line that cannot move the cursor, recolour the screen or reverse the text after it."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))
