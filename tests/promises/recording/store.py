"""Holds a small event on the release's server, and notes what the server says of it."""

import itertools
import json
from copy import deepcopy

from tests.promises.comparison import without_wording
from tests.promises.recording import samples

EVENT = "Spring"
PAIRINGS = 'Table,Player 1,Player 2\n1,Ann Lee,"O\'Neil, Bo"\n2,Cy Young,Zoë Marco\n,Ed Wood,BYE\n'


class Organiser:
    """Sends the requests, and keeps each with its Idempotency-Key and its reply."""

    def __init__(self, api):
        self.api, self.requests, self.matches = api, [], {}
        self._keys = map("request-{}".format, itertools.count())
        self.decks = {game["id"]: game["starter_decks"] for game in api.call("/v1/games")["games"]}
        self.judge = self.post("/v1/officials", api.admin, {"name": "Jo March"})["token"]

    def post(self, path, token, body):
        request = {"path": path, "token": token, "body": body, "key": next(self._keys)}
        reply = self.api.call(**request)
        # A retry gets the view and the time as they are by then, and the rest as it was.
        kept = {
            name: value for name, value in reply.items() if name not in ("view", "warnings", "notes", "now")
        }
        self.requests.append({"request": request, "reply": deepcopy(kept)})
        return reply

    def forget(self, token):
        """Drops the requests that sent or got a token which has since been ended."""
        self.requests = [each for each in self.requests if token not in json.dumps(each)]

    def create(self, name, game, **terms):
        self.matches[name] = self.post("/v1/matches", self.api.admin, {"game": game, **terms}) | {
            "game": game
        }

    def send(self, name, seat, route, /, **body):
        match = self.matches[name]
        return self.post(f"/v1/matches/{match['id']}/{route}", match["tokens"][seat], body)

    def read(self, name, seat):
        match = self.matches[name]
        return self.api.call(f"/v1/matches/{match['id']}", match["tokens"][seat])

    def rule(self, name, kind, **details):
        body = {"kind": kind, "reason": f"A test of {kind}.", **details}
        return self.post(f"/v1/matches/{self.matches[name]['id']}/rulings", self.judge, body)

    def join(self, name, seats=("p1", "p2")):
        for seat, deck in zip(seats, self.decks[self.matches[name]["game"]], strict=False):
            self.send(name, seat, "join", name=f"Zoë {seat}", starter_deck=deck, entropy=seat)

    def play(self, name, count=None):
        """Gives the number of the last event."""
        for seat, action in itertools.islice(self.api.moves(self.matches[name]), count):
            reply = self.send(name, seat, "actions", **action)
        return reply["receipt"]["seq"]


def fill(api, files):
    """Also saves the matches' exports and receipts in `files`."""
    organiser = Organiser(api)
    for game in organiser.decks:
        _live_match(organiser, game)
        _finished_match(organiser, game)
    _other_matches(organiser)
    _round(organiser)
    ended_tokens = _end_tokens(organiser)
    for name in organiser.matches:
        if name.startswith("live") and organiser.read(name, "p1")["status"] != "playing":
            raise RuntimeError(f"By chance the match {name} is over already. Record again.")
    save_files(organiser, files / "matches")
    return {
        "key": api.call("/v1/key")["key"],
        "judge": organiser.judge,
        "matches": organiser.matches,
        "requests": organiser.requests,
        "answers": [*_event_answers(organiser, ended_tokens), *match_answers(organiser)],
    }


def _live_match(organiser, game):
    name = f"live-{game}"
    organiser.create(name, game)
    organiser.join(name)
    for order in ("keep", "reshuffle"):
        target = organiser.play(name, 5)
        organiser.play(name, 3)
        organiser.rule(name, "rewind", to=target, order=order)
    organiser.send(name, "p2", "calls", message="Was that legal?")
    organiser.rule(name, "answer")
    organiser.rule(name, "warning", seat="p1")
    zones = organiser.rule(name, "look")["view"]["table"]["zones"]
    card = next(zone["cards"][0] for zone in zones if zone["name"] == "hand" and zone["cards"])
    organiser.rule(name, "move_card", card=card["handle"], zone="deck", bottom=True)
    organiser.play(name, 4)


def _finished_match(organiser, game):
    name = f"finished-{game}"
    organiser.create(name, game)
    organiser.join(name)
    # Four whole matches of random moves would make the recording large.
    organiser.play(name, 20)
    if organiser.read(name, "p1")["status"] != "finished":
        organiser.send(name, "p2", "concede")


def _other_matches(organiser):
    admin = organiser.api.admin
    organiser.create("own-cards", "kaijudo")
    for seat in ("p1", "p2"):
        organiser.send("own-cards", seat, "join", name=seat, deck=samples.DECK)
    organiser.play("own-cards")

    organiser.create("waiting", "kaijudo")
    organiser.join("waiting", ["p1"])

    organiser.create("live-bot", "kaijudo")
    organiser.join("live-bot", ["p1"])
    match = organiser.matches["live-bot"]
    organiser.post(f"/v1/matches/{match['id']}/bots", admin, {"seat": "p2", "pace": 0})
    match["bot"] = "p2"
    organiser.play("live-bot", 3)
    # The match must be at rest, which it is once the bot has handed the decision back.
    next(organiser.api.moves(match))


