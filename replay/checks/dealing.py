"""Checks, with no rules, that a whole file's seed, decks and shuffles are the ones committed to."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from domain.engine.chance import Chance, game_key
from domain.games import ruleset
from domain.match import proof
from domain.match.outcome import Outcome
from domain.match.record import Body, Record, pack, unpack
from domain.match.rewinds import reshuffle_key
from domain.table.facts import Note, Shuffle
from domain.table.seats import SEATS, with_names
from replay.checks.report import ALTERED, HOLDS, RULES_DIFFER, Report, counted
from replay.matchfile import MatchFile

if TYPE_CHECKING:
    from domain.cards.pool import PoolEntry

_DRAWS = re.compile(b"shuffle|toss|chance")
Cards = Callable[[str, str, int], Iterable["PoolEntry"]]
"""From a game, a name and a revision, the cards that the pinned one may be, the likeliest first."""


def joins(file: MatchFile) -> Iterator[Record]:
    return (record for record in file.records if record.header.kind == "joined")


def check_seed(report: Report, file: MatchFile) -> None:
    created = file.body(1)
    seed = created["seed"]
    if proof.commitment(file.seal.match, seed) != created["commitment"]:
        return report.fails("seed", "The seed is not the one that the server committed to.", ALTERED, 1)
    salts = proof.Salts(seed)
    for seq in range(1, file.version + 1):
        if file.body(seq)["salt"] != salts.of("event", seq):
            return report.fails("seed", f"The salt of event {seq} does not come from the seed.", ALTERED, seq)
    return report.holds("seed", f"It fits the commitment made at event 1, {created['commitment']}")


def check_commitment(report: Report, file: MatchFile, seen: str) -> None:
    if file.body(1).get("commitment") == seen:
        report.holds("commitment", "It is the one that you gave.")
    else:
        report.fails("commitment", "The match has another commitment than the one that you gave.", ALTERED, 1)


def check_entropy(report: Report, file: MatchFile) -> None:
    """The server knows the seed and all earlier entropy, so whoever gives the last could pick with it."""
    field = "entropy" if file.whole else "gave_entropy"
    bodies = [(record.header.actor, file.body(record.header.seq)) for record in joins(file)]
    givers = [(report.players.get(seat, seat), body.get("bot")) for seat, body in bodies if body[field]]
    if not givers:
        return report.notes(
            "entropy", "No player gave entropy, so the server alone could have picked the shuffles."
        )
    last, is_bot = givers[-1]
    if is_bot:
        text = f"{last}, a bot, gave the last entropy, so the server alone could have picked the shuffles."
        return report.notes("entropy", text)
    could = f"The server could pick the shuffles only with {last}'s help, or by playing {last} itself."
    if len(givers) == len(SEATS):
        return report.holds("entropy", f"Both seats gave entropy, {last} last. {could}")
    return report.notes("entropy", f"Only {last} gave entropy. {could}")


def check_decks(report: Report, file: MatchFile) -> None:
    seed, sizes = file.body(1)["seed"], []
    for record in joins(file):
        seat, seq, body = record.header.actor, record.header.seq, file.body(record.header.seq)
        player = report.players.get(seat, seat)
        deck, salt = body["deck"], proof.Salts(seed).of("deck", seq).hex()
        if (body["deck_salt"], body["deck_hash"]) != (salt, proof.deck_hash(salt, deck)):
            return report.fails(
                "decks", f"{player}'s deck does not match its hash at event {seq}.", ALTERED, seq
            )
        # A name listed twice, or fewer than one copy, would slip past a game's limits.
        if [name for name, _ in deck] != sorted(body["cards"]) or any(n < 1 for _, n in deck):
            text = f"{player}'s deck at event {seq} does not list each of its pinned cards once."
            return report.fails("decks", text, RULES_DIFFER, seq)
        sizes.append(f"{player}'s {sum(copies for _, copies in deck)} cards")
    if sizes:
        return report.holds("decks", f"{' and '.join(sizes)} match the hashes given on joining.")
    return report.holds("decks", "Nobody joined.")


class _Luck(NamedTuple):
    """Where the random results stand after an event. A rewind goes back to an earlier one of these."""

    game_key: bytes | None = None
    key: bytes | None = None
    """The game's own, unless it began after a reshuffle."""
    draws: int = 0
    """The number of the last draw."""
    reshuffled_at: int | None = None


