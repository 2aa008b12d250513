"""Words that do something to cards in any game: draw, discard, destroy, move, look, search, choose."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import among_the_able, by_name, choose, within
from domain.engine.effects.language import Language
from domain.engine.effects.run import Run
from domain.table.face import Node
from domain.table.seats import READER
from domain.table.table import Card

ACTIONS = Language()
word = ACTIONS.word

HIGHEST_NUMBER = 20
Place = tuple[str, str | None]
"""A zone, and how a card is put there: "top", "bottom", or a word of the game's such as "tapped"."""


@word("draw", "draw {0}")
def draw(run: Run, amount: int | Node) -> Play[bool]:
    return bool((yield from run.game.draw(run.actor, run.quantity(amount))))


@word("draw_up_to", "draw up to {0}")
def draw_up_to(run: Run, amount: int | Node) -> Play[bool]:
    options = [
        Option("number", detail=number)
        for number in range(min(run.quantity(amount), len(run.actor.deck)) + 1)
    ]
    chosen = yield from run.pick("how_many", options)
    return bool((yield from run.game.draw(run.actor, chosen.detail)))


@word("discard", "discard {0}")
def discard(run: Run, cards: Node) -> Play[bool]:
    chosen = yield from choose(run, within(cards, "hand", ("actor",)), "choose_to_discard", harmful=True)
    run.memory["discarded"] = gone = yield from run.game.discard(chosen, run)
    run.hold(chosen)
    return bool(gone)


@word("destroy", "destroy {0}")
def destroy(run: Run, cards: Node) -> Play[bool]:
    chosen = yield from choose(run, cards, "choose_to_destroy", harmful=True)
    run.memory["destroyed"] = gone = yield from run.game.destroy(chosen)
    run.hold(chosen)
    return bool(gone)


def _say_place(place: Place) -> str:
    return f"the {place[0]} zone" + (f" ({place[1]})" if place[1] else "")


@word("move", lambda say, cards, *places: f"move {say(cards)} to {' or '.join(map(_say_place, places))}")
def move(run: Run, cards: Node, *places: Place) -> Play[bool]:
    game = run.game
    harmful = places[0][0] not in ("hand", game.FIELD) or (cards[0] == "cards" and ("target",) in cards[3])
    if all(zone == game.FIELD for zone, _ in places):
        cards = among_the_able(cards, ("can_enter",))
    chosen = yield from choose(run, cards, "choose_to_move", harmful=harmful, detail=places[0][0])
    if not chosen:
        return False
    place = places[0]
    if len(places) > 1:
        options = [Option("place", slot=how, detail=zone) for zone, how in places]
        place = places[options.index((yield from run.pick("where", options)))]
    moved = yield from game.send(chosen, *place, by=run.actor)
    run.hold(chosen)
    return bool(moved)


def _hide(run: Run, cards: Sequence[Card]) -> None:
    """Before cards are put in an order, or everyone who read them would watch it being made."""
    for zone in dict.fromkeys(card.zone for card in cards if card.zone.concealed):
        run.game.hide(zone)


@word("arrange", lambda say, cards, place: f"move {say(cards)} to {_say_place(place)}, in any order")
def arrange(run: Run, cards: Node, place: Place) -> Play[bool]:
    left = yield from choose(run, cards, "choose_to_move", detail=place[0])
    did = bool(left)
    prompt = Option("next_to_bottom" if place[1] == "bottom" else "next_to_top")
    ordered: list[Card] = []
    while left := [card for card in left if run.holds(card) and card not in ordered]:
        ordered += yield from run.game.choose(run.actor, prompt, lambda: list(filter(run.holds, left)))
    if len(ordered) > 1 and any(card.readers & ~READER[run.actor.seat] for card in ordered):
        _hide(run, ordered)
    yield from run.game.send(ordered, *place, by=run.actor)
    return did


@word("shuffle_in", "shuffle {0} into the deck")
def shuffle_in(run: Run, cards: Node) -> Play[bool]:
    chosen = yield from choose(run, cards, "choose_to_move", harmful=True, detail="deck")
    moved = yield from run.game.send(chosen, "deck", "top", by=run.actor)
    for player in dict.fromkeys(map(run.game.owner, moved)):
        run.game.shuffle(player)
    return bool(moved)


@word("scatter", lambda say, cards, place: f"move {say(cards)} to {_say_place(place)}, in a random order")
def scatter(run: Run, cards: Node, place: Place) -> Play[bool]:
    chosen = yield from choose(run, cards, "choose_to_move", detail=place[0])
    mixed = [chosen[index] for index in run.game.chance.order(len(chosen))]
    _hide(run, mixed)
    return bool((yield from run.game.send(mixed, *place, by=run.actor)))


