"""What 500 games between the starter decks must show, read from their logs."""

from collections import Counter

from domain.table.seats import OPPONENT
from domain.table.table import Table
from replay.selfplay import matches
from tests.domain.playing import starter_decks
from tests.domain.scene import starter_faces

GAMES = 500


def _read(match, played, mechanics):
    table = Table()
    for record in match.records:
        then = record.body()["then"]
        for fact in then.get("facts", ()):
            table.apply(fact)
            if fact[0] == "note":
                _, (rule, _), verb, card, *_ = fact
                mechanics.update((verb, (rule, verb)))
                if verb in ("plays", "overcasts"):
                    played.add(table.cards[card].name)
        if "ask" in then and then["ask"][1][0] == "target":
            mechanics["Gutter Wall"] += _walled(table, then["ask"])


def _walled(table, ask):
    """Whether an attack was not offered a backline unit that has nobody in front of it."""
    standing = {unit.marks["slot"] for unit in table.zones[f"{OPPONENT[ask[0]]}.arena"].cards}
    spared = standing - {slot for _, _, _, slot, _ in ask[4]}
    return any(slot.replace("B", "F") not in standing for slot in spared)


def test_every_card_and_ability_is_used_and_no_deck_dominates():
    played, mechanics, wins, games, scored = set(), Counter(), Counter(), Counter(), 0
    for match, trouble in matches("zumbi", starter_decks("zumbi"), 1, GAMES):
        assert trouble is None
        _read(match, played, mechanics)
        winner, reason = match.standing.result
        games.update(match.standing.names.values())
        wins[match.standing.names.get(winner)] += 1
        scored += winner is not None and reason.endswith("after round 10")
    assert played == set(starter_faces("zumbi"))
    keywords = [
        "pierces",
        "Gutter Wall",
        ("Acid Burn", "damaged"),
        ("Lifesteal", "healed"),
        ("Neon Glow", "healed"),
    ]
    rules = ["evolves", "overcasts", "activates", ("ZU-6", "destroyed")]
    assert [each for each in keywords + rules if not mechanics[each]] == []
    assert scored >= 0.9 * GAMES
    assert max(wins[deck] / count for deck, count in games.items()) <= 0.7
