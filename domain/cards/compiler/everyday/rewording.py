"""What is put right in a line before it is cut into words, where capitals or singulars still tell."""

import re
from collections.abc import Sequence

from domain.cards.compiler.dialect import Lift
from domain.cards.compiler.lines import as_in_rules
from domain.cards.compiler.words import regular

_PROPER = r"[A-Z][\w'-]*(?: (?:of (?:the )?)?[A-Z][\w'-]*)*"
_MAKES = r"(?i:\b(?:create|summon|spawn|put|place|leave|behind|into)s? (?:an?|\d+|one|two|three|four) )"
_TOKEN_NAME = re.compile(
    rf"(?<![+-])(?<![+-]\d/)(\b\d+ ?/ ?\d+ |{_MAKES}(?:\d+[ /]\w+[ /]*)*"
    rf"|\bwith (?=\w+ tokens ))(?!HP|ATK|Atk|Health)({_PROPER})"
)
NOUNS = "Token|Unit|Card|Being|Creature"
_SEVERAL = re.compile(r"(?<![/\d])\b(?:[2-9]|two|three|four|five|many) (?:\d+ ?/ ?\d+ )?$")
_SINGULARS = {
    r"(?<!mb|ix|ok|er)ies$": "y",
    r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<![siu])s$": "",
}
_A_NOUN = re.compile(r" (?:token|undead|unit|card|being|creature)")
_HAS_NUMBERS = re.compile(r"\d ?/ ?\d|\btokens?\b|\bwith \d+ \w+ and \d|\d (?:HP|Health)[ /]", re.IGNORECASE)
_A_KIND_OF_IT = "".join(
    rf"(?<!\b{word} )" for word in ("named", "other", "another", "a", "an", "each", "all", "your", "friendly")
)
_THEY = re.compile(
    r"\b([Tt])hey(?= (?:may |must |can't |cannot |also )?"
    r"(?:discard|draw|skip|reveal|pay|sacrifice|choose|shuffle|control|play|do\b|don't|"
    r"(?:lose|gain|have) \S+ "
    r"(?:or \w+ |extra |more |additional )?(?:time|life|CP|cards?)\b|(?:lose|gain) (?:time|life|CP) equal"
    r"|have (?:an?|no) (?:\w+ ){1,2}(?:on the (?:battle)?field|in (?:play|the [Aa]rena|their \w+))"
    r"|(?:lose|gain) \d+ instead))"
)
_AND_THEN_A_TRIGGER = re.compile(
    r"^([^,.]*\b(?:(?:gets|has) [+-]\d|deals (?:double|\d+ (?:more|extra|additional)))[^,.]*?),? (?:and|but) "
    r"(?:it )?(?=(?:takes|heals|deals|loses|recovers)\b"
    r"[^.]*\b(?:at the|after|when|whenever|each (?:turn|round))\b)"
)
"""In "it gets +3 Atk but takes 1 damage after each attack", the trigger is only for the second half."""
_A_RULE_AND_A_TRIGGER = re.compile(
    r"(?:^|(?<=\. ))((?:this(?: \w+)? |the attached \w+ )?)"
    r"((?:can't|can ?not|must|(?:can|may) attack|has (?-i:[A-Z]))[^,.]*?),? (?:and|but) (?:it )?"
    r"(?=(?:takes|heals|deals|loses|recovers|gains|gets) [+-]?\d(?!\d* (?:less|more|extra))"
    r"[^.]*\b(?:at the|after|whenever|each (?:turn|round))\b)",
    re.IGNORECASE,
)
"""The same for "this can attack twice, but takes 1 damage after each attack"."""
_MANY = r"\b(?:each(?! turn| player| time)|all|every|two|cards|units|creatures|beings|enemies|allies)\b"
_THEY_ALONE = rf"(?i)^((?:(?!{_MANY}).)*\b(?:opponent|player) (?:(?!{_MANY})[^.])*)\bthey"
_THEY_AFTER_IF = rf"(?i)(\bif your opponent (?:no \w++|(?!{_MANY})[^.,])*, )they"
_DEED = r"mill|(?:put|exile|destroy|return|create|summon|rotate) (?:an?|one|the|\d+)\b"
_HURT = r"|(?:take|receive|suffer) (?:\d+|that much) (?:\w+ )?damage"
_OWN_COUNTER = re.compile(
    r"(?<=[a-z0-9] )(?!(?:time|hp|atk|health|damage|wait|may|to|and|or|then|you|a|an|the|can|that|of|its)\b)"
    r"([a-z]{3,12})(?= counters?\b(?! (?:the|target|it|that|a|an|your)\b))",
    re.IGNORECASE,
)
_ONE_OF_A_SIDE = re.compile(
    r"\b((?:[Dd]estroy|[Ee]xile|[Hh]eal|[Ss]tun|[Rr]eturn|[Gg]ive|[Rr]otate|damage to) )"
    r"((?:enemy|friendly|allied) (?:card|unit|creature|being))\b(?!')"
)
_RESTATED = {
    # Whoever is told to act chooses among equals.
    r"(?i)(?:(?<=\. )|, )(?:you (?:choose|decide|pick)(?: one| which)? "
    r"(?:if (?:there is a tie|(?:they are )?tied)|in (?:case of )?a tie)|you break ties"
    r"|(?:if there is a tie|if tied|in (?:case of )?a tie),? (?:you )?(?:choose|pick)(?: one| which)?)"
    r"(?=\.|$)": "",
    r",? instead of (?:leaving it|it staying|staying) in (?:the|your) (?:graveyard|trash)": "",
    # A gain of health raises the maximum.
    r"(\b(?:gains?|gets?) \+?\d+ (?:HP|Health)[^.]*\.) Th(?:is|at) (?:can|may) [\w ]*"
    r"(?:above|beyond|over|past|exceed) (?:its|their) \w+(?: HP| Health)?(?:\.|$)": r"\1",
    # A card that is swapped into the waiting zone does so anyway.
    r"(\b[Ss]wap [^.]* with [^.]*waiting zone\.) (?:This card|The \w+ that goes to the waiting zone) "
    r"takes over (?:that card's|the other's|its) remaining time\.?": r"\1",
    # What is countered goes to the graveyard.
    r"(?i)\b((?:counter|negate|cancel) (?:it|the|that|target|an?)\b[^.]*?),? "
    r"and (?:send|put) it (?:in)?to [\w' ]+ graveyard": r"\1",
    # A card that is taken from the graveyard at once has as good as not gone there.
    r"(When [^,.]* (?:is sent to the graveyard|is destroyed|dies), (?:you may )?"
    r"(?:shuffle|return|put|exile|place) (?:it|this card)\b[^.]*) instead(?=\.|$)": r"\1",
    # A battle's triggers come before its damage.
    r"(?i)(\b(?:attacks?|attacked|enters battle)\b[^.]*?),? "
    r"before (?:the battle|"
    r"(?:normal |battle )?damage(?: is (?:dealt|calculated))?)(?=[.,]|$)": r"\1",
}
"""Words that only say what holds anyway."""
_PUT_OTHERWISE = {
    r"!+(?= |$)": ".",
    # The grammar could not tell it from "beside".
    r"\bbesides\b": "other than",
    r"\b([Ss]?[Hh]e)'s (?!been\b|got\b|taken\b|attacked\b|moved\b)": r"\1 is ",
    # The grammar sees no endings, so it would take "Kills an enemy:" for a price.
    r"(^|\. )((?:Kills|Destroys|Defeats|Hits|Damages|Attacks|Survives) [^.:,]*): ": r"\1When this card \2, ",
    r"(^|[.:\u2014] )(?=\d+ (?:\w+ )?(?:damage|dmg) to )": r"\1deal ",
    r"\b(?:[Dd]o|[Dd]oes) (?=\d+ (?:\w+ )?damage)": "deal ",
    r"(can't|can ?not) be (?:chosen|selected|declared) (?:to attack|as (?:an )?attackers?)": r"\1 attack",
    r"(\bmust (?:target|attack) [^.,]*?),? (?:when|while) (?:attacking|they attack|it attacks)": r"\1",
    r"(\bwithout paying) (?:the|that)((?: \w+)? cost)": r"\1 its\2",
    r"(?<!not )(?<!n't )\b(?:has|have) to "
    r"(?=(?:attack|discard|skip|pay|wait|target|sacrifice|reveal)\b)": "must ",
    # The condition is only for the further part.
    r"(\b(?:gets|gains|has) \+?\d+ \w+),? (?:and|plus) (?:an extra|an additional|another|a further) "
    r"\+?(\d+ \w+ (?:during|while|if|as long as|in [Rr]ound))\b": r"\1. It gets +\2",
    r"(^|[.:] |\band )(?=[Ii]mmune\b|[Uu]naffected\b|[Rr]esistant\b)": r"\1is ",
    r"(?<!after )\b([Tt]his) one\b": r"\1 card",
    # Straight after its damage, that is what "this" is.
    r"(\b[Dd]eals? [^.]*damage\b.* for each [\w ]+ (?:damaged|hit|destroyed)) "
    r"by this(?: card| unit| being| creature| effect| ability| damage)?(?=[.,]|$)": r"\1 this way",
    r"(?<!his or )\bher(?=[.,]|$| (?:to|and|for|by)\b)": "it",
    r"(?<!his or )\b(?:[Hh]er|[Hh]is)\b(?! or her)": "its",
    r"\bif (?:they|it) (?:can|(?:is|are) able(?: to)?)\b(?=[.,]|$)": "if able",
    r"(?i)(?<!time )(?<!times )(?<!once )\bper (?!turn|round|game|match|attack|hit|battle)": "for each ",
    r"(?<=\d) ?\u2013 ?(?=\d)": "-",
    r"(counters? on (?:it|this \w+)\.) (?:When|Once) "
    r"(?=(?:it|this \w+) has \w+ (?:or more )?\S+ counters)": r"\1 If ",
    r"(\S+) (counters?\b[^.]*\. (?:If|When)) (?:it has|there are) none(?: left)?": (
        r"\1 \2 it has no \1 counters"
    ),
    r"(?i)(to the graveyard)(?:\. |; |,? and )(?:its effect|it) (?:does not|doesn't|never|has no) "
    r"(?:apply|applies|resolves?|happens?|activates?|(?:takes? )?effect)": r"\1 with no effect",
    r"\b[Yy]ou (?:can't|can ?not|may not) (?:play|cast|summon|place) (this(?: \w+)??) "
    r"(?=if|when|while|unless|during)": r"\1 can't be played ",
    r"\bNeither player (?:can|may)\b": "Each player can't",
    r"(?<=damage) back(?= to)": "",
    r"\b(one|another|each|all) of (?:yours|your own)(?=[.,]|$| (?:to|for|and)\b)": r"\1 of your units",
    r"(\b(?:attacks|attacked|defends)\b[^.]*) afterwards?(?=\.|$)": r"\1 after the battle",
    # The grammar sees no endings, so it could not tell "then draw" from "then draws".
    r"(?i)(\b(?:opponent|each player|owner|controller) \w+s\b(?:(?!\b(?:may|must|can|you|they)\b)[^.,])*?"
    r",? (?:and then|and|then) )(?=(?:draw|gain|lose|discard|put|return|destroy)\b)": r"\1you ",
    r"\bhalf (?:that|as) much (\w+),? (rounded (?:up|down))": r"half that much \2 \1",
    r"(\b[Ss]wap [^.]* with) one (?=in|from)": r"\1 a unit ",
    r"; or\b": ", or",
    # The grammar would take it for "cards that you have", which were played this turn.
    r"(\b(?:number of|for each) (?:[\w-]+ ){1,3}you)(?: have|'ve)"
    r"(?= (?:already )?(?:played|summoned) this turn)": r"\1",
    r"(\b(?:except(?: for)?|other than|excluding) [A-Z]\w+(?:, [A-Z]\w+)*,?) and (?=[A-Z])": r"\1 or ",
    r"(\bnon-\w+),(?= non-)": r"\1",
    r"(\bdamage to (?:(?!\bdamage\b)[^.,])+ and) to\b": r"\1",
    r"(?i)(\b(?:destroy|exile|heal|stun|give|discards?|damage to) )"
    r"(?=random (?:enemy |friendly )?(?:card|unit|being|enemy|ally)\b(?! (?:\w+s|undead)\b))": r"\1a ",
    # Those that survive are of the cards that were damaged.
    r"(\bdamage to (?:each|all|every)\b.*\b(?:each|all|every)) surviving "
    r"(cards?|units?|beings?|Undead|enemy|enemies)"
    r"(?=[.,]| (?:by|for|to|gets?|gains?|can't|\d))": r"\1 \2 among them in play",
    r"\bdoes (?=[+\d]|double )": "deals ",
    r"\b[Ll]ower (?=the |its |an? |target |your |all |each )": "reduce ",
    r"(?<![\w.])[Dd](?=\d+\b)": "d ",
}
"""Words for which the grammar has others."""
_NOT_TO_THE_GRAVE = re.compile(
    r" instead of (?:(?:going|being sent|being put|sending it) (?:in)?to )?the (?:graveyard|trash)"
)


