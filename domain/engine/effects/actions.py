"""Words that do something to cards in any game: draw, discard, destroy, move, look, search, choose."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import among_the_able, by_name, choose, how_many, within
from domain.engine.effects.context import EffectContext
from domain.engine.effects.language import Language
from domain.table.face import Node
from domain.table.seats import READER
from domain.table.table import Card
from domain.table.traits import description

ACTIONS = Language()
word = ACTIONS.word

HIGHEST_NUMBER = 20
Place = tuple[str, str | None]
"""A zone, and how a card is put there: "top", "bottom", or a word of the game's such as "tapped"."""


@word("draw", "draw {0:#card}")
def draw(context: EffectContext, amount: int | Node) -> Play[bool]:
    context.game.conventions.end_search(context)
    return bool((yield from context.game.draw(context.actor, context.quantity(amount))))


@word("draw_up_to", "draw up to {0:#card}")
def draw_up_to(context: EffectContext, amount: int | Node) -> Play[bool]:
    count = yield from how_many(context, min(context.quantity(amount), len(context.actor.deck)))
    context.game.conventions.end_search(context)
    return bool((yield from context.game.draw(context.actor, count)))


@word("discard", "discard {0}")
def discard(context: EffectContext, cards: Node) -> Play[bool]:
    conventions = context.game.conventions
    cards = conventions.discardable(within(cards, "hand", ("actor",)))
    chosen = yield from choose(context, cards, "choose_to_discard", harmful=True)
    context.memory["discarded"] = gone = yield from context.game.discard(chosen, context)
    context.hold(chosen)
    conventions.after_discard(context, [card for card in chosen if card not in gone])
    return bool(gone)


