"""Which cards and effects a player could play or use just now, and what keeps them from the others."""

from collections.abc import Sequence
from functools import partial

from domain.cards.compiler.sentences import parts
from domain.engine import activation
from domain.engine.continuous.effects import Grant, printed
from domain.engine.decision import Option, Player
from domain.engine.effects.context import EffectContext
from domain.engine.everyday import prices
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import board, revision_1, zeal
from domain.games.zeitgeist.responses import targets
from domain.games.zeitgeist.state import CARRIED, ZeitgeistState
from domain.table.face import Face, Node
from domain.table.table import Card
from domain.table.traits import Spell

_FACE_UP = Obstacle("ZG-8", "it is face up, and so only a Zeal")
_JUST_SET = Obstacle("ZG-8", "it was set this turn")


def summoning_slots(game: ZeitgeistState, player: Player, card: Card) -> list[str]:
    slots = list(board.SUMMONING[player.seat])
    if "Back-up" in game.continuous.printed[card]:
        slots += [slot for being in player["field"] for slot in board.ADJACENT[being.marks["slot"]]]
    if "summons_around" in game.continuous.possible:
        gates = (being for being in player["field"] if game.having(being, "summons_around"))
        slots += [slot for being in gates for slot in board.ADJACENT[being.marks["slot"]]]
    taken = game.taken()
    return sorted({slot for slot in game.triggers.bound_for.get(card, slots) if slot not in taken})


def spell_lines(game: ZeitgeistState, card: Card) -> Sequence[Grant]:
    return game.continuous.printed[card].get("spell", ())


def _price_obstacle(context: EffectContext, price: Node) -> Obstacle | None:
    match price:
        case ("pay_zeal", cost, symbols, rotates_itself):
            spare = zeal.unrotated(context.actor)
            if rotates_itself and context.card in spare:
                spare.remove(context.card)
            return zeal.shortfall(context.actor, spare, cost, symbols)
    return prices.price_obstacle(context, price)


def _target_obstacle(game: ZeitgeistState, card: Card, grant: Grant, effect: Node) -> Obstacle | None:
    if revision_1.applies(game) or not targets.required(effect):
        return None
    return targets.lacking(grant.context(game, card), effect)


def _card_obstacle(
    game: ZeitgeistState, player: Player, spare: Sequence[Card], card: Card
) -> Obstacle | None:
    cost = game.cost(card)
    if short := zeal.shortfall(player, spare, cost, card.face.stats["symbols"][:cost]):
        return short
    if obstacle := prices.play_obstacle(game, card, _verb(card), _price_obstacle):
        return obstacle
    if card.face.type == "being" and not summoning_slots(game, player, card):
        return Obstacle("summon", "no slot of {0:'s} Summoning Zone is empty", player)
    for grant in spell_lines(game, card):
        if obstacle := _target_obstacle(game, card, grant, grant.as_a(Spell).action):
            return obstacle
    return None


def _verb(card: Card) -> str:
    return "flip" if card.zone.name == "zeal" else "summon" if card.face.type == "being" else "play"


def _playable(game: ZeitgeistState, player: Player, cards: Sequence[Card]) -> list[Option]:
    spare, options = zeal.unrotated(player) if cards else (), []
    for card in cards:
        if obstacle := _card_obstacle(game, player, spare, card):
            game.rule_out(obstacle, _verb(card), card)
        else:
            options.append(Option(_verb(card), card))
    return options


def from_hand(game: ZeitgeistState, player: Player, *, tricks: bool | None = None) -> list[Option]:
    """All the cards, or only those with Trick, or only those without."""
    own = game.continuous.printed
    cards = player.hand if tricks is None else [c for c in player.hand if ("Trick" in own[c]) == tricks]
    return _playable(game, player, cards)


def _hazard_obstacle(card: Card) -> Obstacle | None:
    if not zeal.is_face_down(card):
        return _FACE_UP
    return _JUST_SET if zeal.JUST_SET in card.marks else None


def has_cue(face: Face) -> bool:
    """Whether its text says what it is to be played in answer to (ZG-23)."""
    return any(
        part[:1] == ("cued",) for grant in printed(face).get("extra_cost", ()) for part in parts(grant.trait)
    )


def sprung(game: ZeitgeistState, player: Player) -> list[Option]:
    """The face-down Hazards that what has just happened allows."""
    hazards = [card for card in player["zeal"] if card.face.type == "hazard" and has_cue(card.face)]
    return _playable(game, player, game.allowed("flip", hazards, _hazard_obstacle))


def from_table(game: ZeitgeistState, player: Player) -> list[Option]:
    """Face-down Hazards, and effects."""
    hazards = game.allowed("flip", [c for c in player["zeal"] if c.face.type == "hazard"], _hazard_obstacle)
    effects = activation.activations(game, player, price=_price_obstacle)
    # A carried being's text is not at work, so the engine has not met it.
    for card in player["field"] if game.inquiry else ():
        if "under" in card.marks and "activated" in game.continuous.printed[card]:
            game.rule_out(CARRIED, "activate", card)
    return [*_playable(game, player, hazards), *filter(partial(_has_its_targets, game), effects)]


def _has_its_targets(game: ZeitgeistState, option: Option) -> bool:
    assert option.card is not None
    grant = next(each for each in game.having(option.card, "activated") if each.source == option.detail)
    if obstacle := _target_obstacle(game, option.card, grant, activation.activated(grant).action):
        game.rule_out(obstacle, "activate", option.card)
    return obstacle is None


def has_a_hazard_in_wait(player: Player) -> bool:
    return not all(map(_hazard_obstacle, player["zeal"]))
