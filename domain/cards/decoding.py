"""The text of a file, however an editor or a spreadsheet saved it."""

import re

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a gzip archive",
}
# UTF-8's first bytes and those that follow them, as Windows-1252 shows them. Where the second byte was a
# soft hyphen or a no-break space, tidying leaves only a capital A with a tilde, out of place.
_FOLLOWING = bytes(range(0x80, 0xC0)).decode("cp1252", "replace")
_GARBLED = re.compile(rf"[Â-ÅÎ-Ñ][{_FOLLOWING}]|[à-ï][{_FOLLOWING}]{{2}}|(?<![A-Z])Ã|Ã[a-z]")


class FileFormatError(ValueError):
    """Not a file of the kind that was wanted. The message says why, but not which file."""


def decode(data: bytes | str, code_page: str = "cp1252") -> str:
    """With no byte-order mark and with Unix line ends. Bytes that are not Unicode are read in `code_page`."""
    if isinstance(data, str):
        text = data.encode(errors="replace").decode()
    else:
        import chardet  # Slow to load, and most commands read no file.

        for start, kind in _NOT_TEXT.items():
            if data.startswith(start):
                raise FileFormatError(f"this is {kind}; save it as plain text or CSV")
        # Among all the code pages that there are, a few short names are too little to go by.
        found = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=(*_UNICODE, code_page),
            no_match_encoding=code_page,
        )
        text = data.decode(found["encoding"] or code_page, "replace")
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise FileFormatError("this is not a text file")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def garble(name: str) -> str:
    """What a name in UTF-8 becomes when the rest of its file is in Windows-1252."""
    return name.encode(errors="replace").decode("cp1252", "replace")


def looks_garbled(name: str) -> bool:
    return bool(_GARBLED.search(name))
