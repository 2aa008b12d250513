"""What a newcomer to Time is Key is told at the table."""

from domain.engine.everyday.traits import MEANINGS
from domain.table.layout import Guide

GUIDE = Guide(
    goal=(
        "Outlast your opponent. You both start with 20 time and lose 1 in each of your own turns. Whoever "
        "runs out loses."
    ),
    turn=(
        "Your waiting cards count down by 1, and take effect at 0. You draw a card.",
        (
            "Place any number of cards, and use abilities. A card costs nothing but its wait. You have room "
            "for one spell."
        ),
        (
            "Attack with units on the battlefield. A unit and its target deal their Atk to each other, and "
            "damage stays."
        ),
        "One attacker a turn may hit your opponent instead, who loses its Atk in time.",
        "You may place cards and use abilities again. Then you lose 1 time.",
    ),
    keywords={
        "Activate": "You may use this once in each of your turns, before or after the battle.",
        "Delay": "A waiting card must wait so many turns more.",
        "Hasten": "A waiting card waits so many turns less, and takes effect if that leaves 0.",
        "Counter": "A waiting spell goes to the graveyard, and never takes effect.",
        "Exile": "The card is gone for the rest of the game.",
        **MEANINGS,
    },
    marks={
        "waiting": (
            "It takes effect when so many of its player's turns have started. Until then it does nothing."
        ),
        "lasting": "The spell is over when so many of its player's turns have started.",
        "damage": "It stays from turn to turn. A unit dies when its damage reaches its health.",
    },
)
