"""Checks the "why" of every death in a match against the raw log. To do so over many bot games:

python -m tests.replay.explain.deaths 200
"""

import sys
from collections import Counter, defaultdict
from typing import NamedTuple

from domain.games import GAMES, ruleset
from domain.table.decision import read_decision
from domain.table.facts import read_facts
from domain.table.table import Table
from replay import selfplay
from replay.story import Story
from replay.why import explain
from tests.domain.playing import starter_decks

ATTACKING = {
    "attack",
    "attack_with",
    "attacker",
    "attack_unit",
    "attack_player",
    "attack_paramount",
    "pierce",
}
NO_FIGHT = {"Acid Burn", "no health", "no power", "ZU-5", "ZU-6"}


class Death(NamedTuple):
    event: int
    fact: int
    stages: list[tuple[int, str]]
    """Its handle and name, and those of what it evolved from."""
    rule: object
    damage: int
    amounts: list[int]
    """Of the hits and healings since the card last had no damage."""
    chosen: set[int]
    """The events in which a player picked it as what killed it, or as one of those hits, went on."""


def deaths(match):
    """Read straight from the records, with none of the code under test."""
    table, asked = Table(), None
    amounts, chosen = defaultdict(list), defaultdict(set)
    below = defaultdict(list)
    picks = defaultdict(list)
    """For each card, the events of this turn that picked it, each with what asked."""
    for record in match.records:
        body, seq = record.body(), record.header.seq
        for option in (asked.options[int(each[1:]) - 1] for each in body.get("choose", ())):
            if asked.prompt.verb == "act" and option.verb in ATTACKING:
                # Where attacks come one at a time, the last one is over.
                for earlier in picks.values():
                    earlier[:] = [pick for pick in earlier if pick[1] != "fight"]
            if option.verb in (*ATTACKING, "block", "protect"):
                picks[option.card].append((seq, "fight"))
                picks[option.target].append((seq, "fight"))
            elif option.verb in ("choose", "discard"):
                picks[option.card].append((seq, asked.source))
        for fact in read_facts(body["then"].get("facts", ())):
            source, verb = fact.cause.source, getattr(fact, "verb", None)
            fought = isinstance(source, str) and source not in NO_FIGHT
            if fact.kind == "count" and fact.counter == "turn":
                picks.clear()
            elif verb in ("damages", "damaged") and isinstance(fact.target, int):
                amounts[fact.target].append(fact.detail)
                chosen[fact.target] |= {
                    at for at, by in picks[fact.target] if by == ("fight" if fought else source)
                }
            elif verb == "healed":
                amounts[fact.card].append(-fact.detail)
                if not sum(amounts[fact.card]):
                    del amounts[fact.card], chosen[fact.card]
            elif verb == "evolves":
                amounts[fact.target], chosen[fact.target] = amounts[fact.card][:], set(chosen[fact.card])
                below[fact.target] = [(fact.card, table.cards[fact.card].name), *below[fact.card]]
            elif verb == "destroyed":
                card = table.cards[fact.card]
                picked = {at for at, by in picks[fact.card] if by == ("fight" if fought else source)}
                if source == "no health":
                    picked = chosen[fact.card]
                damage = card.marks.get("damage", 0)
                stages = [(fact.card, card.name), *below[fact.card]]
                yield Death(seq, table.facts, stages, source, damage, amounts[fact.card], picked)
            elif fact.kind == "move" and "damage" not in (fact.marks or {}):
                amounts[fact.card], chosen[fact.card] = [], set()
            table.apply(fact)
        if "ask" in body["then"]:
            asked = read_decision(body["then"]["ask"])


def check(match, tally: Counter):
    stories = [Story(match, viewer).read_to() for viewer in ("judge", "public")]
    facts = [{(each.event, each.narrated["n"]): each for each in story.happenings} for story in stories]
    for death in deaths(match):
        whole, public = (
            explain(s, found[death.event, death.fact]) for s, found in zip(stories, facts, strict=True)
        )
        tally["deaths"] += 1
        tally["longest chain"] = max(tally["longest chain"], len(whole["chain"]))
        where = (match.id, death, whole["story"])
        if death.rule == "no health":
            assert [hit["amount"] for hit in whole["hits"]] == death.amounts, where
            assert sum(death.amounts) == death.damage, where
            for hit in whole["hits"]:
                terms = [term["amount"] for term in hit["terms"]]
                assert not terms or sum(terms) == hit["amount"], where
                assert hit["because"]["text"], where
            tally["by damage"] += bool(death.amounts)
            tally["by several hits"] += len(death.amounts) > 1
        if death.chosen:
            first = whole["choices"][-1]
            options = [option for option in first["options"] if option["id"] in first["chose"]]
            named = {each for option in options for each in (option.get("card"), option.get("target"))}
            assert any(f"c{handle}" in named and name in first["text"] for handle, name in death.stages), (
                where
            )
            # It is earlier where an attack on the card set off an ability that hit it.
            assert first["event"] <= min(death.chosen), where
            assert public["choices"][-1]["event"] == first["event"], where
            tally["chosen"] += 1


def check_bot_games(game, count, revision=None):
    tally = Counter()
    for match, trouble in selfplay.matches(game, starter_decks(game), 15, count, revision=revision):
        assert trouble is None
        check(match, tally)
    return tally


if __name__ == "__main__":
    for name in sys.argv[2:] or GAMES:
        print(ruleset(name).title, dict(check_bot_games(name, int(sys.argv[1]))), flush=True)
