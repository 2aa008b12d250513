"""A tournament, run over HTTP."""

from tests.server.client import SEATS, Hosted


class Organised:
    """Players go by name. `who` is "admin", "judge", "signup", a player's name, or else a token."""

    def __init__(self, client, players=0, judge=None, game="kaijudo", **settings):
        made = client.post("/v1/tournaments", client.admin, {"name": "Open", "game": game, **settings}).ok
        self.client, self.id, self.path = client, made["id"], f"/v1/tournaments/{made['id']}"
        self.tokens = {"admin": client.admin, "judge": judge, **made["tokens"]}
        self.decks = client.starter_decks(game)
        self.ids, self.names, self.receipts = {}, {}, []
        for n in range(players):
            self.sign_up(f"P{n + 1}")

    def get(self, rest="", who=None, **headers):
        return self.client.get(self.path + rest, self.tokens.get(who, who), **headers)

    def post(self, who, route, body=None, **headers):
        return self.client.post(f"{self.path}/{route}", self.tokens.get(who, who), body or {}, **headers)

    def about(self, name, who, route, body=None, **headers):
        return self.post(who, f"players/{self.ids[name]}/{route}", body, **headers)

    def sign_up(self, name, who="signup", **more):
        body = {"name": name, "starter_deck": self.decks[len(self.ids) % len(self.decks)], **more}
        reply = self.post(who, "players", body).ok
        self.ids[name], self.names[reply["id"]], self.tokens[name] = reply["id"], name, reply["token"]
        self.receipts.append(reply["receipt"])
        return reply

    def state(self, who=None):
        return self.get("", who).ok

    def standings(self):
        return self.get("/standings").ok["standings"]

    def points(self):
        return {row["name"]: row["points"] for row in self.standings()}

    def pair(self, *by_hand, **more):
        given = (
            {"pairings": [[self.ids[one], self.ids.get(other)] for one, other in by_hand]} if by_hand else {}
        )
        return self.post("admin", "rounds", {**given, **more})

    def enter(self, round, table, games=(2, 0, 0)):
        return self.post(
            "judge", "results", {"round": round, "table": table, "games": games, "reason": "On paper."}
        )

    def on_paper(self, *by_hand):
        """A round that each table's first player wins."""
        paired = self.pair(*by_hand).ok
        for table in paired["tables"]:
            assert self.enter(paired["round"], table["table"]).ok
        return paired

    def seat(self, table, join=SEATS):
        """The table's match, by the tokens that its players' links give."""
        seats = [self.get("?brief=true", self.names[id]).ok["you"] for id in table["players"]]
        assert [(you["match"], you["seat"]) for you in seats] == [(table["match"], seat) for seat in SEATS]
        match = Hosted(self.client, table["match"], {you["seat"]: you["token"] for you in seats})
        for seat in join:
            match.receipts.append(match.post(seat, "join", {"entropy": seat}).ok["receipt"])
        return match

    def publish(self, **body):
        assert self.post("admin", "publish", body).ok["status"] == "published"
        reply = self.get("/export")
        assert reply.status == 200
        return reply.data
