"""HTTP/1.1 between a socket and the WSGI application.

Gunicorn's own would take a quarter of a move's time: it parses in Python, and sends a reply in two writes.
"""
