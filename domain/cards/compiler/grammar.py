"""Puts together a game's grammar, and names its version for the cache."""

import hashlib
from functools import cache
from pathlib import Path

from domain.engine.ruleset import Ruleset
from domain.table import traits

_HERE = Path(__file__).parent
_COMPILER = (
    "abilities.py",
    "grant_checks.py",
    "grammar.py",
    "lines.py",
    "meaning/*.py",
    "parser.py",
    "sentences.py",
    "words.py",
)


def _grammar_files(rules: Ruleset) -> list[Path]:
    borrowed = [_HERE / f"{part}.lark" for part in rules.vocabulary.borrows]
    return [_HERE / "shared.lark", *borrowed, rules.folder / "words.lark"]


def grammar_text(rules: Ruleset) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in _grammar_files(rules))


def grammar_version(rules: Ruleset) -> str:
    """A hash of all that decides what a text compiles to, so that nobody must remember to raise a number."""
    compiler = (path for pattern in _COMPILER for path in sorted(_HERE.glob(pattern)))
    files = (*_grammar_files(rules), *compiler, Path(traits.__file__), rules.folder / "vocabulary.py")
    return _hash(files)


@cache
def _hash(files: tuple[Path, ...]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()[:16]
