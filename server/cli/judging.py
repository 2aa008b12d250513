"""A judge's commands for one match: `show`, `why-not`, `evidence`, `preview` and `rule`."""

from typing import Annotated, Any

from typer import Argument, Option

from domain.table.seats import Names, key_called, names_in, seat_called
from server.cli.cards import AsJson
from server.cli.organising import settings, typed
from server.cli.remote import LOCAL, Address, Remote, Token, match_path
from server.cli.terminal import DOES_NOT_HOLD, fail, say, say_json

MatchId = Annotated[str, Argument(metavar="MATCH", help="Its id, as `judgecall floor` prints it.")]
Detail = str | None


def show(
    match: MatchId,
    last: Annotated[int, Option(metavar="N", min=0, max=1_000, help="How many events to tell.")] = 5,
    zone: Annotated[
        list[str] | None, Option(metavar="Z", help="List its cards with their handles: Ann.hand. Repeatable.")
    ] = None,
    keys: Annotated[bool, Option("--keys", help="Say which key signs for each seat.")] = False,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
    details: Annotated[bool, Option("--details", help="Tell every fact of each event.")] = False,
) -> None:
    """Tell a match's last events and where the last left it, as far as your token may see.

    Example: judgecall show 5f0c2a9be17d44c08a31 --last 10 --zone Ann.hand
    """
    remote = Remote(server, token)
    view = remote.get(match_path(match))
    after = max(0, view["version"] - last)
    events = remote.get(match_path(match, "/events"), after=after, limit=last)["events"] if last else []
    if as_json:
        return say_json({"events": events, "view": view})
    for event in events:
        _say_event(event, details=details)
    names = names_in(view)
    zones = {f"{each['owner']}.{each['name']}": each for each in view["table"]["zones"]}
    for asked in zone or ():
        if (name := key_called(asked, names)) not in zones:
            known = ", ".join(dict.fromkeys(each["name"] for each in zones.values()))
            say(
                f"There is no zone {asked}. Give a player's name, a dot and one of: {known or 'none yet'}.",
                err=True,
            )
            continue
        cards = [
            f"{card['handle']} {card.get('name', '(hidden)')}{_marks(card, names)}"
            for card in zones[name]["cards"]
        ]
        hidden = zones[name]["count"] - len(cards)
        say(f"{_zone(name, names)}: {'; '.join(cards + [f'{hidden} hidden'] * bool(hidden)) or 'empty'}")
    for seat, key in view["keys"].items() if keys else ():
        say(f"{names[seat]} signs with {key}" if key else f"{names[seat]} plays unsigned.")
    return _say_state(view)


def _marks(card: dict[str, Any], names: Names) -> str:
    marks = [
        name if value is True else f"{name} {names.get(str(value), value)}"
        for name, value in card.get("marks", {}).items()
    ]
    return f" ({', '.join(marks)})" if marks else ""


def _say_event(event: dict[str, Any], *, details: bool = False) -> None:
    undone = " (abandoned)" if event.get("abandoned") else ""
    replaced = f" (superseded by {event['superseded_by']})" if "superseded_by" in event else ""
    lines = [line["text"] for line in event["lines"]]
    first, *others = (
        [event["text"], *(fact["text"] for fact in event["facts"])] if details or not lines else lines
    )
    say(f"{event['seq']:>4}  {first}{undone}{replaced}")
    for line in others if details or lines else ():
        say(f"        {line}")


def _zone(key: str, names: Names) -> str:
    seat, _, name = key.partition(".")
    return f"{names[seat]}'s {name}"


def _say_state(view: dict[str, Any]) -> None:
    if result := view["result"]:
        return say(f"Finished{' and disclosed' * view['disclosed']}. {result['text']}")
    parts, names = [f"{view['status'].capitalize()}, game {view['game_number']}."], names_in(view)
    if (clocks := view["clocks"]) and clocks["p1"] is not None:
        left = (
            f"{name} {int(clocks[seat]) // 60}:{int(clocks[seat]) % 60:02}" for seat, name in names.items()
        )
        parts.append(f"Clocks: {', '.join(left)}.")
    if decision := view["decision"]:
        parts.append(f"{names[decision['seat']]} is asked: {decision['prompt']}")
    return say(" ".join(parts))


