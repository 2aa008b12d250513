"""One tournament on a server, as the commands reach it: its paths, its links, and its players by name."""

from functools import cached_property
from typing import Annotated, Any

from typer import Argument, Option

from server.cli.remote import Remote, path_step
from server.cli.terminal import fail, say, say_json

Id = Annotated[str, Argument(metavar="TOURNAMENT", help="Its id.", show_default=False)]
Who = Annotated[str, Argument(metavar="PLAYER", help="A name, or an id.", show_default=False)]
Reason = Annotated[str, Option(metavar="TEXT", help="It is logged, and published.", show_default=False)]
OptionalReason = Annotated[str | None, Option(metavar="TEXT", help="It is logged, and published.")]


class RemoteTournament:
    def __init__(self, address: str, token: str | None, id: str, *, public: bool = False) -> None:
        """`public` is for what anyone may read, which needs no token."""
        self.remote = Remote(address, token, needs_token=not public)
        self.id, self.path = id.strip(), f"/v1/tournaments/{path_step(id)}"

    @cached_property
    def state(self) -> Any:
        return self.remote.get(self.path)

    @cached_property
    def names(self) -> dict[str, str]:
        return {player["id"]: player["name"] for player in self.state["players"]}

    @cached_property
    def _ids(self) -> dict[str, str]:
        from domain.tournament.names import lookalike_key

        return {lookalike_key(name): id for id, name in self.names.items()} | {id: id for id in self.names}

    def player(self, who: str) -> str:
        from domain.tournament.names import lookalike_key

        if (id := self._ids.get(lookalike_key(who))) is None:
            fail(f"no player has the name or the id {who}. See `judgecall tournament standings`.")
        return id

    def player_path(self, who: str, rest: str) -> str:
        return f"{self.path}/players/{self.player(who)}/{rest}"

    def link(self, token: str | None = None) -> str:
        return page_link(self.remote, self.id, token)


def page_link(remote: Remote, id: str, token: str | None = None) -> str:
    """The public page, or that of a sign-up token or a player's. Each page is named for its role."""
    page = token.partition(".")[0] if token else "tournament"
    return f"{remote.address}/{page}#id={id}" + (f"&token={token}" if token else "")


def report(reply: Any, as_json: bool, *lines: str) -> None:
    if as_json:
        say_json(reply)
    for line in () if as_json else lines:
        say(line)
