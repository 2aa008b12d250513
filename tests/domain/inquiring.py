"""Asks "why not?" of every card at every decision of a match, and checks the answers against the offers."""

from collections import Counter

from domain.engine import phrases
from domain.engine.why_not import why_not
from domain.games import ruleset
from domain.views.cache import perspective_of
from domain.views.to_json import handle_id
from replay.why_not import reasons


def _kaijudo(card):
    if card.zone.name == "hand":
        return {"charge", "cast" if card.face.type == "spell" else "summon"}
    return {"attack", "block"} if card.zone.name == "battle" else set()


def _activate(card):
    return {"activate"} if any(trait[0] == "activated" for _, trait in card.face.abilities) else set()


def _time_is_key(card):
    on_the_table = {"waiting": {"attack"}, "battlefield": {"attack"}, "spell": set()}.get(card.zone.name)
    if on_the_table is None:
        return {"place"} if card.zone.name == "hand" else set()
    return on_the_table | _activate(card)


def _zumbi(card):
    return {"hand": {"play"}, "arena": {"attack"} | _activate(card)}.get(card.zone.name, set())


def _zeitgeist(card):
    hazard = card.face.type == "hazard"
    if card.zone.name == "hand":
        return {"zeal", "summon" if card.face.type == "being" else "play", *["set"] * hazard}
    if card.zone.name == "zeal":
        return {*["flip"] * hazard} | (set() if "face down" in card.marks else _zealbond(card))
    return {"move", "attack", "defend"} | _activate(card) if card.zone.name == "field" else set()


def _zealbond(card):
    return _activate(card) if any(line.startswith("Zealbond") for line in card.face.text) else set()


ACTIONS = {"kaijudo": _kaijudo, "time-is-key": _time_is_key, "zumbi": _zumbi, "zeitgeist": _zeitgeist}
"""What a card of each game does where it lies, written here from the rulebooks and not from the rules."""


def ask_about_everything(match, tally: Counter):
    """At the open decision, for the seat that decides and for the other. `tally` counts each `because`."""
    game, asked = match.referee.game(), match.state.asked
    rules = {*ruleset(match.state.game).layout.rules, *phrases.RULES}
    offers = {(game.action_of(option.verb), option.card, option.target) for option in asked.options}
    for seat in game.players:
        seen = perspective_of(match, seat)
        for handle, known in seen.table.cards.items():
            card, answer = game.table.cards[handle], reasons(match, seen, handle_id(handle))
            assert answer["options"] or answer["reasons"], answer
            for reason in answer["reasons"]:
                assert reason["because"]["text"] and reason["because"].get("rule", "setup") in rules, reason
                assert "{" not in reason["text"] and "no reason" not in reason["text"], reason
                tally[reason["because"].get("rule", "a card's line")] += 1
            if card.zone.owner == seat and known.name:
                offered = {action for action, by, _ in offers if by == handle and seat == asked.seat}
                answered = offered | {reason["action"] for reason in answer["reasons"]}
                assert ACTIONS[match.state.game](card) <= answered, (card, answer)
            if seat == asked.seat:
                _assert_nothing_offered_is_ruled_out(game, card, seat, offers)
                _assert_a_choice_is_explained(asked, known, answer)


def _assert_nothing_offered_is_ruled_out(game, card, seat, offers):
    for obstacle, verb, by, target in why_not(game, card, seat):
        contradicted = [
            offer
            for offer in offers
            if offer[:2] == (game.action_of(verb), by.handle)
            and (target is None or offer[2] == target.handle)
        ]
        # Of a card's two abilities, one may be on offer and the other not.
        assert not contradicted or (verb == "activate" and len(game.having(by, "activated")) > 1), (
            obstacle.words
        )


def _assert_a_choice_is_explained(asked, known, answer):
    if asked.prompt.verb.startswith("choose_to") and known.name and not answer["options"]:
        assert "choose" in [reason["action"] for reason in answer["reasons"]], answer
