"""A loopback port that stays its owner's while the process that listens on it is dead."""

import socket
import sys

HOST = "127.0.0.1"


class Port:
    def __init__(self) -> None:
        self._held = socket.socket()
        self._held.bind((HOST, 0))
        self._held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.number: int = self._held.getsockname()[1]
        # Linux lets a listener share a port that is bound but idle, and hands it to nobody else.
        if sys.platform != "linux":
            self.release()

    def release(self) -> None:
        self._held.close()
