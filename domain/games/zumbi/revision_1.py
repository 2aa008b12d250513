"""How revision 1 differs. It also offers an ability that can do nothing: see `Brawl.actions`."""

from domain.engine.game import Game


def deal(brawl: Game) -> None:
    """Both hands are of one size, and are drawn before the toss."""
    for player in brawl.players.values():
        brawl.shuffle(player)
        for card in player.deck[::-1][: brawl.options["opening_hand"]]:
            brawl.move(card, "hand")
        brawl.count("cp", 0, player)
        brawl.count("score", 0, player)
    brawl.first = brawl.first or brawl.toss()
