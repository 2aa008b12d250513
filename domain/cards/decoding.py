"""The text of a file, however an editor or a spreadsheet saved it."""

import codecs
import re

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a gzip archive",
}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding=["']([\w-]{1,40})""")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class UnreadableError(ValueError):
    """Not a file of the kind that was wanted. The message says why, but not which file."""


def decode(data: bytes | str, legacy: str = "cp1252") -> str:
    """With no byte-order mark and with Unix line ends. Bytes that are not Unicode are read as `legacy`."""
    text = data.encode(errors="replace").decode() if isinstance(data, str) else _from_bytes(data, legacy)
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise UnreadableError("this is not a text file")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _from_bytes(data: bytes, legacy: str) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise UnreadableError(f"this is {kind}; save it as plain text or CSV")
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:200]
    for zeros, others, encoding in (head[1::2], head[::2], "utf-16-le"), (head[::2], head[1::2], "utf-16-be"):
        if zeros.count(0) * 2 > len(zeros) and others.count(0) * 4 < len(others):
            return data.decode(encoding, "replace")
    # An XML declaration is often wrong, so it is believed only about bytes that are not UTF-8.
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    if (declared := _DECLARED.match(data)) and not re.search(rb"(?i)utf|8859-1$|latin-?1$", declared[1]):
        try:
            return data.decode(declared[1].decode())
        except (LookupError, ValueError):
            pass
    # Byte by byte, because a UTF-8 file that an old editor added to holds both encodings.
    mixed = data.decode(errors="surrogateescape")
    return _STRAY_BYTE.sub(lambda byte: bytes([ord(byte[0]) - 0xDC00]).decode(legacy, "replace"), mixed)