def _names(remote: Remote, match: str) -> Names:
    return names_in(remote.get(match_path(match)))


def _tried(entry: dict[str, Any]) -> str:
    """A decision's id holds the number of the event that asked it."""
    if "decision" not in entry:
        return f"sent {entry['route']}"
    chosen = ", ".join(option.removeprefix("o") for option in entry.get("choose", ()))
    return (
        f"answered the question of event {entry['decision'].removeprefix('d')}"
        + f" with option {chosen}" * bool(chosen)
    )


def evidence(match: MatchId, server: Address = LOCAL, token: Token = None, as_json: AsJson = False) -> None:
    """List each seat's refused requests, connects and disconnects, and the server's outages.

    Example: judgecall evidence 5f0c2a9be17d44c08a31
    """
    record = (remote := Remote(server, token)).get(match_path(match, "/evidence"))
    if as_json:
        return say_json(record)
    lines = [f"{outage['from']}  the server was down until {outage['to']}" for outage in record["outages"]]
    names = _names(remote, match)
    for entry in record["entries"]:
        what = entry["kind"]
        if what == "refused":
            what = f"{_tried(entry)}: refused, {entry['code']}"
        lines.append(f"{entry['time']}  {names[entry['seat']]} {what}")
    for line in sorted(lines, key=lambda line: line.split()[0]) or ["Nothing is recorded."]:
        say(line)
    return None


