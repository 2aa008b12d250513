"""How revision 1 differs, for the matches that were begun under it.

Targets were chosen as an effect resolved, and a card needed none to be played. There was no window
between the actions of a main phase, and a window took one response. To text that waits for a Hazard to be
played, forbids that or changes its cost, one that was activated in the Zeal Zone was no Hazard.
"""

from collections.abc import Callable, Sequence

from domain.engine.decision import Decision, Option, Play, Player
from domain.games.zeitgeist.state import ZeitgeistState


def applies(game: ZeitgeistState) -> bool:
    return game.revision == 1


def exchange(
    players: Sequence[Player], prompt: Option, stands: Callable[[], bool], ask: Callable[[Player], Play[bool]]
) -> Play[None]:
    """Each player was asked once, and the attacker of a Paramount not at all."""
    for player in players[:1] if prompt.verb == "respond_attack" else players:
        if stands():
            yield from ask(player)


def brief_effect_score(game: ZeitgeistState, decision: Decision) -> float | None:
    """The bot used whatever lasts a turn in any battle, whoever's it was. None stands for its usual score."""
    if game.battle is not None:
        return None
    return 13 if any(option.verb.startswith("attack") for option in decision.options) else -1
