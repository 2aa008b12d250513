"""The English for the prompts, options, notes and rules that all games share. A game's own come first."""

from domain.table.layout import LogStyle

_DEEDS = {
    **dict.fromkeys(("move", "arrange", "scatter"), "put it where the text says"),
    "shuffle in": "shuffle it into the deck",
    "draw up to": "draw",
    "reveal until": "reveal",
    "choose": "pick a card",
    "choose player": "pick a player",
    **dict.fromkeys(("choose number", "choose stat"), "pick a number"),
    "name card": "name a card",
    "consider": "check the card",
    "remember": "count",
    "give": "have the lasting effect",
    "lose game": "lose the game",
    "damage": "deal damage",
    "throw away": "discard",
    "suffer": "deal damage",
    "create": "create the token",
    "set stat": "set the number",
    "take over": "gain control",
    "for each": "do it for each",
    "later": "do it later",
    "if": "do it if the text allows",
    "one of": "do one of the others",
}
"""What a player would call those words of the effect language that are not plain English."""

PROMPTS = {
    "who_starts": "Go first or second?",
    # The detail of "may" is a word of the effect language. Unless players say it too, the card is quoted.
    "may": "{source}: do you want to do this? {text}",
    **{
        f"may:{verb}": f"{{source}}: do you want to {verb}?"
        for verb in ("draw", "discard", "reveal", "search")
    },
    "mode": "{source}: choose what it does.",
    "where": "{source}: where does it go?",
    "how_many": "{source}: how many?",
    "choose": "{source}: choose.",
    "choose_to_affect": "{source}: choose what it affects.",
    "choose_to_destroy": "{source}: choose what to destroy.",
    "choose_to_discard": "{source}: choose what to discard.",
    "choose_to_look_at": "{source}: choose what to look at.",
    "choose_to_move": "{source}: choose what goes to the {title}.",
    "choose_to_reveal": "{source}: choose what to reveal.",
    "choose_to_damage": "{source}: choose what takes the damage.",
    "choose_to_heal": "{source}: choose what to heal.",
    "choose_to_stun": "{source}: choose what to stun.",
    "choose_to_shift": "{source}: choose what moves.",
    "token_slot": "Choose where the {detail} goes.",
    "choose_player": "{source}: choose a player.",
    "choose_slot": "{source}: choose a slot.",
    "choose_number": "{source}: choose a number.",
    "name_card": "{source}: name a card.",
    "next_to_bottom": "{source}: which goes to the bottom next? The last ends lowest.",
    "next_to_top": "{source}: which goes on top next? The last ends highest.",
    "which_ability": "Which ability resolves first?",
    "which_replacement": "Which replacement applies?",
}

OPTIONS = {
    "go_first": "Go first",
    "go_second": "Go second",
    "yes": "Yes",
    "no": "No",
    "choose": "{card} ({zone})",
    "mode": "{line}",
    "do": "Choose to {detail}",
    **{f"do:{word}": f"Choose to {deed}" for word, deed in _DEEDS.items()},
    "place": "To the {title} {slot}",
    "number": "{detail}",
    "slot": "{slot}",
    "name": "{detail}",
    "player": "{target}",
    "ability": "{detail[0]}: {line}",
    "ability_for": "{detail[0]}, for {target}: {line}",
    "rule": "{card}: {detail}",
    "activate": "Use {card}: {line}",
    "end_turn": "End the turn",
}

NOTES = {
    "toss": "{target} wins the toss.",
    "chance": "Chance decides (draw {detail}).",
    "triggers": "{detail[0]} triggers: {line}",
    "replaces": "{detail[0]} steps in: {line}",
    "activates": "{player} uses {card}: {line}",
    "damaged": "{target} takes {detail} damage.",
    "damages": "{card} deals {detail} damage to {target}.",
    "reckoned": "The damage to {target} comes to {terms}.",
    "healed": "{card} recovers {detail}.",
    "targeted": "{card} is targeted.",
    "destroyed": "{card} is destroyed.",
    "creates": "{target} creates a {detail}.",
    "skips": "{target} skips the {detail}.",
    "flips_coin": "{target} flips a coin: {detail}.",
    "redirected": "The attack of {card} is turned on {target}.",
    "rolls": "{target} rolls {detail}.",
    "numbered": "{target} chooses the number {detail}.",
    "named": "{target} names {detail}.",
    "wins": "{target} wins the game: {detail}.",
    "draw": "The game is a draw: {detail}.",
}

LOG = LogStyle(
    moves={
        ("deck", "hand"): "{player} draws {cards}.",
        ("deck", "deck"): ("{cards} goes to {zone}.", "{cards} go to {zone}."),
        ("deck", ""): ("{cards} goes from the deck to {zone}.", "{cards} go from the deck to {zone}."),
    },
    notes={
        **{("", verb): "" for verb in ("chance", "triggers", "targeted", "reckoned", "wins", "draw")},
        ("", "destroyed"): ("{player}'s {cards} is destroyed.", "{player}'s {cards} are destroyed."),
    },
    quiet=("damage", "slot", "under"),
)

TAILS = {"damages": ", for {detail} damage.", "breaks": ", and breaks {detail} of the shields."}
"""In the log these notes finish the sentence before them, if that has the same card and the same target."""

TERMS = {
    "printed": "",
    "boost": "from {}",
    "armour": "for the protection of {}",
    "immune": "since it can't be damaged, by {}",
    "defence": "for its defence",
    "weakness": "for its weakness to {}",
    "resistance": "for its resistance to {}",
    "floor": "since that is never below 0",
    "unrecorded": "by an effect that the log does not name",
}
"""What follows the number of each kind of `Term`."""

ATTEMPTS = {
    "activate": "use its ability",
    "choose": "be chosen",
    "play": "be played",
    "summon": "be summoned",
    "use": "be used",
}
"""What follows "can't" in a reason. An action that is not listed reads as its own name, as "attack" does."""

RULES = {
    "setup": "The game is set up.",
    "turn": "The players take turns.",
    "ruling": "A judge ruled so. It is not ordinary play.",
    "shown": "The table shows the numbers and abilities that effects have changed.",
    "no health": "A card whose damage has reached its health is destroyed.",
    "no permission": "A card is used only as a rule or a card's text allows.",
    "hidden cards": "Nobody is told what rests on a card that they may not read.",
    "TIME-3": "After the extra turns, the player who is ahead wins. A level game is a draw.",
    "ALL-1": 'A card overrides a rule, and "can\'t" overrides "can". An effect does as much as it can.',
    "ALL-2": "The active player's triggered abilities resolve first. Each player orders their own.",
    "ALL-3": "A player is asked whenever public facts leave a choice possible.",
    "ALL-4": "A player may concede, and two may agree a draw. Both losing at once is a draw.",
    "ALL-5": "A chain of effects that runs 10,000 facts without a decision draws the game.",
    "ALL-6": "The loser of a game chooses who starts the next. After a draw, whoever chose before does.",
    "ALL-7": "A game that reaches the limit of turns is a draw.",
    "ALL-8": "Where several replacements could apply, the player whom the event befalls picks one.",
    "ALL-9": "Past 150 answers in one turn, a player earns no increment, and the judges are told.",
}
