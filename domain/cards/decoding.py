"""The text of a file, however an editor or a spreadsheet saved it."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a gzip archive",
}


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
