"""Says which part of a description keeps a card from being chosen for an effect."""

from domain.engine.effects.context import EffectContext
from domain.engine.effects.nouns import looked_through
from domain.engine.obstacles import Obstacle
from domain.table.face import Node
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import Cards


def explain_choice(context: EffectContext, cards: Cards) -> None:
    """Call it wherever the cards that fit are listed. It tries the same filters on the card in question."""
    game = context.game
    if game.inquiry is None:
        return
    card = game.inquiry.card
    # Reading a description leaves traces on its context, which the ability must not find.
    trial = context.fork()
    trial.actor, trial.times, trial.secret = context.actor, context.times, False
    searched = looked_through(trial, cards.noun, cards.filters)
    if card not in searched:
        game.rule_out(_elsewhere(trial, card, {each.zone for each in searched}), "choose", card)
        return
    fits = card in trial.find(cards)
    if secret := trial.secret or any(each.readers != EVERYONE for each in trial.held()):
        game.withhold(context.actor, "choose", card)
    if not fits:
        failed = (test for test in cards.filters if not trial.passes(card, (test,)))
        # Only "the highest" and "the lowest" can leave out a card that passes every filter by itself.
        test = next(failed, None) or next(test for test in cards.filters if test[0] == "extreme")
        game.rule_out(_unmet(trial, card, test, secret), "choose", card)
    elif ("target",) in cards.filters and (obstacle := game.target_obstacle(card, trial)):
        game.rule_out(obstacle, "choose", card)


def _elsewhere(context: EffectContext, card: Card, zones: set[object]) -> Obstacle:
    if card.zone in zones:
        return context.obstacle("it is not among the cards that are being chosen from")
    if len(zones) == 1:
        return context.obstacle("it is in {0}, and the choice is from {1}", card.zone, *zones)
    return context.obstacle("it is in {0}, and the choice is not from there", card.zone)


def _ban_on_going(context: EffectContext, card: Card) -> Obstacle | None:
    return context.game.forbidden(card, "cant_leave") or context.game.forbidden(card, "cant_be_destroyed")


def _unmet(context: EffectContext, card: Card, test: Node, secret: bool) -> Obstacle:
    match test:
        case ("stat", name, *_) if not context.game.has_stat(card, name):
            return context.obstacle("it has no {0}", name)
        case ("stat", name, how, amount) if type(amount) is int or not secret:
            numbers = (context.stat(card, name), how, context.amount(amount))
            return context.obstacle("its {0} is {1}, and must be {2} {3}", name, *numbers)
        case ("extreme", end, name):
            return context.obstacle(
                "its {0} is {1}, which is not the {2}", name, context.stat(card, name), end
            )
        case ("marked", mark):
            return context.obstacle("it is not {0}", mark)
        case ("not", ("marked", mark)):
            return context.obstacle("it is {0}", mark)
        case ("has", keyword):
            return context.obstacle("it does not have {0}", keyword)
        case ("not", ("has", keyword)):
            return context.obstacle("it has {0}", keyword)
        case ("can_be_destroyed",) | ("can_leave",) if obstacle := _ban_on_going(context, card):
            return obstacle
        case ("other",):
            return context.obstacle("the text asks for another card than its own")
        case ("not", unwanted):
            return context.obstacle('it fits "{0}", which the text rules out', unwanted)
    return context.obstacle('it does not fit "{0}"', test)
