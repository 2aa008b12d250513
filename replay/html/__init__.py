"""A match in a browser: the frames of a replay, and the page that needs no server."""
