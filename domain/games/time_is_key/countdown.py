"""Placing a card, counting it down, and what happens at 0. A countdown is a mark on the card."""

from domain.engine.decision import Play, Player
from domain.engine.game import Game
from domain.engine.obstacles import Obstacle
from domain.table.table import Card


def is_spell(card: Card) -> bool:
    return card.face.type != "unit"


def is_lasting(card: Card) -> bool:
    """Whether it is a lasting spell that has taken effect and is not yet over."""
    return "lasting" in card.marks and card.zone.name == "spell"


def counting(player: Player) -> list[Card]:
    """The player's cards that have yet to take effect, units first."""
    return player["waiting"] + [spell for spell in player["spell"] if not is_lasting(spell)]


def belongs(card: Card, zone: str) -> bool:
    """TK-13."""
    return zone not in ("waiting", "spell", "battlefield") or (zone == "spell") == is_spell(card)


def lack_of_room(player: Player, card: Card) -> Obstacle | None:
    """TK-3 and TK-5."""
    if player["spell"] and is_spell(card):
        return Obstacle("TK-5", "{0} holds {1}", player.zones["spell"], player["spell"][0])
    return None


def has_room(player: Player, card: Card) -> bool:
    return lack_of_room(player, card) is None


def still_waiting(card: Card) -> Obstacle:
    return Obstacle("TK-4", "it is waiting, and its countdown is at {0}", card.marks.get("waiting", 0))


def start(race: Game, card: Card, wait: int | None = None) -> None:
    wait = card.face.stats["wait"] if wait is None else wait
    race.move(card, "spell" if is_spell(card) else "waiting", marks={"waiting": wait})
    if not is_spell(card):
        race.triggers.happen_if_awaited("starts_waiting", card)


def shift(race: Game, card: Card, change: int) -> None:
    race.mark(card, "waiting", max(0, card.marks.get("waiting", 0) + change))


def _is_frozen(race: Game, player: Player, card: Card) -> bool:
    return any(
        not grant.arguments or grant.context(race, player).fits(grant.arguments[0], card)
        for grant in race.having(player, "frozen")
    )


def tick(race: Game, player: Player) -> Play[None]:
    with race.because("TK-4"):
        for card in [card for card in counting(player) if not _is_frozen(race, player, card)]:
            shift(race, card, -1)
    with race.because("TK-11"):
        for spell in list(filter(is_lasting, player["spell"])):
            race.mark(spell, "lasting", max(0, spell.marks["lasting"] - 1))
            if not spell.marks["lasting"]:
                yield from race.send([spell], "graveyard")
    yield from race.settle()


def take_effect(race: Game) -> Play[None]:
    """TK-10: the units at 0 enter together, and then each spell at 0 resolves."""
    while due := [
        card
        for player in (race.active, race.active.opponent)
        for card in counting(player)
        if card.marks.get("waiting") == 0
    ]:
        with race.because("TK-4"):
            if units := [card for card in due if not is_spell(card)]:
                yield from _enter(race, units)
            else:
                yield from _resolve(race, due[0])
            yield from race.between_actions()


def _enter(race: Game, units: list[Card]) -> Play[None]:
    before = [unit.moves for unit in units]
    yield from race.send(units, "battlefield")
    # One that a replacement has held back tries again at its player's next countdown.
    held_back = [unit for unit, moves in zip(units, before, strict=True) if unit.moves == moves]
    race.mark(held_back, "waiting", 1)


def _resolve(race: Game, spell: Card) -> Play[None]:
    race.note("takes_effect", spell)
    race.mark(spell, "waiting", None)
    if lasts := spell.face.stats.get("lasts"):
        race.mark(spell, "lasting", lasts)
    race.triggers.happen("takes_effect", spell)
    if not lasts:
        moves = spell.moves
        yield from race.cast(spell, race.controller(spell))
        if spell.moves == moves:
            with race.because("spell over"):
                yield from race.send([spell], "graveyard")
