"""Audits match files offline: runs every check on each, and holds files of one match against each other."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from domain.games import ruleset
from domain.match.events import read_event
from domain.match.record import Body, Record
from domain.match.state import MatchState
from domain.table.seats import SEATS
from domain.views.announcements import match_ending
from replay.checks import dealing
from replay.checks.chain import check_chain, check_signature
from replay.checks.cpu_budget import CpuBudget, cpu_budget
from replay.checks.interventions import interventions
from replay.checks.receipts import Receipt, check_receipts, is_play
from replay.checks.report import ALTERED, NEWER, PARTIAL, RULES_DIFFER, UNREADABLE, Report
from replay.checks.rerun import check_rules
from replay.checks.signatures import check_signatures
from replay.matchfile import MatchFile, NewerError, UnreadableError, load, making_sense
from replay.sight import check_known, eyes, follow, last_state, names_of, perspective, viewers


def audit(
    source: Path | MatchFile,
    keys: Collection[str] = (),
    receipts: Sequence[Receipt] = (),
    cards: dealing.Cards | None = None,
    *,
    player_keys: Collection[str] = (),
    commitment: str | None = None,
) -> Report:
    """No file makes this raise. All keys are public ones, in lower-case hex.

    `keys` are the server's. `player_keys` are one player's, and must have signed all that one seat did.
    `commitment` is the one that a player saw before joining.
    """
    report = Report(str(source) if isinstance(source, Path) else source.seal.match)
    try:
        file = load(source) if isinstance(source, Path) else source
        seal = file.seal
        report.events, report.match, report.signer = file.version, seal.match, seal.key
        report.redacted_for, report.over = seal.viewer, seal.over
        check_chain(report, file)
        check_signature(report, file, keys)
        if report.verdict != ALTERED:
            check_known(file)
            # A log whose names make no sense is still checked, and the checks then say what is wrong.
            with suppress(UnreadableError):
                report.players = dict(names_of(file))
            try:
                with cpu_budget() as budget:
                    _check_content(report, file, cards, budget)
                    with making_sense("a signature"):
                        check_signatures(report, file, player_keys)
                if commitment is not None:
                    dealing.check_commitment(report, file, commitment)
            finally:
                # Receipts are checked even if the log makes no sense, since they can prove it rewritten.
                if receipts:
                    with making_sense("an event that has a receipt"):
                        check_receipts(report, file, receipts, keys)
    except UnreadableError as error:
        report.fails("file", f"The file {error}", NEWER if isinstance(error, NewerError) else UNREADABLE)
    return report


def _check_content(report: Report, file: MatchFile, cards: dealing.Cards | None, budget: CpuBudget) -> None:
    state = None
    if file.seal.viewer is None:
        with making_sense("the seed or a deck"):
            dealing.check_seed(report, file)
            dealing.check_decks(report, file)
        state = check_rules(report, file, budget)
        budget.charge_to(None)
        with making_sense("a shuffle"):
            dealing.check_shuffles(report, file)
    else:
        perspective(file, file.seal.viewer)
        viewer = eyes(file, [file.seal.viewer])
        text = f"It holds only what {viewer} saw. Seed, decks, shuffles and rules need the whole file."
        report.skips("redacted", text, PARTIAL)
    with making_sense("a join or a card"):
        dealing.check_entropy(report, file)
        if cards is not None:
            dealing.check_cards(report, file, cards)
    with making_sense("a ruling or the result"):
        _describe(report, file, state or last_state(file))


def _describe(report: Report, file: MatchFile, state: MatchState) -> None:
    """Lists all that was not ordinary play, and sums the match up."""
    report.interventions = list(interventions(file, viewers(file)[0]))
    for each in report.interventions:
        report.notes(each.kind, each.text)
    if file.seal.over != (state.result is not None) and report.verdict != RULES_DIFFER:
        report.fails("ending", "The seal and the events disagree on whether the match was over.", ALTERED)
    players = " against ".join(report.players[seat] if state.name_of(seat) else "nobody" for seat in SEATS)
    ending = match_ending(state) if state.result else "The match was not over when this file was made."
    report.summary = f"{ruleset(state.game).title}: {players}. {ending}"


def hold_together(reports: Sequence[Report]) -> None:
    """Adds to the reports on files of the same match whether those files agree."""
    by_match = defaultdict(list)
    for report in reports:
        if report.verdict not in (ALTERED, UNREADABLE, NEWER):
            by_match[report.match].append(report)
    for group in by_match.values():
        for pair in combinations(group, 2):
            one, other = sorted(pair, key=lambda report: report.redacted_for is None)
            # A whole log that has already failed the rules is no evidence against another whole one.
            if one.redacted_for or RULES_DIFFER not in (one.verdict, other.verdict):
                _hold(one, other)


def _hold(one: Report, other: Report) -> None:
    try:
        files = load(Path(one.file)), load(Path(other.file))
        seq = first_disagreement(*files)
    except UnreadableError as error:
        return one.skips("other file", f"It could not be held against {other.file}: one of them {error}")
    if seq is None and other.redacted_for is None and one.redacted_for:
        shared = min(file.version for file in files)
        one.holds(
            "other file", f"Up to event {shared}, it is just what {other.file} shows {one.redacted_for}."
        )
    elif seq is None:
        one.holds("other file", f"Its chain agrees with that of {other.file}.")
    else:
        signers = "One key signed both." if one.signer == other.signer else "Different keys signed them."
        for report, against in ((one, other), (other, one)):
            report.fails(
                "other file", f"It contradicts {against.file} at event {seq}. {signers}", ALTERED, seq
            )
    return None


def _same_share(share: Body, ours: Record, theirs: Record) -> bool:
    """A whole file that was made for somebody else lacks the message of a call."""
    held = ours.body()
    if theirs.header.kind == "called" and "message" not in theirs.body():
        held.pop("message", None)
    return share == held


def first_disagreement(one: MatchFile, other: MatchFile) -> int | None:
    """The first event on which two files of a match differ. If just one is whole, it must be `other`."""
    viewer = one.seal.viewer
    shares = follow(other, viewer) if viewer and other.whole else None
    for seq, (ours, theirs) in enumerate(zip(one.records, other.records, strict=False), 1):
        if ours.hash != theirs.hash or (
            shares is not None and not _same_share(next(shares)[1], ours, theirs)
        ):
            return seq
    shorter, longer = sorted((one, other), key=lambda file: file.version)
    for record in longer.records[shorter.version :] if shorter.seal.over else ():
        if is_play(record.header.actor, record.header.kind):
            return record.header.seq
        with making_sense(f"event {record.header.seq}"):
            if read_event(record.header.kind, record.body()).then.back:
                break
    return None
