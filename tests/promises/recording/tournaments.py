"""Holds three tournaments: one is published, one is in the middle of a round, and one is signing up."""

import json

from tests.promises.api import public_key
from tests.promises.recording import sheets
from tests.promises.recording.store import note_answer

SECRET = "04" * 32
"""Of the one player who signs up with a key."""
NAMES = ("Zoë Marco", "Ann Lee", "O'Neil, Bo", "Cy Young", "Ed Wood")
# Otherwise what a spectator is told would change two minutes after the recording.
NO_DELAY = {"spectator_delay": 0}


class Tournament:
    def __init__(self, organiser, name, game, **settings):
        self.organiser, self.name, self.game = organiser, name, game
        self.admin, self.judge = organiser.api.admin, organiser.judge
        made = organiser.post("/v1/tournaments", self.admin, {"name": name, "game": game, **settings})
        self.id, self.path = made["id"], f"/v1/tournaments/{made['id']}"
        self.signup, self.players, self.ended_tokens = made["tokens"]["signup"], {}, []

    def post(self, route, token, **body):
        return self.organiser.post(f"{self.path}/{route}", token, body)

    def sign_up(self, name, secret=None):
        body = {"name": name, "starter_deck": self.organiser.decks[self.game][0]}
        reply = self.post("players", self.signup, **body, **({"key": public_key(secret)} if secret else {}))
        self.players[reply["id"]] = {"token": reply["token"], "secret": secret}
        return reply["id"]

    def as_player(self, player, route, **body):
        return self.post(f"players/{player}/{route}", self.players[player]["token"], **body)

    def as_judge(self, player, route):
        return self.post(f"players/{player}/{route}", self.judge, reason=f"A test of {route}.")

    def enter(self, round, table, games):
        self.post("results", self.judge, round=round, table=table, games=games, reason="Played on paper")

    def pair(self, **body):
        self.post("rounds", self.admin, **body)

    def begin_match(self, name):
        self.organiser.matches[name] = seated(self.organiser.api, self.path, self.players)[0]
        for seat in ("p1", "p2"):
            self.organiser.send(name, seat, "join", entropy=seat)
        self.organiser.play(name, 4)

    def end_token(self, token):
        self.ended_tokens.append(token)
        self.organiser.forget(token)


def seated(api, path, players):
    """The current round's matches, with the tokens that their players and the public are given."""
    matches = []
    for table in api.call(path)["round"]["tables"]:
        seats = {seat: players[player] for seat, player in zip(("p1", "p2"), table["players"], strict=True)}
        tokens = {seat: api.call(path, player["token"])["you"]["token"] for seat, player in seats.items()}
        tokens["spectator"] = table["watch"]
        secrets = {seat: player["secret"] for seat, player in seats.items()}
        matches.append({"id": table["match"], "tokens": tokens, "secrets": secrets})
    return matches


def hold(organiser, folder):
    """Also saves each one's receipts, and the published one's file, in `folder`."""
    held = {"published": _published(organiser), "running": _running(organiser), "signup": _signup(organiser)}
    (folder / "open.tournament").write_bytes(organiser.api.download(f"{held['published'].path}/export"))
    receipts = [each["reply"].get("receipt", {}) for each in organiser.requests]
    for name, tournament in held.items():
        ids = {tournament.id, *(match["id"] for played, match in organiser.matches.items() if played == name)}
        own = [each for each in receipts if each.get("tournament", each.get("match")) in ids]
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(receipt) + "\n" for receipt in own))
    return held


def _published(organiser):
    """A round paired again by hand, one paired by the server, and a cut. Its cards are a spreadsheet's."""
    t = Tournament(organiser, "Été Open", sheets.GAME, best_of=3, rounds=2, top_cut=2, options=NO_DELAY)
    zoe = t.sign_up(NAMES[0], SECRET)
    ann, bo, cy, ed = map(t.sign_up, NAMES[1:])
    t.as_player(bo, "deck", starter_deck=organiser.decks[t.game][-1])
    t.as_judge(bo, "look")

    t.pair()
    by_hand = {"pairings": [[ann, zoe], [bo, cy], [ed, None]], "reason": "Friends came together."}
    t.pair(replace=True, **by_hand)
    t.begin_match("published")
    organiser.rule("published", "warning", seat="p1")
    organiser.send("published", "p1", "concede")
    t.enter(1, 2, [2, 1, 0])
    t.as_player(ed, "drop", reason="A train to catch.")

    t.pair()
    t.enter(2, 1, [1, 1, 1])
    t.enter(2, 2, [0, 2, 0])
    t.as_judge(cy, "disqualify")
    t.pair()
    t.enter(3, 1, [2, 0, 0])
    t.post("publish", t.admin)
    return t


def _running(organiser):
    t = Tournament(organiser, "League night", sheets.GAME, rounds=2, top_cut=2, options=NO_DELAY)
    zoe = t.sign_up(NAMES[0], SECRET)
    ann, bo, cy = map(t.sign_up, NAMES[1:4])
    t.end_token(t.players[ann]["token"])
    t.players[ann]["token"] = t.as_judge(ann, "link")["token"]
    t.as_judge(bo, "drop")
    t.as_judge(bo, "reinstate")
    t.pair(pairings=[[zoe, ann], [bo, cy]])
    t.begin_match("running")
    t.enter(1, 2, [1, 0, 0])
    t.sign_up(NAMES[4])
    return t


def _signup(organiser):
    terms = {"clock": {"seconds": 1500, "increment": 5}, "options": {"round_time": 3000, "no_show": 600}}
    t = Tournament(organiser, "Next week", sheets.GAME, check_in=True, **terms)
    t.end_token(t.signup)
    t.signup = t.post("signup-link", t.admin)["tokens"]["signup"]
    t.post("settings", t.admin, cap=8, late_entry=False, drop_no_shows=True, auto_rounds=600)
    zoe, ann, _ = map(t.sign_up, NAMES[:3])
    for player in (zoe, ann):
        t.as_player(player, "check-in")
    return t


def answers(organiser, held):
    api = organiser.api
    yield note_answer(api, "/v1/tournaments", api.admin)
    for t in held.values():
        for token in (None, t.admin, t.judge, t.signup):
            yield note_answer(api, t.path, token, leave_out=["now"])
        for route in ("rounds", "standings", "conduct"):
            yield note_answer(api, f"{t.path}/{route}", t.judge)
        for id, player in t.players.items():
            yield note_answer(api, f"{t.path}?brief=true", player["token"], leave_out=["now"])
            yield note_answer(api, f"{t.path}/players/{id}/deck", player["token"])
            yield note_answer(api, f"{t.path}/players/{id}/penalties", t.judge)
        for token in t.ended_tokens:
            yield note_answer(api, t.path, token, ["title"], 401)
        # The deck lists are secret until then.
        status = 200 if t is held["published"] else 409
        yield note_answer(api, f"{t.path}/decks", None, status=status)
    yield note_answer(api, f"/v1/matches/{organiser.matches['published']['id']}/seed", organiser.judge)