def why_not(
    match: MatchId,
    card: Annotated[str, Argument(metavar="CARD", help="A handle, or the name of a card that you can see.")],
    at: Annotated[int | None, Option(metavar="N", help="At the decision open after event N.")] = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Say what keeps a card from being played, attacking, blocking or being chosen.

    Example: judgecall why-not 5f0c2a9be17d44c08a31 "Reef Sentry"
    """
    from replay.terminal.transcript import why_not_lines

    answer = (remote := Remote(server, token)).get(match_path(match, "/why-not"), card=card, at=at)
    if as_json:
        return say_json(answer)
    for line in why_not_lines(answer, _names(remote, match)):
        say(line)
    return None


def preview(
    match: MatchId,
    to: Annotated[int, Option(metavar="N", help="The event after which the decision was open.")],
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Say what a rewind would undo, and what each player has seen since. It changes nothing.

    Example: judgecall preview 5f0c2a9be17d44c08a31 --to 41
    """
    reply = (remote := Remote(server, token)).get(match_path(match, "/rewind"), to=to)
    if as_json:
        return say_json(reply)
    names = _names(remote, match)
    if reply["seat"]:
        say(f"{names[reply['seat']]} would decide again, in game {reply['game_number']}.")
    return _say_preview(reply, names)


def _say_preview(reply: dict[str, Any], names: Names) -> None:
    say(
        "The score would be "
        + ", ".join(f"{name} {reply['score'][seat]}" for seat, name in names.items())
        + "."
    )
    if result := reply.get("result"):
        say(f"The match would be over. {result['text']}")
    elif "status" in reply:
        say(f"The match would be {reply['status']}, in game {reply['game_number']}.")
    if reply.get("final"):
        say("It would be disclosed, so nothing could be undone afterwards.")
    for field, verb in (("lifted", "Lifted"), ("restored", "Restored")):
        for penalty in reply.get(field, ()):
            kind = penalty["kind"].replace("_", " ")
            say(f"{verb}: the {kind} for {names[penalty['seat']]} of event {penalty['seq']}.")
    if reply["undone"] or any(reply["seen"].values()):
        say(f"Actions undone: {', '.join(map(str, reply['undone'])) or 'none'}.")
        for seat, sights in reply["seen"].items():
            say(f"{names[seat]} has since seen{':' if sights else ' no new card.'}")
            for sight in sights:
                lay = f"from {_zone(sight['was_in'], names)}" if sight["was_in"] else "of a later game"
                say(f"  {sight.get('name', 'a card')} {lay}, at event {sight['event']}")
    say(f"To rule on just this position, add --version {reply['version']}")


def rule(
    match: MatchId,
    kind: Annotated[
        str,
        Argument(
            metavar="KIND",
            help="look, note, answer, pause, resume, add_time, extend, new_token, new_key, warning, "
            "game_loss, match_loss, award, void, undo, reopen, rewind, move_card, set_counter or disclose.",
        ),
    ],
    reason: Annotated[
        Detail,
        Option(metavar="TEXT", help="Both players and the spectators see it. Only --preview needs none."),
    ] = None,
    seat: Annotated[
        Detail, Option(metavar="PLAYER", help="A name or a seat. For a penalty, a token, a key or time.")
    ] = None,
    seconds: Annotated[int | None, Option(metavar="N", help="For add_time and extend.")] = None,
    winner: Annotated[Detail, Option(metavar="PLAYER|draw", help="For award.")] = None,
    to: Annotated[int | None, Option(metavar="N", help="For rewind: an event's number.")] = None,
    order: Annotated[Detail, Option(metavar="keep|reshuffle", help="For rewind.")] = None,
    card: Annotated[Detail, Option(metavar="HANDLE", help="For move_card and set_counter.")] = None,
    zone: Annotated[Detail, Option(metavar="Z", help="For move_card: hand, or Bo.battle.")] = None,
    bottom: Annotated[bool, Option("--bottom", help="For move_card: under the zone's cards.")] = False,
    mark: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="For move_card. Repeatable.")] = None,
    counter: Annotated[Detail, Option(metavar="NAME", help="For set_counter: Ann.time, or tapped.")] = None,
    value: Annotated[Detail, Option(metavar="N|true|null", help="For set_counter.")] = None,
    supersedes: Annotated[
        int | None, Option(metavar="N", help="The event of a ruling to replace or undo.")
    ] = None,
    key: Annotated[Detail, Option(metavar="HEX|none", help="For new_key: the new device's.")] = None,
    answers: Annotated[int | None, Option(metavar="N", help="For answer: the call's event.")] = None,
    version: Annotated[
        int | None, Option(metavar="N", help="Refuse the ruling if play has gone on since this event.")
    ] = None,
    only_preview: Annotated[
        bool, Option("--preview", help="Say what it would do, and change nothing.")
    ] = False,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Make a ruling, with a judge's token. Exits with 1 if the match does not allow it.

    Example: judgecall rule 5f0c2a9be17d44c08a31 rewind --to 41 --order keep --reason "A misclick."
    """
    if reason is None and not only_preview:
        fail("give a --reason. Both players and the spectators will see it.")
    names = _names(remote := Remote(server, token), match)
    seat, winner = seat and seat_called(seat, names), winner and seat_called(winner, names)
    if {seat, winner} - {None, "draw", *names}:
        fail(f"the players are {' and '.join(names.values())}.", DOES_NOT_HOLD)
    zone, counter = zone and key_called(zone, names), counter and key_called(counter, names)
    given = {"seat": seat, "seconds": seconds, "to": to, "order": order, "card": card, "zone": zone}
    given |= {"counter": counter, "supersedes": supersedes, "bottom": bottom or None}
    given |= {"kind": kind.replace("-", "_"), "reason": reason, "answers": answers, "version": version}
    body: dict[str, Any] = {name: detail for name, detail in given.items() if detail is not None}
    if mark:
        body["marks"] = settings("--mark", mark)
    if winner is not None:
        body["winner"] = None if winner == "draw" else winner
    if value is not None:
        body["value"] = typed(value)
    if key is not None:
        body["key"] = None if key == "none" else key
    if only_preview:
        reply = remote.post(match_path(match, "/rulings/preview"), body)
        return say_json(reply) if as_json else _say_preview(reply, names)
    outcome = remote.post(match_path(match, "/rulings"), body)
    if as_json:
        return say_json(outcome)
    _say_event(
        remote.get(match_path(match, "/events"), after=outcome["receipt"]["seq"] - 1, limit=1)["events"][0]
    )
    if "token" in outcome:
        say(f"The new link for {names[body['seat']]}: {remote.link(outcome['view']['id'], outcome['token'])}")
    return _say_state(outcome["view"])
