"""How revision 1 differs. It also offers an ability that can do nothing: see `Race.abilities`."""

from domain.engine.game import Game


def deal(race: Game, time: int) -> None:
    """Both hands are of one size, and are drawn before the toss."""
    for player in race.players.values():
        race.count("time", time, player)
        race.shuffle(player)
        for _ in range(race.options["opening_hand"]):
            race.move(player.deck[-1], "hand")
    if race.first is None:
        with race.because("TK-1"):
            race.first = race.toss()