def _round(organiser):
    terms = {"game": "kaijudo", "best_of": 3, "clock": {"seconds": 1500, "increment": 5}}
    body = {"event": EVENT, "round": 1, "pairings": PAIRINGS, **terms}
    tables = organiser.post("/v1/rounds", organiser.api.admin, body)["tables"]
    for name, table in zip(("live-clock", "archived"), tables, strict=True):
        organiser.matches[name] = {"id": table["id"], "tokens": table["tokens"], "game": "kaijudo"}
        organiser.join(name)
        organiser.play(name, 6)
        warning = organiser.rule(name, "warning", seat="p2")["receipt"]["seq"]
        organiser.rule(name, "game_loss", seat="p2", supersedes=warning)
        organiser.play(name, 4)
        match = organiser.matches[name]
        stale = {"decision": "d1", "choose": []}
        organiser.api.send(f"/v1/matches/{match['id']}/actions", match["tokens"]["p1"], stale)
    for kind, details in [("pause", {}), ("add_time", {"seconds": 60}), ("resume", {})]:
        organiser.rule("live-clock", kind, **details)
    organiser.send("live-clock", "p1", "draw")
    organiser.rule("archived", "match_loss", seat="p1")
    organiser.rule("archived", "reopen")
    organiser.rule("archived", "award", winner="p1")
    organiser.rule("archived", "disclose")
    organiser.api.call(f"/v1/matches/{organiser.matches['archived']['id']}/archive", organiser.api.admin, {})


def _end_tokens(organiser):
    """Revokes a judge and replaces a seat's link. Gives the two tokens, which must stay refused."""
    api, tokens = organiser.api, organiser.matches["live-kaijudo"]["tokens"]
    judge = api.call("/v1/officials", api.admin, {"name": "Lee Gone"})
    api.call(f"/v1/officials/{judge['id']}/revoke", api.admin, {})
    replaced, tokens["p2"] = tokens["p2"], organiser.rule("live-kaijudo", "new_token", seat="p2")["token"]
    organiser.forget(replaced)
    return judge["token"], replaced


def save_files(organiser, folder):
    folder.mkdir()
    for name, match in organiser.matches.items():
        replies = [each["reply"] for each in organiser.requests]
        receipts = [
            reply["receipt"] for reply in replies if reply.get("receipt", {}).get("match") == match["id"]
        ]
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(receipt) + "\n" for receipt in receipts))
        tokens = match["tokens"]
        if organiser.read(name, "p1")["disclosed"]:
            exports = {"whole": tokens["p1"]}
        else:
            exports = {"p1": tokens["p1"], "public": tokens["spectator"]}
        for viewer, token in exports.items():
            content = organiser.api.download(f"/v1/matches/{match['id']}/export", token)
            (folder / f"{name}.{viewer}.match").write_bytes(content)


def note_answer(api, path, token, leave_out=(), status=200):
    answer = without_wording(api.answer(path, token))
    if answer["status"] != status:
        raise RuntimeError(f"{path} answered {answer}")
    for name in leave_out:
        del answer["reply"][name]
    return {"path": path, "token": token, "answer": answer}


def _event_answers(organiser, ended_tokens):
    api = organiser.api
    for path in ("key", "officials", f"rounds?event={EVENT}&round=1"):
        yield note_answer(api, f"/v1/{path}", api.admin)
    for token in (api.admin, organiser.judge):
        yield note_answer(api, "/v1/matches", token, leave_out=["version"])
        for path in ("results", "penalties"):
            yield note_answer(api, f"/v1/{path}?event={EVENT}", token)
    for token in ended_tokens:
        yield note_answer(
            api, f"/v1/matches/{organiser.matches['live-kaijudo']['id']}", token, ["title"], 401
        )


def match_answers(organiser):
    api = organiser.api
    for name, match in organiser.matches.items():
        path, last = f"/v1/matches/{match['id']}", organiser.read(name, "p1")["version"]
        # The time from the recording to a test is an outage, which adds an event to a match with a clock.
        # So outages are left out, and events are read only up to the last one recorded.
        yield note_answer(api, f"{path}/evidence", organiser.judge, leave_out=["outages"])
        for token in (*match["tokens"].values(), organiser.judge):
            yield note_answer(api, f"{path}?at={last}" if name == "live-clock" else path, token)
            yield note_answer(api, f"{path}?at={last // 2}", token)
            yield note_answer(api, f"{path}/cards", token)
            yield note_answer(api, f"{path}/events?limit={last}", token, leave_out=["version", "more"])
