"""Draws any game's table on a terminal, from a view and the game's `Layout` alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from domain.table.layout import Grid
from domain.table.seats import OPPONENT, SEATS
from domain.views.perspective import Perspective
from domain.views.to_json import Json
from replay.terminal.plain import plain

_COLOURS = {"p1": "cyan", "p2": "yellow"}
_WIDEST = 120
_GAP = " | "


def words(text: object, style: str = "") -> Text:
    """Rich reads markup in a string, but not in a `Text`."""
    return Text(plain(text), style)


class Drawing:
    def __init__(self, seen: Perspective, width: int) -> None:
        self._view = view = seen.view()
        self._faces = seen.faces
        self._names = seen.narrator.names
        self._layout = seen.narrator.layout
        self._width = min(width, _WIDEST)
        self._zones = {(zone["owner"], zone["name"]): zone for zone in view["table"]["zones"]}
        self._near = seen.viewer if seen.viewer in SEATS else SEATS[0]
        self._under: dict[str, list[Json]] = defaultdict(list)
        cards = {card["handle"]: card for zone in self._zones.values() for card in zone["cards"]}
        for card in cards.values():
            if (host := card.get("marks", {}).get("under")) in cards:
                self._under[host].append(card)
        self._covered = {card["handle"] for cards in self._under.values() for card in cards}

    def table(self) -> RenderableType:
        near, far, grid = self._near, OPPONENT[self._near], self._layout.grid
        if not self._zones:
            return Group(self._banner(far), self._banner(near))
        parts = [self._banner(far), self._rows(far)]
        if grid is None:
            parts.append(words("- " * (self._width // 2), "dim"))
        elif grid.shared:
            slots = grid.slots if near == SEATS[0] else [row[::-1] for row in grid.slots[::-1]]
            parts.append(self._board(grid, slots, SEATS))
        else:
            parts += [self._board(grid, grid.slots[::-1], [far]), self._board(grid, grid.slots, [near])]
        return Group(*parts, self._rows(near), self._banner(near))

    def _banner(self, seat: str) -> RenderableType:
        counters = self._view["table"]["counters"].items()
        numbers = [f"{name[3:]} {value}" for name, value in counters if name.startswith(f"{seat}.")]
        piles = [self._zones[seat, name] for name in self._layout.piles if (seat, name) in self._zones]
        numbers += [f"{self._title(zone['name'])} {zone['count']}" for zone in piles]
        name = words(
            f"== {self._names[seat]}{'' if self._view['players'][seat] else ' (not here yet)'}",
            f"bold {_COLOURS[seat]}",
        )
        return _flowed([name, *map(words, numbers)], self._width)

    def _rows(self, seat: str) -> RenderableType:
        layout = self._layout
        # Cards in play are those on the grid, or without one, in the row nearest the opponent.
        rows = [layout.grid.zones, *layout.rows] if layout.grid else list(layout.rows)
        names = [name for row in rows for name in row]
        # A zone that has no place in the layout is drawn only while it holds a card that would be missed.
        for (owner, name), zone in self._zones.items():
            if owner == seat and any(card["handle"] not in self._covered for card in zone["cards"]):
                names.append(name)
        names = [name for name in dict.fromkeys(names) if name not in layout.piles]
        widest = max(len(self._title(name)) for name in names) + 5
        table = Table.grid()
        table.add_column(width=widest, no_wrap=True)
        table.add_column(width=max(self._width - widest, 10), overflow="fold")
        for name in names if seat == self._near else names[::-1]:
            zone = self._zones[seat, name]
            cards = list(self._cards(zone, in_play=name in rows[0] and name not in self._layout.small))
            title = words(f"{self._title(name):<{widest - 4}}{zone['count']:>2}", _COLOURS[seat])
            table.add_row(title, _flowed(cards, self._width - widest))
        return table

    def _cards(self, zone: Json, *, in_play: bool) -> Iterator[Text]:
        unread = zone["count"] - len(zone["cards"])
        face_down = [card for card in zone["cards"] if "name" not in card and "marks" not in card]
        for card in zone["cards"]:
            if card["handle"] not in self._covered and card not in face_down:
                yield self._card(card, zone, in_play=in_play)
        if face_down:
            yield words(f"face down: {' '.join(card['handle'] for card in face_down)}", "dim")
        if unread:
            yield words(f"{unread} hidden", "dim")

    def _card(self, card: Json, zone: Json, *, in_play: bool) -> Text:
        marks = dict(card.get("marks", {}))
        slot = marks.pop("slot", None)
        face = self._faces[card.get("owner") or zone["owner"]].get(card.get("name", ""))
        printed = face.stats if face and in_play else {}
        shown = {stat: printed[stat] for stat in self._layout.stats if stat in printed} | marks
        details = [
            name if value is True else f"{name} {self._worded(value)}" for name, value in shown.items()
        ]
        details = [detail for detail in details if detail != _name(card)]
        if "owner" in card:
            details.append(f"{self._names[card['owner']]}'s")
        if beneath := self._beneath(card):
            details.append("over " + " and ".join(f"{_name(each)} {each['handle']}" for each in beneath))
        text = words(f"{slot}: " if slot else "", "bold")
        text += words(_name(card), "bold" if in_play else "") + words(f" {card['handle']}", "dim")
        return text + words(f" ({', '.join(details)})") if details else text

    def _worded(self, value: object) -> object:
        return self._names[value] if isinstance(value, str) and value in SEATS else value

    def _beneath(self, card: Json) -> list[Json]:
        found = list(self._under.get(card["handle"], ()))
        for each in found:
            found += [below for below in self._under.get(each["handle"], ()) if below not in found]
        return found

    def _board(self, grid: Grid, rows: Sequence[Sequence[str]], seats: Sequence[str]) -> RenderableType:
        standing: dict[tuple[str, str], list[Json]] = defaultdict(list)
        for (seat, name), zone in self._zones.items():
            for card in zone["cards"] if name in grid.zones else ():
                if card["handle"] not in self._covered:
                    standing[seat, card.get("marks", {}).get("slot")].append(card)
        columns = max(map(len, rows))
        table = Table(box=box.SQUARE, show_header=False, show_lines=True, padding=0, border_style="dim")
        for _ in range(columns):
            table.add_column(width=max((self._width - 1) // columns - 1, 3), no_wrap=True, overflow="crop")
        for slots in rows:
            cells = []
            for slot in slots:
                here = [(seat, card) for seat in seats for card in standing.get((seat, slot), ())]
                cells.append(_cell(slot, grid.labels.get(slot, ""), here, self._near))
            table.add_row(*cells)
        return table

    def _title(self, zone: str) -> str:
        return self._layout.titles.get(zone, zone)


def _name(card: Json) -> str:
    return str(card.get("name", "face down"))


def _cell(slot: str, label: str, cards: Sequence[tuple[str, Json]], near: str) -> Text:
    """The rows beside the board give each card in full, so a cell need only tell them apart.

    An arrow points the way that the card faces, for a terminal with no colours.
    """
    lines = [] if cards else [words(slot, "dim"), *([words(label, "dim italic")] if label else [])]
    for seat, card in cards:
        lines += [
            words(f"{slot} {'^' if seat == near else 'v'}", _COLOURS[seat]),
            words(_name(card), f"bold {_COLOURS[seat]}"),
        ]
    return Text("\n").join(lines)


def _flowed(items: Sequence[Text], width: int) -> Text:
    """Breaks lines between the items, not inside them."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(_GAP) + item.cell_len <= width:
            lines[-1] += words(_GAP, "dim") + item
        else:
            lines.append(Text() + item)
    return Text("\n").join(lines)
