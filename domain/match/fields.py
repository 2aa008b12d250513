"""Named, typed fields over a stored map, each of which says who sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Self, dataclass_transform

from domain.match.record import Body
from domain.table.seats import JUDGE, OFFICIAL, PUBLIC

ACTOR: Final = "actor"
"""The seat that sent the event. The other seat sees what the public does."""
Audience = frozenset[str]
SECRET: Final[Audience] = frozenset()
"""No viewer gets it. It is only in the whole file of a match."""
JUDGE_ONLY: Final = frozenset({JUDGE})
"""A judge who has looked at the hidden cards."""
ACTOR_AND_JUDGE: Final = JUDGE_ONLY | {ACTOR}
ACTOR_AND_ALL_JUDGES: Final = ACTOR_AND_JUDGE | {OFFICIAL}
EVERY_VIEWER: Final = ACTOR_AND_ALL_JUDGES | {PUBLIC}
_REQUIRED: Final = object()


@dataclass(slots=True)
class Field:
    seen_by: Audience
    in_receipt: bool
    in_json: bool
    default: Any
    read: Callable[[Any], Any] | None
    name: str = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, holder: "Fields | None", owner: type) -> Any:
        if holder is None:
            return self
        name, stored = self.name, holder.stored
        if name in stored:
            value = stored[name] if self.read is None else self.read(stored[name])
        elif (value := self.default) is _REQUIRED:
            raise KeyError(name)
        # Kept on the instance, as `cached_property` does, so that the next read is a plain attribute's.
        setattr(holder, name, value)
        return value


def field(
    seen_by: Audience = SECRET,
    *,
    in_receipt: bool = False,
    in_json: bool = True,
    default: Any = _REQUIRED,
    read: Callable[[Any], Any] | None = None,
    init: bool = True,
) -> Any:
    """Declares a field, which is secret and in no receipt unless it says otherwise.

    `in_json`: whether the API lists it, for those who see it. `default`: what it reads as when it is
    not stored. `read`: turns the stored value into its named type. `init`: for mypy, as in a dataclass.
    """
    return Field(seen_by, in_receipt, in_json, default, read)


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class Fields:
    """Wraps the map that is stored, without copying it.

    The map keeps its keys in the order that they were given, and a viewer's share and a receipt keep
    them in the order that they are declared. Both orders reach hashes or signatures.
    """

    stored: Body
    fields: ClassVar[dict[str, Field]] = {}
    _visible: ClassVar[dict[str, tuple[str, ...]]]

    def __init_subclass__(cls) -> None:
        cls.fields = cls.fields | {name: each for name, each in vars(cls).items() if isinstance(each, Field)}
        cls._visible = {
            role: tuple(name for name, each in cls.fields.items() if role in each.seen_by)
            for role in EVERY_VIEWER
        }

    def __init__(self, **stored: Any) -> None:
        self.stored = stored

    @classmethod
    def read(cls, stored: Body) -> Self:
        """From a whole map, or from a viewer's share of one."""
        wrapped = object.__new__(cls)
        wrapped.stored = stored
        return wrapped

    def has(self, name: str) -> bool:
        return name in self.stored

    def share(self, role: str) -> Body:
        """The fields that are seen by ACTOR, JUDGE, OFFICIAL or PUBLIC."""
        stored = self.stored
        return {name: stored[name] for name in self._visible[role] if name in stored}
