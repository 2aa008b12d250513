"""The log: one line for each event of note, on stderr."""

import logging
import time
import traceback
from pathlib import Path

log = logging.getLogger("judgecall")


class OneLine(logging.Formatter):
    """Users' text cannot begin a line of its own or steer a terminal.

    Of an exception it gives the type and the place, never the message, which might name a hidden card.
    """

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.exc_info and (error := record.exc_info[1]) is not None:
            frames = reversed(traceback.extract_tb(error.__traceback__)[-8:])
            places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
            text += f" ({type(error).__name__} at {places})"
        if not text.isprintable():
            text = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
        moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        return f"{moment} {record.levelname} [{record.process}] {text}"


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(logging.INFO)