def check_shuffles(report: Report, file: MatchFile) -> None:
    """Each draw has the next number, or the log could pick among many shuffles by skipping some.

    Only the rules know whether a card took a draw for itself, which format 1 does not even log.
    """
    seed, gapless = file.body(1)["seed"], file.body(1)["format"] > 1
    executed = any(check.name == "rules" and check.result == HOLDS for check in report.checks)
    unproved = None
    entropy = {record.header.actor: file.body(record.header.seq)["entropy"] for record in joins(file)}
    after, counts = {0: _Luck()}, Counter[str]()
    for seq in range(1, file.version + 1):
        body = file.body(seq)
        then, ruling_key, reshuffles = Outcome.read(body["then"]), None, 0
        # Few events hold a draw, and searching their bytes is quicker than reading every fact.
        if then.ordinary and not _DRAWS.search(file.records[seq - 1].packed_body):
            after[seq] = after[seq - 1]
            continue
        luck = after.get(then.back.to, _Luck()) if then.back else after[seq - 1]
        if then.back and body.get("order") == "reshuffle":
            luck = luck._replace(reshuffled_at=seq)
            ruling_key = luck.game_key and reshuffle_key(luck.game_key, seq)
        if then.game is not None and len(entropy) == len(SEATS):
            key, since = game_key(seed, (entropy["p1"], entropy["p2"]), then.game), luck.reshuffled_at
            luck = _Luck(key, key if since is None else reshuffle_key(key, since), 0, since)
        for fact in then.facts:
            if fact.kind == "reshuffle":
                what, reshuffles = (
                    with_names(f"reshuffle of {fact.seat}'s cards", report.players),
                    reshuffles + 1,
                )
                holds = _derives(ruling_key, reshuffles, fact.order)
            elif fact.kind == "shuffle" or (fact.kind == "note" and fact.verb in ("toss", "chance")):
                draw, what, holds = _check_draw(luck.key, fact)
                what, skips = with_names(what, report.players), draw > luck.draws + 1
                if holds and (draw <= luck.draws or (skips and gapless)):
                    text = f"The {what} at event {seq} is draw {draw}, but the next is {luck.draws + 1}."
                    return report.fails("shuffles", text, RULES_DIFFER, seq)
                if skips or (fact.kind == "note" and fact.verb == "chance"):
                    unproved = unproved or seq
                luck = luck._replace(draws=draw)
            else:
                continue
            if not holds:
                text = f"The {what} at event {seq} is not the one that the seed gives."
                return report.fails("shuffles", text, RULES_DIFFER, seq)
            counts[fact.kind] += 1
        after[seq] = luck
    if unproved and not executed:
        text = f"At event {unproved} the log passes over a draw. Only the rules could show that it had to."
        return report.skips("shuffles", text)
    found = " and ".join(
        counted(counts[kind], kind) for kind in ("shuffle", "reshuffle") if counts[kind] or kind == "shuffle"
    )
    return report.holds("shuffles", f"{found}, each derived again from seed and entropy.")


def _check_draw(key: bytes | None, fact: Shuffle | Note) -> tuple[int, str, bool]:
    """Its number, what to call it, and whether it is what the draw of that number gives."""
    if fact.kind == "shuffle":
        return (
            fact.draw,
            f"shuffle of {fact.zone.partition('.')[0]}'s deck",
            _derives(key, fact.draw, fact.order),
        )
    if fact.verb == "chance":
        return fact.detail, "random choice", True
    return fact.detail, "toss", key is not None and fact.target == SEATS[_before(key, fact.detail).below(2)]


def _before(key: bytes, draw: int) -> Chance:
    chance = Chance(key)
    chance.draws = draw - 1
    return chance


def _derives(key: bytes | None, draw: int, order: tuple[int, ...] | None) -> bool:
    return key is not None and order is not None and _before(key, draw).order(len(order)) == order


def check_cards(report: Report, file: MatchFile, cards: Cards) -> None:
    """A redacted file has only what is printed on the cards that were seen."""
    # It loads the compiler, which an audit with no cards does not need.
    from replay.checks import readings

    created, count, doubts = file.records[0].body(), 0, []
    rules, may_be_earlier = ruleset(created["game"]), created["format"] <= readings.RELEASED_FORMAT
    for seq, name, held in _cards(file):
        count += 1
        entries = list(cards(created["game"], name, created["revision"]))
        faces = [entry.face for entry in entries if entry.face]
        versions = [unpack(pack(face.pinned() if file.whole else face.printed())) for face in faces]
        if any(not _differing(held, given) for given in versions):
            continue
        alike = (entry for entry in entries if readings.is_printed_as(held, entry, rules))
        if may_be_earlier and (entry := next(alike, None)):
            doubts.append(readings.Doubt(seq, name, held, entry))
            continue
        if not versions:
            text = f'"{name}", of event {seq}, is not among the playable cards that you gave.'
            return report.fails("cards", text, RULES_DIFFER, seq)
        parts = _differing(held, versions[0])
        text = f'"{name}", of event {seq}, differs from the card that you gave in its {" and ".join(parts)}.'
        if report.outcomes is None:
            report.outcomes = {"logged": _lines(held, parts), "rules": _lines(versions[0], parts)}
        return report.fails("cards", text, RULES_DIFFER, seq)
    if doubts:
        return readings.weigh(report, file, doubts)
    return report.holds("cards", f"The file's cards are those that you gave ({count} compared).")


def _differing(held: Body, given: Body) -> list[str]:
    """Tokens count even on a card that should make none, since an effect takes any card's of that name."""
    return [part for part in dict.fromkeys([*given, "tokens"]) if held.get(part) != given.get(part)]


def _cards(file: MatchFile) -> Iterator[tuple[int, str, Body]]:
    for record in joins(file) if file.whole else file.records:
        cards = record.body().get("cards", {})
        for faces in [cards] if file.whole else cards.values():
            yield from ((record.header.seq, name, face) for name, face in faces.items())


def _lines(face: Mapping[str, Any], parts: list[str]) -> list[str]:
    return [f"{part}: {' / '.join(face[part]) if part == 'text' else face.get(part)}" for part in parts]
