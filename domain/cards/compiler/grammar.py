"""Puts together a game's grammar, and names its version for the cache."""

import hashlib
from functools import cache
from pathlib import Path

from domain.engine.ruleset import Ruleset
from domain.table import traits

_HERE = Path(__file__).parent


def _grammar_files(rules: Ruleset) -> list[Path]:
    """A part that is borrowed is a file, or a folder of them."""
    patterns = [
        pattern for part in rules.vocabulary.borrows for pattern in (f"{part}.lark", f"{part}/*.lark")
    ]
    borrowed = [path for pattern in patterns for path in sorted(_HERE.glob(pattern))]
    return [_HERE / "shared.lark", *borrowed, rules.folder / "words.lark"]


def grammar_text(rules: Ruleset) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in _grammar_files(rules))


def grammar_version(rules: Ruleset) -> str:
    """A hash of all that decides what a text compiles to, so that nobody must remember to raise a number."""
    compiler = sorted(_HERE.rglob("*.py"))
    return _hash(
        (*_grammar_files(rules), *compiler, Path(traits.__file__), *sorted(rules.folder.rglob("*.py")))
    )


@cache
def _hash(files: tuple[Path, ...]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()[:16]
