"""XML, read with no entity expansion, and so that one damaged <card> does not spoil the others."""

import html
import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from domain.cards.decoding import FileFormatError, decode

DAMAGED = "damaged"
"""The attribute of the empty <card> that stands for one that is not well-formed."""

_DECLARATION = re.compile(r"<\?xml[^>]{0,200}\?>")
# Editors write "UTF-8" and "Latin-1" whatever they save, so those two declare nothing.
_CODE_PAGE = re.compile(
    rb"""\s*<\?xml[^>]{0,100}?encoding=["'](?!utf|iso.?8859.1\b|latin.?1\b)([\w-]{1,40})""", re.I
)
_CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f]")
_LOOSE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(?:\w{1,30};)?", re.DOTALL
)
_NAME = re.compile(r"""\sname=(["'])([^<>]{1,200}?)\1|<name>([^<>]{1,200})<""")


def decode_as_declared(data: bytes | str) -> str:
    """The text of a file that may be XML, in the code page that it names, if its bytes bear that out."""
    if isinstance(data, bytes) and (declared := _CODE_PAGE.match(data)):
        with suppress(LookupError, ValueError):
            if "\ufffd" not in (text := decode(data, declared[1].decode())):
                return text
    return decode(data)


def parse_xml(text: str) -> Element:
    """Tags and attribute names come in lower case, without their namespaces."""
    text = _CONTROL.sub(" ", _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1))
    # A bare "&" and HTML's "&nbsp;" are not XML, but what they mean is plain.
    text = _LOOSE_AMPERSAND.sub(lambda found: found[1] or html.escape(html.unescape(found[0])), text)
    try:
        try:
            root: Element = ElementTree.fromstring(text)
        except ParseError:
            root = ElementTree.fromstring("".join(map(_mended, re.split(r"(?=<card[\s>])", text))))
    except DefusedXmlException:
        raise FileFormatError("it declares XML entities, which are never expanded; remove them") from None
    except ParseError as error:
        raise FileFormatError(f"its XML is damaged or cut short ({error})") from None
    for element in root.iter():
        element.tag = local_name(element.tag)
        element.attrib = {local_name(name): value for name, value in element.attrib.items()}
    return root


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    for line_break in element.iter("br"):
        line_break.text = "\n"
    return "".join(element.itertext()).strip()


def local_name(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _mended(piece: str) -> str:
    card, end, rest = piece.partition("</card>")
    if not end or not re.match(r"<card[\s>]", card):
        return piece
    try:
        ElementTree.fromstring(card + end)
    except ParseError:
        found = _NAME.search(card)
        name = html.escape(html.unescape(found[2] or found[3]) if found else "")
        return f'<card name="{name}" {DAMAGED}="yes"/>' + "\n" * card.count("\n") + rest
    return piece