@word("choose", "choose {0}")
def choose_cards(run: Run, cards: Node) -> Play[bool]:
    # What a player is made to choose among their own cards is seldom for their good.
    run.memory["chosen"] = chosen = yield from choose(
        run, cards, "choose", harmful=run.actor is not run.player
    )
    return bool(chosen)


@word("look", "look at {0}")
def look(run: Run, cards: Node) -> Play[bool]:
    seen = yield from choose(run, cards, "choose_to_look_at")
    run.game.show(_in_safe_order(cards, seen), run.actor)
    run.lay_out(seen)
    return bool(seen)


@word("reveal", "reveal {0}")
def reveal(run: Run, cards: Node) -> Play[bool]:
    seen = yield from choose(run, cards, "choose_to_reveal")
    run.memory.update(revealed=seen, found=seen)
    run.game.show(_in_safe_order(cards, seen))
    if not run.pile or any(card not in run.pile for card in seen):
        run.lay_out(seen)
    return bool(seen)


def _in_safe_order(cards: Node, seen: Sequence[Card]) -> Sequence[Card]:
    """The order of a hand would tell when each card was drawn."""
    return seen if cards[0] == "top" else by_name(seen) if seen and seen[0].zone.concealed else seen


@word("reveal_until", "reveal cards from the top of the deck until one is: {0}")
def reveal_until(run: Run, wanted: Node) -> Play[bool]:
    seen: list[Card] = []
    found: list[Card] = []
    for card in reversed(run.actor.deck):
        seen.append(card)
        if run.fits(wanted, card):
            found.append(card)
            break
    run.game.show(seen)
    run.lay_out(seen)
    run.rest = [card for card in seen if card not in found]
    run.memory.update(revealed=seen, found=found)
    run.mention(found, wanted[1])
    yield from ()
    return bool(found)


@word("search", "search the deck of {0}")
def search(run: Run, whose: Node) -> Play[bool]:
    (run.searched, *_) = players = run.players(whose)
    deck = by_name(players[0].deck)
    run.game.show(deck, run.actor)
    run.lay_out(deck)
    yield from ()
    return True


@word("shuffle", "shuffle the deck of {0}")
def shuffle(run: Run, whose: Node) -> Play[bool]:
    for player in run.players(whose):
        run.game.shuffle(player)
    run.searched, run.pile, run.rest = None, (), ()
    yield from ()
    return True


@word("choose_player", "choose a player")
def choose_player(run: Run) -> Play[bool]:
    options = [Option("player", target=player) for player in (run.actor, run.actor.opponent)]
    chosen = yield from run.pick("choose_player", options)
    run.that_player = run.actor if chosen is options[0] else run.actor.opponent
    return True


@word("choose_number", "choose a number")
def choose_number(run: Run) -> Play[bool]:
    options = [Option("number", detail=number) for number in range(HIGHEST_NUMBER + 1)]
    run.number = (yield from run.pick("choose_number", options)).detail
    run.game.note("numbered", target=run.actor, detail=run.number)
    return True


@word("choose_stat", "choose a number: the {0} of {1}")
def choose_stat(run: Run, stat: str, cards: Node) -> Play[bool]:
    chosen = yield from choose(run, cards, "choose")
    run.number = sum(run.stat(card, stat) for card in chosen)
    run.game.note("numbered", target=run.actor, detail=run.number)
    return bool(chosen)


@word("remember", "count {0}")
def remember(run: Run, amount: Node) -> Play[bool]:
    run.memory["many"] = run.number = run.amount(amount)
    yield from ()
    return True


@word("win", "win the game")
def win(run: Run) -> Play[bool]:
    yield from ()
    run.game.win(run.actor, f"by {run.card.face.name}")


@word("lose_game", "lose the game")
def lose_game(run: Run) -> Play[bool]:
    yield from ()
    run.game.win(run.actor.opponent, f"by {run.card.face.name}")


@word("name_card", "name a card")
def name_card(run: Run) -> Play[bool]:
    """The names on offer are those of the player's own deck list, and of the cards that they can read."""
    reader, seat = READER[run.actor.seat], run.actor.seat
    names = {
        card.face.name
        for card in run.game.table.cards.values()
        if card.owner == seat or card.readers & reader
    }
    run.name = (
        yield from run.pick("name_card", [Option("name", detail=name) for name in sorted(names)])
    ).detail
    run.game.note("named", target=run.actor, detail=run.name)
    return True
