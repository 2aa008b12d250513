"""Time is Key's cards in a spreadsheet."""

from collections.abc import Sequence

from domain.engine.columns import Columns, Row, Starters


def _complete(rows: Sequence[Row], starters: Starters) -> None:
    """The rulebook has one word for both kinds of spell."""
    for row in rows:
        if row.fields["type"] == "spell" and row.fields.get("lasts"):
            row.fields["type"] = "lasting spell"


COLUMNS = Columns(
    headings={
        "wait": "(time|wait(ing)?|clock|turns?|cost|countdown|delay|timer)(time|cost|turns?|icon|towait)?",
        "kinds": "(sub|creature|unit|theme)types?|types|tribes?|races?|factions?|themes?|traits?|family",
        "atk": "att(ack)?(power|damage)?|damage|dmg|power|strength",
        "health": "hp|(health|hit|life)(points)?|toughness",
        "lasts": "duration|lastsfor|lasting|turns?",
    },
    words={
        "type": {
            **dict.fromkeys(("creature", "card", "minion", "monster", "character", "battler"), "unit"),
            **dict.fromkeys(("lasting", "ongoingspell", "continuousspell"), "lasting spell"),
        }
    },
    kinds="kinds",
    complete=_complete,
    titles={"wait": "Time"},
)