def reworded(line: str, own: str, names: Sequence[str], lift: Lift, nouns: str) -> str:
    """`own` is the card's name, which is also among `names` unless it reads as rules.

    `nouns` matches the words that are no part of a token's name.
    """
    line = (
        _TOKEN_NAME.sub(lambda found: _token_name(found, lift, nouns), line)
        if _HAS_NUMBERS.search(line)
        else line
    )
    spoken_of = {typed: name for name in names if (typed := as_in_rules(name)) in line}
    for typed, name in spoken_of.items():
        line = re.sub(rf"(?<!\w)['\"]{re.escape(typed)}([.,]?)['\"](?!\w)", rf"{lift(name)}\1", line)
    if own in names:
        own = as_in_rules(own)
        short = own.partition(", ")[0]
        line = re.sub(
            _A_KIND_OF_IT + _as_no_label(rf"\b(?:{re.escape(own)}|{re.escape(short)})"), "this card", line
        )
    for typed, name in spoken_of.items():
        if typed in line:
            line = re.sub(r'(?<!named )(?<![\w"])' + _as_no_label(f"{re.escape(typed)}s?"), lift(name), line)
    if re.search("opponent|player", line, re.IGNORECASE):
        line = _THEY.sub("he or she", line)
    for pattern, meant in (_RESTATED | _PUT_OTHERWISE).items():
        line = re.sub(pattern, meant, line)
    after_the_fact = re.match(r"[^.]*\bWhen\b", line) and " would " not in line
    line = _NOT_TO_THE_GRAVE.sub("" if after_the_fact else " instead", line)
    line = _OWN_COUNTER.sub(lambda found: lift(found[1].lower()), line)
    if line_chosen := re.search(r"(?i:choose|pick|select) an? (?:enemy )?(row|column)", line):
        line = re.sub(r"\bin it\b", f"in that {line_chosen[1]}", line)
    line = _A_RULE_AND_A_TRIGGER.sub(r"\1\2. \1", line)
    return _ONE_OF_A_SIDE.sub(r"\1an \2", _AND_THEN_A_TRIGGER.sub(r"\1. it ", line))


