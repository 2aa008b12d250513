"""What a newcomer to Kaijudo is told at the table."""

from domain.table.layout import Guide

GUIDE = Guide(
    goal=(
        "Break all five of your opponent's shields, then attack them once more without being blocked. A "
        "player whose deck runs out loses."
    ),
    turn=(
        "Your cards untap, and you draw one. Whoever starts skips the first draw.",
        "You may charge one card: it leaves your hand and becomes mana.",
        (
            "Summon creatures and cast spells. Each taps as much mana as its level, and needs its "
            "civilizations among your mana."
        ),
        (
            "Attack with creatures that were there before this turn. After the first attack you can't "
            "summon or cast."
        ),
        (
            "An attack on your opponent breaks a shield, which goes to their hand. An attack on a tapped "
            "creature is a battle: the one with less power is banished, or both if they are equal."
        ),
    ),
    keywords={
        "Blocker": "When an enemy attacks, you may tap this creature to make it battle the attacker instead.",
        "Protector": (
            "When an enemy attacks another of your creatures, you may tap this one to battle in its place."
        ),
        "Guard": "It can't attack.",
        "Skirmisher": "It can attack creatures, but not a player.",
        "Fast Attack": "It need not wait a turn before it attacks.",
        "Slayer": "If it loses a battle, the other creature is banished too.",
        "Trapper": "A creature that beats it in battle goes to its owner's mana zone.",
        "Powerful Attack": "It has N more power while it attacks.",
        "Powerful Block": "It has N more power while it blocks.",
        "Double Breaker": "Its attack breaks 2 shields.",
        "Triple Breaker": "Its attack breaks 3 shields.",
        "World Breaker": "Its attack breaks every shield.",
        "Shield Blast": "If this card is broken as a shield, you may play it at once, for free.",
        "Evolution": (
            "It is summoned on top of one of your creatures of the kind that it names, and can attack at "
            "once."
        ),
        "Vortex Evolution": (
            "It is summoned on top of two of your creatures of the kinds that it names, and can attack at "
            "once."
        ),
        "Unleash": "Whenever it attacks, you may discard a card from under it for this effect.",
        "Clash": (
            "Both players show their top card and put it on the bottom. Whoever began wins, unless their "
            "card's level is lower."
        ),
    },
    marks={
        "tapped": (
            "Used, until its player's next turn. A tapped creature can be attacked, and can't attack or "
            "block."
        ),
        "new": "It arrived this turn, so it can't attack yet, unless it has Fast Attack or is an evolution.",
    },
)
