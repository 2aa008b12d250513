"""A verifier of tables, decks, results, pairings and standings, from docs/tournament-format.md.

It imports nothing of ours. It leaves out who may send which event, and of each match it checks what the
second verifier of match files does.
"""

import base64
import itertools
import zlib
from fractions import Fraction

import msgpack
import rustworkx
from nacl.signing import VerifyKey

from tests.replay.second_verifier import canonical, mac, require, sha
from tests.replay.second_verifier import verify as verify_match

FORFEITS = ("conceded", "out_of_time", "inactive", "no_show", "match_loss", "awarded")


def parts(data):
    at = 55
    while at < len(data) - 96:
        length = int.from_bytes(data[at + 1 : at + 5], "big")
        yield data[at : at + 1], data[at + 5 : at + 5 + length]
        at += 5 + length


def verify(data, key, receipts=()):
    """Raises unless all holds. Returns the winner's name."""
    require(data[:23] == b"judgecall tournament\n\0\1" and data[23:55].hex() == key, "start")
    require(sha(data[:-32]) == data[-32:], "checksum")
    signer = VerifyKey(bytes.fromhex(key))
    signer.verify(b"judgecall tournament export\n" + sha(data[:-96]), data[-96:-32])
    tournament, heads, kind = None, [bytes(32)], None
    for header, body in (msgpack.unpackb(part) for tag, part in parts(data) if tag == b"E"):
        id, seq, _, _, kind, previous, body_hash = msgpack.unpackb(header)
        require((seq, previous, body_hash) == (len(heads), heads[-1], sha(body)), "chain")
        heads.append(sha(header))
        tournament = tournament or Tournament(id, msgpack.unpackb(body))
        tournament.follow(seq, kind, msgpack.unpackb(body))
    require(kind == "published", "chain")
    found = [tournament.check_match(part, key) for tag, part in parts(data) if tag == b"M"]
    require(sorted(found) == sorted(tournament.tables), "tables")
    for receipt in receipts:
        claim = {name: value for name, value in receipt.items() if name != "signature"}
        signer.verify(
            b"judgecall tournament receipt\n" + canonical(claim), base64.b64decode(receipt["signature"])
        )
        require(heads[claim["seq"]].hex() == claim["head"], "receipt")
    return tournament.players[tournament.ranked()[0]]["name"]


