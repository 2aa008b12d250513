"""What a newcomer to Zeitgeist is told at the table."""

from domain.engine.everyday.traits import MEANINGS
from domain.table.layout import Guide

GUIDE = Guide(
    goal=(
        "Take your opponent's 10 life, by marching beings across the board and attacking their Paramount. A "
        "player who must draw and can't also loses."
    ),
    turn=(
        (
            "Your cards unrotate, and you draw one. Whoever starts skips the first draw. Do the rest in any "
            "order."
        ),
        "Put one card from your hand into your Zeal Zone. You pay every cost by rotating so many Zeal.",
        "Summon beings next to your Paramount, and play other cards. A new being can act at once.",
        (
            "Move each being once, then attack with it. Scratch, Sword and Punch reach an adjacent slot. "
            "Other attacks reach exactly two slots in a straight line."
        ),
        "Zeal that you leave unrotated can pay for defences and Tricks in your opponent's turn.",
    ),
    keywords={
        "Attacks": "Each is a cost in Zeal and its damage: 1/2 Sword costs 1 and deals 2.",
        "Defences": "Each is a cost in Zeal and the damage that it blocks, when this being is attacked.",
        "Weakness": "An attack of this type deals it 1 more.",
        "Resistance": "An attack of this type deals it 1 less.",
        "Symbols": "For each, one Zeal of its cost must have that colour.",
        "Trick": "You can play it in your opponent's turn too, and in response to a card or an attack.",
        "Back-up": "It can also be summoned next to any of your beings.",
        "Retreat": "It may move, for free, as your opponent's turn begins.",
        "Zeitguard": "Your opponent's effects can't target it.",
        "Mount": (
            "As your turn begins, it may carry an adjacent being that has no Mount. They add their moves "
            "together. The one that is carried can't attack that turn."
        ),
        "Manipulate": (
            "As your turn begins, you may have an unrotated being of yours neither move nor attack this "
            "turn, for this effect."
        ),
        "Gravengeance": "This happens when it dies.",
        "Meditate": "This happens as your turn begins, if it neither moved nor attacked in your last turn.",
        "Monomyth": "This happens whenever it attacks.",
        "Bond of unity": (
            "This happens as your turn begins, or when the card says, if another of your beings is adjacent."
        ),
        "Heal": "A being recovers N HP. As a keyword: pay its cost to heal another being.",
        "Solitude": "This works only while you have no other being.",
        "Kinship": "This counts once for each of your other beings of that kind.",
        "Zealbond": "This works only while the card lies face up in your Zeal Zone.",
        "Hazard": (
            "You may set it face down as your Zeal for the turn, and activate it for its cost in a later "
            "turn, even as a response."
        ),
        "Inevitable": "No defence blocks this damage.",
        "Neutral": "Weakness and resistance don't change this damage.",
        **MEANINGS,
    },
    marks={
        "rotated": (
            "At 45 it has moved, and can still attack. At 90 it has attacked or paid. At 135 it has "
            "defended. It unrotates as its player's turn begins."
        ),
        "damage": "It stays from turn to turn. A being dies when its damage reaches its HP.",
        "face down": "A Hazard that has not been activated. It gives Zeal of no colour.",
        "just set": "It can't be activated until the next turn.",
        "manipulated": "It can't move or attack this turn.",
        "dismounted": "It was carried, so it can't attack this turn.",
        "meditating": "Its Meditate happens as its player's next turn begins.",
    },
)
