"""Model-written. Each is a way in which a card that the engine could play is refused, with what it means."""

MEANT = {
    "a synonym": (
        "zumbi spell",
        "Vanquish a hostile Undead with 3 HP or less.",
        "Destroy an enemy unit with 3 HP or less.",
    ),
    "a turn of phrase": (
        "time-is-key spell",
        "Siphon 3 time away from your opponent and add it to your own.",
        "Your opponent loses 3 time and you gain 3 time.",
    ),
    "words that say nothing": (
        "time-is-key spell",
        "Both players discard their hands and draw 4 fresh cards, no matter what.",
        "Each player discards their hand and draws 4 cards.",
    ),
    "flavour": (
        "zumbi unit",
        "At the end of each round, this unit takes 1 damage as it rots away.",
        "At the end of each round, this unit takes 1 damage.",
    ),
    "a trigger in other words": (
        "time-is-key unit",
        "Whenever this card is declared to be an attacker, gain 1 time.",
        "Whenever this card attacks, gain 1 time.",
    ),
    "an effect in another order": (
        "time-is-key unit",
        "When your turn ends, damage dealt to this card is wiped.",
        "When your turn ends, fully heal this card.",
    ),
    "a place that follows the verb": (
        "zeitgeist being",
        "Whenever an enemy being perishes within 2 slots of this being, draw a card.",
        "Whenever an enemy being within 2 slots of this being dies, draw a card.",
    ),
    "two things joined": (
        "time-is-key spell",
        "Gain 1 time for each card in your hand and every card in your graveyard.",
        "Gain 1 time for each card in your hand. Gain 1 time for each card in your graveyard.",
    ),
    "a pronoun for a place": (
        "time-is-key spell",
        "Put a card into your graveyard, then fish a spell from there to your hand.",
        "Put a card into your graveyard, then return a spell from your graveyard to your hand.",
    ),
    "another number in the next sentence": (
        "zumbi spell",
        "Gain 2 CP. If you control no units, that rises to 3.",
        "If you control no units, gain 3 CP. Otherwise, gain 2 CP.",
    ),
    "two faulty sentences": (
        "zeitgeist zeitgeist",
        "Target being swaps places with a friendly being. Your foe tosses a card.",
        "Swap target being with a friendly being. Your opponent discards a card.",
    ),
    "a card spoken of after its exile": (
        "time-is-key spell",
        "Erase a card on the battlefield. Its owner gains 1 time.",
        "Choose a card on the battlefield. Its owner gains 1 time. Exile it.",
    ),
    "a slip in a short word": (
        "kaijudo spell",
        "Draw a card, thne obliterate a creature.",
        "Draw a card, then banish a creature.",
    ),
    "a word too many, and one that the grammar expects": (
        "zumbi unit",
        "Items cost you 1 CP less to fasten.",
        "Items cost 1 CP less to play.",
    ),
    "words in another order": (
        "zumbi spell",
        "Destroy each Standard enemy Stage 1 unit.",
        "Destroy each enemy Stage 1 Standard unit.",
    ),
    "a description that is a trigger": (
        "time-is-key unit",
        "A card that is damaged by this card and survives is returned to its owner's hand.",
        "Whenever a card is damaged by this card, if that card survives, return that card to hand.",
    ),
    "shorthand": (
        "zeitgeist being",
        "Ally next to this dies: look at your top 2, bottom 1.",
        "Whenever an ally next to this dies, look at the top 2 cards of your deck, put 1 on the bottom.",
    ),
    "what others can't do to it": (
        "time-is-key unit",
        "Spells can't hurt it.",
        "It can't be damaged by spells.",
    ),
    "a noun left to be understood": (
        "zeitgeist being",
        "Whenever this attacks, unrotate one of your Zeals and rotate one of theirs.",
        "Whenever this attacks, unrotate one of your Zeals and rotate one of your opponent's Zeals.",
    ),
    "a nickname": (
        "zumbi unit",
        "When the Example dies, shuffle the Example into your deck.",
        "When this card dies, shuffle this card into your deck.",
    ),
    "counters that are only hinted at": (
        "zumbi unit",
        "When this attacks, put a rust counter on it. At 3 counters, remove them and draw a card.",
        "When this attacks, put a rust counter on it. "
        "If it has 3 rust counters, remove all rust counters from it and draw a card.",
    ),
    "a card that is spoken of once it is gone": (
        "zumbi unit",
        "When played, destroy an enemy unit. This unit gains that much HP.",
        "When played, choose an enemy unit. This unit gains HP equal to that card's HP. "
        "Destroy the chosen card.",
    ),
    "a token whose numbers follow": (
        "time-is-key spell",
        "Make a Cog on your battlefield. It has 1 Atk and 2 Health.",
        "Create a Cog token with 1 Atk and 2 Health.",
    ),
    "a greater boost on a condition": (
        "zumbi item",
        "The attached unit gets +10 HP. If it is Defensive, it gets +25 HP instead.",
        "The attached unit gets +10 HP. While it is Defensive, the attached unit gets +15 HP.",
    ),
    "an owner after what it owns": (
        "zeitgeist being",
        "Punch attacks of other beings you control deal +2 damage.",
        "Your other beings' Punch attacks deal +2 damage.",
    ),
    'a phrase that ends in "or less"': (
        "zumbi unit",
        "Enemies that cost 3 or less cannot hurt this card.",
        "This card can't be damaged by enemies that cost 3 or less.",
    ),
    "an ability that runs on into the next": (
        "time-is-key unit",
        "When played, destroy an enemy card. Your opponent can't gain time.",
        "When played, destroy an enemy card.\nYour opponent can't gain time.",
    ),
    "no trigger": ("zumbi unit", "Draw a card.", "When this unit enters the arena, draw a card."),
}