def with_player_named(line: str, *, hurt: bool) -> str:
    """In "when your opponent plays a spell, they take 1 damage", no cards are there to be "they".

    `hurt` says that a player can take damage.
    """
    does = rf"(?= (?:{_DEED}{_HURT * hurt}))"
    line = re.sub(_THEY_AFTER_IF + does, r"\1your opponent", line)
    return re.sub(_THEY_ALONE + does, r"\1he or she", line)


def _as_no_label(name: str) -> str:
    """Before a colon a name is a label, unless it ends a price: "Sacrifice Zorvath: ..."."""
    return rf"(?:(?<=[a-z] ){name}|{name}(?!:| \u2014))(?![\w-])"


def _is_no_token(before: str, after: str) -> bool:
    """ "Whenever you summon a Machine" and "summon a Machine from your hand" speak of a kind."""
    awaited = re.search(r"(?i)\b(?:when|whenever|time|if|after) (?:you|your opponent|a player) $", before)
    return "token" not in after[:7] and bool(awaited or re.match(r"(?: \w+)? (?:from|you control)\b", after))


def _token_name(found: re.Match[str], lift: Lift, nouns: str) -> str:
    name = re.sub(rf"(?: (?:{nouns})s?)+$|^(?:{nouns})s?$", "", found[2])
    noun, after = found[2][len(name) :], found.string[found.end() :]
    if not found[1][0].isdigit() and _is_no_token(found.string[: found.start()], noun.lower() + after):
        return found[0]
    if not noun and _SEVERAL.search(found.string[: found.end(1)]) and not _A_NOUN.match(after):
        # "Two 1/1 Aliens" are each an Alien.
        usual = (re.sub(end, one, name) for end, one in _SINGULARS.items() if re.search(end, name))
        name = next(usual, name) if regular(name) == name else regular(name)
    return found[1] + (lift(name) if name else "") + noun.lower()
