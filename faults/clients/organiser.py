"""Runs one small tournament over HTTP, from sign-up to publishing, and records it all."""

from collections.abc import Callable
from functools import partial
from random import Random

from faults.clients.audience import SEATS
from faults.clients.table import Style, Table
from faults.clients.venue import Venue
from faults.ledger import Finding, Json, Organised, Sent
from faults.waiting import until

_PLAYERS = 5
"""Odd, so that there is a bye."""
_SETTINGS = {"rounds": 2, "top_cut": 2}
_STYLE = Style(most=5)


class Organiser:
    def __init__(self, venue: Venue, game: Json, name: str, moved: Callable[[float], None]) -> None:
        self._venue, self._game, self._name, self._moved = venue, game, name, moved
        self._luck = Random(name)
        self._client = venue.client(Random(f"{name} client"))
        self._tokens: dict[str, str] = {}
        """By player."""
        self._tables: list[Table] = []

    def host(self) -> None:
        venue, luck = self._venue, self._luck
        options = {"max_turns": venue.turns, "spectator_delay": 0}
        terms = {"name": self._name, "game": self._game["id"], "options": options, **_SETTINGS}
        created = self._client.post("/v1/tournaments", venue.admin, terms, self._name)
        self._organised = organised = Organised(created["id"])
        venue.ledger.tournaments.append(organised)
        try:
            for number in range(_PLAYERS):
                entry = {"name": f"Player {number}", "starter_deck": luck.choice(self._game["starter_decks"])}
                player = self._send("signed_up", "players", created["tokens"]["signup"], entry)
                self._tokens[player["id"]] = player["token"]
            for number in range(_SETTINGS["rounds"] + 1):
                self._play_round()
                if not number and luck.random() < 0.5:
                    leaver = luck.choice(list(self._tokens))
                    self._send("dropped", f"players/{leaver}/drop", self._tokens[leaver], {})
            organised.standings = self._send("closed", "publish", venue.admin, {})["standings"]
        finally:
            for table in self._tables:
                table.close()

    def _play_round(self) -> None:
        """The next round is asked for as soon as the last match has ended, which must be enough."""
        paired, threads = self._send("paired", "rounds", self._venue.admin, {}), []
        self._organised.rounds.append(paired)
        watch = {each["match"]: each["watch"] for each in self._state()["round"]["tables"]}
        for each in paired["tables"]:
            seats = [self._state(self._tokens[player])["you"]["token"] for player in each["players"]]
            tokens = {**dict(zip(SEATS, seats, strict=True)), "spectator": watch[each["match"]]}
            name = f"{self._name}-{paired['round']}-{each['table']}"
            self._tables.append(table := Table(self._venue, self._game, name, _STYLE, self._moved))
            table.seat(each["match"], tokens, registered=True)
            if self._luck.random() < 0.2:
                threads.append(self._venue.spawn(partial(self._enter, table, paired["round"], each["table"])))
            else:
                threads.append(self._venue.spawn(table.play))
        until(lambda: not any(thread.is_alive() for thread in threads), f"round {paired['round']} to end")

    def _enter(self, table: Table, round: int, number: int) -> None:
        """The result of a match that was played elsewhere. The tournament then has the match awarded."""
        result = {"round": round, "table": number, "games": [1, 0, 0], "reason": "On paper."}
        table.played.sent.append(
            Sent(table.played.id, f"judge:{self._venue.judge['id']}", "ruled", result, "")
        )
        self._send("entered", "results", self._venue.judge["token"], result, f"{round}-{number}")
        table.played.finished = True

    def _state(self, token: str = "") -> Json:
        state: Json = self._client.get(self._organised.path, token)
        return state

    def _send(self, kind: str, route: str, token: str, body: Json, key: str = "") -> Json:
        """Always twice, since only the key keeps a round or a player from being doubled."""
        organised = self._organised
        sent = Sent(organised.id, "", kind, body, f"{self._name}-t{key or len(organised.sent)}")
        organised.sent.append(sent)
        send = partial(self._client.post, f"{organised.path}/{route}", token, body, sent.key)
        with self._venue.sending(sent):
            first: Json = send()
        again = send()
        sent.receipts += [reply["receipt"] for reply in (first, again) if "receipt" in reply]
        if differing := [
            name
            for name in ("id", "token", "tables", "byes", "standings")
            if first.get(name) != again.get(name)
        ]:
            text = f"A retry of {route} got another {differing[0]}."
            self._venue.ledger.findings.append(Finding("retry_differs", organised.id, text))
        return first
