"""Holds each match in a tournament's file against its table: the right match, decks and result."""

from collections.abc import Callable, Iterable

from domain.match.events import Created, Joined, read_event
from domain.match.state import MatchState
from domain.table.seats import SEATS
from domain.tournament import events
from domain.tournament.results import TableResult, no_shows, result_of, was_played_out
from domain.tournament.state import RoundTable, TournamentState
from domain.tournament.tables import match_seed, match_terms
from replay import matchfile
from replay.checks.report import ALTERED, EXIT_STATUS, FAILS, NEWER, UNREADABLE, Report, counted
from replay.matchfile import MatchFile, NewerError, UnreadableError, making_sense
from replay.tournament.log import Log
from replay.tournament.report import ByHand, TournamentReport

MatchAudit = Callable[[MatchFile], Report]


def check_matches(report: TournamentReport, log: Log, files: Iterable[bytes], audit: MatchAudit) -> None:
    """One at a time. Nothing of a match is kept but what a judge did in it."""
    state = log.tournament.state
    missing = dict(state.tables)
    for data in files:
        report.matches += 1
        try:
            file = matchfile.read(data)
            if (table := missing.pop(file.seal.match, None)) is None:
                fault = "is in the file twice" if file.seal.match in state.tables else "is at no table"
                report.fails("tables", f"Match {file.seal.match:.40} was added: it {fault}.", ALTERED)
            else:
                _check_match(report, log, table, file, audit(file))
        except UnreadableError as error:
            verdict = NEWER if isinstance(error, NewerError) else UNREADABLE
            report.fails("matches", f"The file's match number {report.matches} {error}", verdict)
    for table in missing.values():
        report.fails("tables", f"{_named(state, table)} is missing.", ALTERED)
    report.concludes("matches", f"{report.matches:,} verified, each whole and played by the rules.")
    report.concludes(
        "tables", f"{counted(len(state.tables), 'table')}, and no match is missing, added or swapped."
    )
    report.concludes("decks", "Each player joined each match with the deck that they registered.")
    report.concludes("results", "Each result is its match's own, or a judge's entry that is listed here.")


def _named(state: TournamentState, table: RoundTable) -> str:
    return f"The match of {table.label} ({' against '.join(state.names_at(table))}, {table.match})"


def _check_match(
    report: TournamentReport, log: Log, table: RoundTable, file: MatchFile, found: Report
) -> None:
    state = log.tournament.state
    named = _named(state, table)
    if EXIT_STATUS[found.verdict]:
        faults = " ".join(check.text for check in found.checks if check.result == FAILS)
        return report.fails("matches", f"{named} is {found.verdict}: {faults}", found.verdict)
    if not file.whole:
        return report.fails("matches", f"{named} is redacted, so it cannot be checked.", ALTERED)
    with making_sense(f"the match of {table.label}"):
        created = Created.read(file.body(1))
        if fault := _wrong_beginning(state, table, created):
            return report.fails("tables", f"{named} was swapped for another: {fault}.", ALTERED)
        for record in file.records:
            if record.header.kind == Joined.kind:
                player = table.players[SEATS.index(record.header.actor)]
                if fault := _wrong_join(state, player, Joined.read(file.body(record.header.seq))):
                    report.fails("decks", f"{named}: {state.players[player].name} {fault}.", ALTERED)
        match = _check_results(report, log, table, file, created.first_state(file.records[0].header))
    for each in found.interventions:
        follows = each.ruling == "disclose" or (each.ruling == "award" and table.entry_stands(match))
        if each.actor.startswith("judge:") and not follows:
            text = f"{table.label.capitalize()}: {each.text}"
            report.by_hand.append(ByHand(table.match, each.event, each.ruling or each.kind, each.actor, text))
    return None


def _wrong_beginning(state: TournamentState, table: RoundTable, created: Created) -> str | None:
    terms = match_terms(state, table)
    # A server that was upgraded during the tournament gives its later matches more options.
    options = {name: created.options.get(name) for name in terms["options"]}
    found = {**created.stored, "options": options}
    if differing := [name for name, value in terms.items() if found[name] != value]:
        return f"it was created with another value of {differing[0]}"
    return (
        None if created.seed == match_seed(state, table) else "its seed does not follow from the tournament's"
    )


def _wrong_join(state: TournamentState, id: str, joined: Joined) -> str | None:
    player = state.players[id]
    if joined.name != player.name:
        return f"joined under the name {joined.name}"
    if player.key not in (None, joined.key):
        return "joined without the signing key that they registered"
    if tuple(sorted(joined.deck)) != player.deck:
        return "played another deck than the registered one"
    changed = [name for name, _ in player.deck if joined.cards[name] != state.cards[name]]
    return f'played another "{changed[0]}" than the registered card' if changed else None


def _check_results(
    report: TournamentReport, log: Log, table: RoundTable, file: MatchFile, match: MatchState
) -> MatchState:
    """Folds the match once, past each version that the tournament cites, and gives its last state."""
    state = log.tournament.state
    named, names = _named(state, table), state.names_at(table)

    def fold(version: int) -> None:
        for seq in range(match.version + 1, version + 1):
            header = file.records[seq - 1].header
            read_event(header.kind, file.body(seq)).apply(match, header)

    def words(result: TableResult | None) -> str:
        return "no result" if result is None else result.in_words(names)

    claims = [(seq, log.tournament.event(seq)) for seq in log.claims.get(table.match, ())]
    cited = [(seq, claim) for seq, claim in claims if isinstance(claim, events.Reported | events.Entered)]
    for seq, claim in sorted(cited, key=lambda each: each[1].version):
        if not 1 <= claim.version <= file.version or file.records[claim.version - 1].hash != claim.head:
            text = f"{named} was swapped for another: it lacks the event that event {seq} cites."
            report.fails("tables", text, ALTERED, seq)
            return match
        fold(claim.version)
        if isinstance(claim, events.Reported) and (claim.result, claim.no_shows) != (
            result_of(match),
            no_shows(match),
        ):
            logged = words(result_of(match))
            text = f"{named}: event {seq} has {words(claim.result)}, but the match's log has {logged}."
            report.fails("results", text, ALTERED, seq)
            return match
    fold(file.version)
    own = result_of(match)
    if not match.disclosed:
        report.fails("results", f"{named} is not disclosed, so its result was not final.", ALTERED)
    elif not table.agrees_with(match):
        text = f"{named}: the standings count {words(table.result)}, but the match's log has {words(own)}."
        report.fails("results", text, ALTERED)
    elif was_played_out(match) and own and (table.result is None or own.outcome != table.result.outcome):
        counts = "its round was paired again" if table.withdrawn else f"the entry has {words(table.result)}"
        report.notes("results", f"{named}: the match's own log has {words(own)}, but {counts}.")
    return match
