"""A process for heavy work. It runs its worker's jobs one at a time, and ends with the worker."""

import gc
import importlib
import os
import pickle
import socket
import sys
import threading
from queue import SimpleQueue
from typing import Any, BinaryIO

from server.diagnostics.logs import log, start_logging

LENGTH_BYTES = 8
_NICENESS = 10
"""A tenth of a core while others want it. At the lowest priority, pairing would starve on a busy host."""


def main(*modules: str) -> None:
    """`modules` are imported before the priority drops, since the first job is already waiting."""
    start_logging()
    worker = socket.socket(fileno=0)
    worker.setblocking(True)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(worker.makefile("rb"), jobs), daemon=True).start()
    gc.disable()
    for module in modules:
        importlib.import_module(module)
    # As in a worker: the modules and a match's objects live on, so collecting among them frees nothing.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    gc.enable()
    os.nice(_NICENESS)
    while True:
        try:
            worker.sendall(_outcome(jobs.get()))
        except OSError:
            os._exit(0)


def _receive(worker: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """In a thread, so that it sees the worker's end in the middle of a job too, however the worker ended."""
    try:
        while length := worker.read(LENGTH_BYTES):
            jobs.put(worker.read(int.from_bytes(length)))
    finally:
        os._exit(0)


def _outcome(job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        if type(error).__module__ == "builtins":
            # Our own errors are answers. This is a bug, and its traceback does not reach the worker.
            log.exception("a job of heavy work failed")
        return pickle.dumps((None, _parts(error)))


def _parts(error: Exception) -> tuple[type[Exception], tuple[Any, ...], dict[str, Any]]:
    """Pickle would call the error's class with its `args`, which few of ours take."""
    return type(error), error.args, vars(error)


if __name__ == "__main__":
    main(*sys.argv[1:])