class Tournament:
    def __init__(self, id, created):
        self.id, self.created, self.seed, self.settings = id, created, created["seed"], created["settings"]
        require(sha(b"judgecall seed" + self.seed + id.encode()).hex() == created["commitment"], "seed")
        self.players, self.cards, self.rounds, self.tables = {}, {}, [], {}

    def follow(self, seq, kind, body):
        if kind == "signed_up":
            require(
                body["player"]
                == sha(f"judgecall player {self.id} {len(self.players) + 1}".encode()).hex()[:12],
                "id",
            )
            self.players[body["player"]] = {
                **body,
                "out": None,
                "in": bool(self.rounds) or not self.created["check_in"],
            }
        player = self.players.get(body.get("player"))
        if kind in ("signed_up", "deck_changed"):
            require(kind == "signed_up" or not self.rounds, "decks")
            require(
                body["deck_hash"] == sha(bytes.fromhex(body["deck_salt"]) + canonical(body["deck"])).hex(),
                "decks",
            )
            player["deck"], self.cards = body["deck"], body["cards"] | self.cards
        elif kind == "checked_in":
            player["in"] = True
        elif kind in ("dropped", "disqualified", "reinstated"):
            player["out"] = None if kind == "reinstated" else kind
        elif kind == "settings_changed":
            self.settings = self.settings | body["settings"]
        elif kind == "paired":
            self.pair(seq, body)
        elif kind in ("reported", "entered"):
            won, lost, _ = body.get("games", (0, 0, 0))
            entered = ["p1" if won > lost else "p2" if lost > won else "draw", body.get("games")]
            self.tables[body["match"]]["result"] = body.get("result", entered)
            self.tables[body["match"]]["claims"].append(body)
        elif kind == "published":
            records = self.records()
            require(body["standings"] == [[id, records[id]["points"]] for id in self.ranked()], "standings")
            require(body["winner"] == self.ranked()[0], "standings")

    def lot(self, round, player):
        return mac(self.seed, f"judgecall lot {round} {player}".encode())

    def records(self):
        found = {
            id: {"points": 0, "matches": 0, "game_points": 0, "games": 0, "byes": 0, "met": []}
            for id in self.players
        }

        def count(id, points, won, lost, drawn):
            for name, more in {
                "points": points,
                "matches": 1,
                "game_points": 3 * won + drawn,
                "games": won + lost + drawn,
            }.items():
                found[id][name] += more

        for round in (round for round in self.rounds if round["stage"] == "swiss"):
            for one, other in round["pairings"]:
                if other is None:
                    count(one, 3, 2, 0, 0)
                    found[one]["byes"] += 1
                elif (result := round["tables"][one]["result"])[0] != "void":
                    outcome, (won, lost, drawn) = result
                    count(one, {"p1": 3, "draw": 1}.get(outcome, 0), won, lost, drawn)
                    theirs = (won, lost) if outcome == "both_lose" else (lost, won)
                    count(other, {"p2": 3, "draw": 1}.get(outcome, 0), *theirs, drawn)
                    found[one]["met"].append(other)
                    found[other]["met"].append(one)
        return found

    def swiss(self):
        records = self.records()

        def share(id, points, played):
            return Fraction(records[id][points], 3 * records[id][played] or 1)

        def mean(id, *which):
            met = records[id]["met"]
            return sum(max(share(other, *which), Fraction(1, 3)) for other in met) / len(met) if met else 0

        def key(id):
            games = ("game_points", "games")
            figures = (
                records[id]["points"],
                mean(id, "points", "matches"),
                share(id, *games),
                mean(id, *games),
            )
            return [-figure for figure in figures], self.lot(0, id)

        return sorted(self.players, key=key)

    def going_on(self, round):
        return [
            one if other is None else {"p1": one, "p2": other}[round["tables"][one]["result"][0]]
            for one, other in round["pairings"]
        ]

    def ranked(self):
        reached = {}
        for round in (round for round in self.rounds if round["stage"] == "cut"):
            for id in itertools.chain(*round["pairings"]):
                reached[id] = 2 * round["round"] + (id in self.going_on(round))
        return sorted(
            self.swiss(), key=lambda id: (self.players[id]["out"] == "disqualified", -reached.get(id, 0))
        )

    def pair(self, seq, body):
        if body["again"]:
            for table in self.rounds.pop()["tables"].values():
                table["withdrawn"] = True
        able = [id for id in self.swiss() if self.players[id]["in"] and not self.players[id]["out"]]
        size = self.rounds[0]["size"] if self.rounds else len(able)
        swiss_rounds = self.settings["rounds"] or max(1, (size - 1).bit_length())
        in_cut = self.settings["top_cut"] and len(self.rounds) >= swiss_rounds
        require(
            (body["round"], body["stage"]) == (len(self.rounds) + 1, "cut" if in_cut else "swiss"), "round"
        )
        if not body["given"]:
            (self.check_cut if in_cut else self.check_swiss)(body, able)
        self.rounds.append({**body, "size": len(able), "tables": {}})
        for number, players in enumerate(filter(all, body["pairings"]), 1):
            table = {
                "round": body["round"],
                "table": number,
                "players": players,
                "cut": in_cut,
                "result": None,
                "claims": [],
            }
            id = sha(f"judgecall table {self.id} {seq} {number}".encode()).hex()[:20]
            self.tables[id] = self.rounds[-1]["tables"][players[0]] = table

    def check_swiss(self, body, able):
        records, rank = self.records(), {id: n for n, id in enumerate(self.swiss())}
        line = sorted(able, key=lambda id: (-records[id]["points"], self.lot(body["round"], id)))
        everyone = (*line, *[None] * (len(line) % 2))
        require(sorted(itertools.chain(*body["pairings"]), key=everyone.index) == list(everyone), "pairings")

        def cost(one, other):
            """The seven sums as the digits of one number. For up to 64 players, 16 bits each are enough."""
            mine = records[one]
            if other is None:
                sums = (0, mine["byes"], mine["points"], 0, 0, rank[able[-1]] - rank[one], 0)
            else:
                gap = abs(mine["points"] - records[other]["points"])
                sums = (
                    mine["met"].count(other),
                    0,
                    0,
                    gap,
                    gap**2,
                    0,
                    (line.index(one) - line.index(other)) ** 2,
                )
            return sum(each << 16 * place for place, each in enumerate(reversed(sums)))

        # On the complete graph, which puts the page's bound on how far apart opponents are to the test.
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(everyone)
        for one, other in itertools.combinations(range(len(everyone)), 2):
            graph.add_edge(one, other, 2**112 - cost(everyone[one], everyone[other]))
        best = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        least = sum(cost(everyone[min(places)], everyone[max(places)]) for places in best)
        require(sum(cost(*pairing) for pairing in body["pairings"]) == least, "pairings")

    def check_cut(self, body, able):
        last = self.rounds[-1]
        seeds = last["seeds"] or able[: self.settings["top_cut"]]
        order = [1, 2]
        while len(order) < len(seeds):
            order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
        line = (
            self.going_on(last) if last["seeds"] else [dict(enumerate(seeds, 1)).get(seed) for seed in order]
        )
        line = [id if id in able else None for id in line]
        due = [sorted(line[n : n + 2], key=[*seeds, None].index) for n in range(0, len(line), 2)]
        require((body["seeds"], body["pairings"]) == (seeds, due), "cut")

    def check_match(self, data, key):
        verify_match(data, key)
        events = msgpack.unpackb(zlib.decompress(data[18:-32]))[2]
        headers, bodies = ([msgpack.unpackb(event[part]) for event in events] for part in (0, 1))
        require((id := headers[0][0]) in self.tables, "tables")
        table, terms, created = self.tables[id], self.created["terms"], bodies[0]
        seated = dict(zip(("p1", "p2"), table["players"], strict=True))
        require(created["seed"] == mac(self.seed, f"judgecall match {id}".encode()), "tables")
        require(created["event"]["player_ids"] == seated, "tables")
        options = terms["options"] | ({"must_win": True} if table["cut"] else {})
        require(
            all(created[name] == value for name, value in (terms | {"options": options}).items()), "tables"
        )
        for header, body in zip(headers, bodies, strict=True):
            if header[4] == "joined":
                player = self.players[seated[header[3]]]
                require((body["name"], body["deck"]) == (player["name"], player["deck"]), "decks")
                require(body["cards"] == {name: self.cards[name] for name, _ in body["deck"]}, "decks")
        thens, needed = [body["then"] for body in bodies], terms["best_of"] // 2 + 1
        for claim in table["claims"]:
            require(
                claim["head"] in [sha(header) for header, _ in events[claim["version"] - 1 :][:1]], "tables"
            )
            require(
                "games" in claim or claim["result"] == result_of(thens[: claim["version"]], needed), "results"
            )
        last = table["claims"][-1] if table["claims"] else {}
        overruled = "games" in last and not any("back" in then for then in thens[last["version"] :])
        require(table.get("withdrawn") or overruled or table["result"] == result_of(thens, needed), "results")
        require(any("disclosed" in then for then in thens), "results")
        return id


def result_of(thens, needed):
    games, end = [], None
    for then in thens:
        if "back" in then:
            games, end = list(then["back"][3]), None
        games += [then["ended"]] if "ended" in then else []
        end = then if "result" in then else end
    if end is None or end.get("void"):
        return end and ["void", [0, 0, 0]]
    winner, reason = end["result"]
    if reason == ["neither_joined"]:
        return ["both_lose", [0, needed, 0]]
    score = {seat: sum(game[0] == seat for game in games) for seat in ("p1", "p2", None)}
    if winner and reason[0] in FORFEITS:
        score[winner] = max(score[winner], needed)
    return [winner or "draw", list(score.values())]
