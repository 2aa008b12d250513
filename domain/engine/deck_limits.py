"""The wording of the deck limits that games have in common."""

from domain.table.face import Deck


def wrong_size(count: int, what: str, least: int, most: int | None) -> list[str]:
    """As in "7 Legendary cards; at most 5". `what` is a plural."""
    if least <= count and (most is None or count <= most):
        return []
    limit = (
        f"exactly {least}" if least == most else f"at least {least}" if count < least else f"at most {most}"
    )
    return [f"{count} {what.removesuffix('s') if count == 1 else what}; {limit}"]


def too_many_copies(deck: Deck, most: int) -> list[str]:
    return [
        f'{copies} copies of "{face.name}"; at most {most}' for face, copies in deck.items() if copies > most
    ]
