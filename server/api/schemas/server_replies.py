"""The replies about the server itself, and the one that reports any error."""

from typing import Literal

from pydantic import Field

from server.api.schemas.fields import Described, optional
from server.api.schemas.match_replies import Receipt


class NamedFailure(Described):
    cause: str = Field(description="Stable, for alerts.")
    detail: str
    remedy: str


class Health(Described):
    status: Literal["ok"]
    warnings: list[NamedFailure] = optional("From `/readyz`, if there are any.")


class Keys(Described):
    key: str = Field(description="The public Ed25519 key in hex, as `judgecall verify --key` takes it.")
    key_id: str
    retired: list[str] = Field(description="The keys that signed before it, oldest first.")


class Problem(Described):
    """RFC 9457."""

    type: str
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="For people.")
    problems: list[str] = optional("Each fault by itself, where there may be several.")
    receipt: Receipt = optional("With `rules_crashed`.")
    cause: str = optional("From `/readyz`: which failure it is. Stable, for alerts.")
    remedy: str = optional("With `cause`.")
    warnings: list[NamedFailure] = optional("From `/readyz`, if there are any.")
