"""What can be proved of a card that is printed as the given one, and that another compiler may have read."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from domain.cards.compiler.dialect import dialect_of
from domain.cards.compiler.lines import rules_lines
from domain.cards.compiler.readback import read_back
from domain.cards.pool import PoolEntry
from domain.engine.ruleset import Ruleset
from domain.games import ruleset
from domain.match.record import Body, Record, pack, unpack
from domain.table.face import Face
from replay.checks.cpu_budget import CpuBudget
from replay.checks.report import CARDS_UNPROVED, HOLDS, PARTIAL, Report
from replay.checks.rerun import check_rules
from replay.matchfile import MatchFile, UnreadableError, making_sense

RELEASED_FORMAT = 1
"""The newest format that an earlier release wrote. Only this compiler can have read a later match's cards."""

_WORD = re.compile(r"\w+")
_SIGNED_WORD = re.compile(r"[+-]\d+|\w+")


class Doubt(NamedTuple):
    """A card as an event holds it, and the given one, which is printed alike and read otherwise."""

    seq: int
    name: str
    held: Body
    given: PoolEntry


def is_printed_as(held: Body, given: PoolEntry, rules: Ruleset) -> bool:
    """A match holds the text as its compiler tidied it, and compilers differ in which asides they keep."""
    if given.face and unpack(pack(given.face.printed())).items() <= held.items():
        return True
    if (printed := given.printed) is None:
        return False
    vocabulary = rules.vocabulary
    forms = (printed, dialect_of(vocabulary).retyped(printed))
    if (held["type"], held["stats"]) not in [(form.type, unpack(pack(dict(form.stats)))) for form in forms]:
        return False
    text = " ".join(held["text"])
    least = " ".join(rules_lines(printed.text, vocabulary.keywords, vocabulary.dashed, lambda _: ""))
    most = unicodedata.normalize("NFKC", html.unescape(printed.text))
    return _is_among(_SIGNED_WORD, least, text) and _is_among(_WORD, text, most)


def _is_among(word: re.Pattern[str], some: str, others: str) -> bool:
    """Whether each word of `some` is in `others`, in the same order."""
    rest = iter(word.findall(others.lower()))
    return all(each in rest for each in word.findall(some.lower()))


def weigh(report: Report, file: MatchFile, doubts: Iterable[Doubt]) -> None:
    """An earlier compiler's reading cannot be told from a forged one, so none of these matches is intact.

    The format is only the signer's word. Hence it passes only if the difference changed nothing.
    """
    created, doubts = file.body(1), list(doubts)
    names = ", ".join(f'"{name}"' for name in sorted({doubt.name for doubt in doubts}))
    if not file.whole:
        text = f"The file's cards have the words of yours. This Judgecall refuses or rewords {names}."
        return report.skips("cards", text, PARTIAL)
    rules = ruleset(created["game"])
    for said in dict.fromkeys(_both_readings(doubt, rules) for doubt in doubts):
        report.notes("reading", said)
    found = f"The file's cards are printed as yours, but this Judgecall reads {names} otherwise."
    if any(doubt.given.face is None for doubt in doubts):
        why = "A card that it refuses cannot be tried."
    elif "tournament" in (created["event"] or ()):
        why = "A tournament is proved whole or not at all."
    elif _plays_alike(file, doubts):
        text = f"{found} Executed again with today's effects, every event has the same outcome."
        return report.skips("cards", text, PARTIAL)
    else:
        why = "With today's effects, the match is not shown to go as it did."
    text = f"{found} {why} Only the release that played the match can tell its own reading from a forgery."
    return report.fails("cards", text, CARDS_UNPROVED)


def _plays_alike(file: MatchFile, doubts: Iterable[Doubt]) -> bool:
    records = list(file.records)
    for seq, name, _, given in doubts:
        assert given.face
        record = records[seq - 1]
        body = record.body()
        body["cards"][name] = given.face.pinned()
        records[seq - 1] = Record(record.header, record.packed_header, pack(body))
    trial = Report("")
    try:
        check_rules(trial, replace(file, records=records), CpuBudget())
    except UnreadableError:
        return False
    # A crash leaves a note, and rightly counts against it: forged effects could crash to turn a move down.
    return all(check.result == HOLDS for check in trial.checks)


def _both_readings(doubt: Doubt, rules: Ruleset) -> str:
    _, name, held, given = doubt
    theirs = _in_words(name, held, rules)
    if given.face is None:
        today = f"Today it is refused: {given.why}"
    else:
        pinned = unpack(pack(given.face.pinned()))
        if (ours := _in_words(name, pinned, rules)) == theirs:
            theirs, ours = f"{theirs} Stored as {_as_stored(held)}", f"the same, as {_as_stored(pinned)}"
        today = f"Today: {ours}"
    return f'"{name}" says "{" / ".join(held["text"])}" In the file: {theirs} {today}'


def _in_words(name: str, pinned: Body, rules: Ruleset) -> str:
    try:
        with making_sense("an effect"):
            return " ".join(read_back(Face.read(name, pinned), rules)) or "No effect."
    except UnreadableError:
        return _as_stored(pinned)


def _as_stored(pinned: Mapping[str, object]) -> str:
    return "; ".join(f"{part} {pinned[part]!r}" for part in ("abilities", "tokens") if part in pinned) + "."
