"""What a newcomer to Zumbi is told at the table."""

from domain.engine.everyday.traits import MEANINGS
from domain.table.layout import Guide

GUIDE = Guide(
    goal="Have the higher score after round 10. Your score is the HP that your units in the arena have left.",
    turn=(
        "You get as many cost points (CP) as the round's number, and draw a card. Do the rest in any order.",
        "Spend CP on units, items and spells. A later stage of a unit is played on the stage below it.",
        (
            "Attack one enemy unit with each unit that was there before this turn. It is free, and nothing "
            "hits back."
        ),
        (
            "A backline unit can't be attacked while a unit stands in front of it. A Defensive unit has its "
            "text only in the frontline."
        ),
        "End the turn. CP that is left over is lost.",
    ),
    keywords={
        "Neon Pierce": "It can attack a backline unit that another one shields.",
        "Acid Burn": "A unit that it damages takes N more as each of that player's next two turns starts.",
        "Gutter Wall": "In the frontline, it also shields the backline slots to its left and right.",
        "Lifesteal": "It heals itself by the damage that it deals.",
        "Neon Glow": "As your turn ends, it heals by N your units beside, in front of and behind it.",
        "Shielded": (
            "In the backline, behind a unit or a Gutter Wall. It can't be attacked, but spells and "
            "abilities reach it."
        ),
        "Mythical": (
            "It stands only at F4 or B4. A second one is an overcast: it costs 2 CP more, and usually "
            "replaces the first."
        ),
        "Legendary": "You can have five in the arena at a time.",
        **MEANINGS,
    },
    marks={
        "new": "It arrived this turn, so it can't attack yet.",
        "attacked": "It has made its attack for this turn.",
        "damage": (
            "It stays from turn to turn, and comes off its player's score. A unit with no HP left is "
            "destroyed."
        ),
        "burning": "It takes this much damage as its player's next turn starts.",
        "burning later": "It takes this much damage as its player's turn after next starts.",
    },
)