@word("destroy", "destroy {0}")
def destroy(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_destroy", harmful=True)
    context.memory["destroyed"] = gone = yield from context.game.destroy(chosen)
    context.hold(chosen)
    return bool(gone)


@word("move")
def move(context: EffectContext, cards: Node, *places: Place) -> Play[bool]:
    game = context.game
    described, (first_zone, _) = description(cards), places[0]
    targeted = described is not None and ("target",) in described.filters
    harmful = targeted or first_zone not in ("hand", game.FIELD)
    if all(zone == game.FIELD for zone, _ in places):
        cards = among_the_able(cards, ("can_enter",))
    chosen = yield from choose(context, cards, "choose_to_move", harmful=harmful, detail=first_zone)
    if not chosen:
        return False
    place = places[0]
    if len(places) > 1:
        options = [Option("place", slot=how, detail=zone) for zone, how in places]
        place = places[options.index((yield from context.pick("where", options)))]
    moved = yield from _send(context, chosen, place)
    context.hold(chosen)
    return bool(moved)


def _send(context: EffectContext, cards: Sequence[Card], place: Place) -> Play[list[Card]]:
    if place[0] == "deck":
        context.game.conventions.end_search(context)
    return (yield from context.game.send(cards, *place, by=context.actor))


def _hide(context: EffectContext, cards: Sequence[Card]) -> None:
    """Before cards are put in an order, or everyone who read them would watch it being made."""
    for zone in dict.fromkeys(card.zone for card in cards if card.zone.concealed):
        context.game.hide(zone)


@word("arrange")
def arrange(context: EffectContext, cards: Node, place: Place) -> Play[bool]:
    left = yield from choose(context, cards, "choose_to_move", detail=place[0])
    did = bool(left)
    prompt = Option("next_to_bottom" if place[1] == "bottom" else "next_to_top")
    ordered: list[Card] = []
    while left := [card for card in left if context.holds(card) and card not in ordered]:
        ordered += yield from context.game.choose(
            context.actor, prompt, lambda: list(filter(context.holds, left))
        )
    if len(ordered) > 1 and any(card.readers & ~READER[context.actor.seat] for card in ordered):
        _hide(context, ordered)
    yield from _send(context, ordered, place)
    return did


@word("shuffle_in", "shuffle {0} into the owner's deck")
def shuffle_in(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_move", harmful=True, detail="deck")
    moved = yield from context.game.send(chosen, "deck", "top", by=context.actor)
    for player in dict.fromkeys(map(context.game.owner, moved)):
        context.game.shuffle(player)
    return bool(moved)


@word("scatter")
def scatter(context: EffectContext, cards: Node, place: Place) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_move", detail=place[0])
    mixed = context.game.chance.mixed(chosen)
    _hide(context, mixed)
    return bool((yield from _send(context, mixed, place)))


@word("choose", "choose {0}")
def choose_cards(context: EffectContext, cards: Node) -> Play[bool]:
    # What a player is made to choose among their own cards is seldom for their good.
    context.memory["chosen"] = chosen = yield from choose(
        context, cards, "choose", harmful=context.actor is not context.player
    )
    return bool(chosen)


@word("consider", "check {0}")
def consider(context: EffectContext, cards: Node) -> Play[bool]:
    """Makes them "the card" of the sentences that follow."""
    context.mention(found := context.find(cards))
    yield from ()
    return bool(found)


@word("look", "look at {0}")
def look(context: EffectContext, cards: Node) -> Play[bool]:
    seen = yield from choose(context, cards, "choose_to_look_at")
    context.game.show(_in_safe_order(cards, seen), context.actor)
    context.lay_out(seen)
    return bool(seen)


@word("reveal", "reveal {0}")
def reveal(context: EffectContext, cards: Node) -> Play[bool]:
    seen = yield from choose(context, cards, "choose_to_reveal")
    context.memory.update(revealed=seen, found=seen)
    context.game.show(_in_safe_order(cards, seen))
    if not context.pile or any(card not in context.pile for card in seen):
        context.lay_out(seen)
    return bool(seen)


def _in_safe_order(cards: Node, seen: Sequence[Card]) -> Sequence[Card]:
    """The order of a hand would tell when each card was drawn."""
    return seen if cards[0] == "top" else by_name(seen) if seen and seen[0].zone.concealed else seen


@word("reveal_until")
def reveal_until(context: EffectContext, wanted: Node) -> Play[bool]:
    context.game.conventions.end_search(context)
    seen: list[Card] = []
    found: list[Card] = []
    for card in reversed(context.actor.deck):
        seen.append(card)
        if context.fits(wanted, card):
            found.append(card)
            break
    context.game.show(seen)
    context.lay_out(seen)
    context.rest = [card for card in seen if card not in found]
    context.memory.update(revealed=seen, found=found)
    context.mention(found, wanted[1])
    yield from ()
    return bool(found)


@word("search", "search {0:'s} deck")
def search(context: EffectContext, whose: Node) -> Play[bool]:
    (context.searched, *_) = players = context.players(whose)
    deck = by_name(players[0].deck)
    context.game.show(deck, context.actor)
    context.lay_out(deck)
    yield from ()
    return True


@word("shuffle", "shuffle {0:'s} deck")
def shuffle(context: EffectContext, whose: Node) -> Play[bool]:
    for player in context.players(whose):
        context.game.shuffle(player)
    context.searched, context.pile, context.rest = None, (), ()
    yield from ()
    return True


@word("choose_player", "choose a player")
def choose_player(context: EffectContext) -> Play[bool]:
    options = [Option("player", target=player) for player in (context.actor, context.actor.opponent)]
    chosen = yield from context.pick("choose_player", options)
    context.that_player = context.actor if chosen is options[0] else context.actor.opponent
    return True


@word("choose_number", "choose a number")
def choose_number(context: EffectContext) -> Play[bool]:
    options = [Option("number", detail=number) for number in range(HIGHEST_NUMBER + 1)]
    context.number = (yield from context.pick("choose_number", options)).detail
    context.game.note("numbered", target=context.actor, detail=context.number)
    return True


@word("choose_stat", "choose the {0} of {1} as the number")
def choose_stat(context: EffectContext, stat: str, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose")
    context.number = sum(context.stat(card, stat) for card in chosen)
    context.game.note("numbered", target=context.actor, detail=context.number)
    return bool(chosen)


@word("remember")
def remember(context: EffectContext, amount: Node) -> Play[bool]:
    context.memory["many"] = context.number = context.amount(amount)
    yield from ()
    return True


@word("win", "win the game")
def win(context: EffectContext) -> Play[bool]:
    yield from ()
    context.game.win(context.actor, f"by {context.card.face.name}")


@word("lose_game", "lose the game")
def lose_game(context: EffectContext) -> Play[bool]:
    yield from ()
    context.game.win(context.actor.opponent, f"by {context.card.face.name}")


@word("name_card", "name a card")
def name_card(context: EffectContext) -> Play[bool]:
    """The names on offer are those of the player's own deck list, and of the cards that they can read."""
    reader, seat = READER[context.actor.seat], context.actor.seat
    names = {
        card.face.name
        for card in context.game.table.cards.values()
        if card.owner == seat or card.readers & reader
    }
    context.name = (
        yield from context.pick("name_card", [Option("name", detail=name) for name in sorted(names)])
    ).detail
    context.game.note("named", target=context.actor, detail=context.name)
    return True
