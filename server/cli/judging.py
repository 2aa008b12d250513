"""A judge's commands for one match: `show`, `why-not`, `evidence`, `preview` and `rule`."""

from typing import Annotated, Any

from typer import Argument, Option

from server.cli.cards import AsJson
from server.cli.organising import settings, typed
from server.cli.remote import LOCAL, Address, Remote, Token, match_path
from server.cli.terminal import fail, say, say_json

MatchId = Annotated[str, Argument(metavar="MATCH", help="Its id, as `judgecall floor` prints it.")]
Detail = str | None


def show(
    match: MatchId,
    last: Annotated[int, Option(metavar="N", min=0, max=1_000, help="How many events to tell.")] = 5,
    zone: Annotated[
        list[str] | None, Option(metavar="Z", help="List its cards with their handles: p1.hand. Repeatable.")
    ] = None,
    keys: Annotated[bool, Option("--keys", help="Say which key signs for each seat.")] = False,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Tell a match's last events and where the last left it, as far as your token may see.

    Example: judgecall show 5f0c2a9be17d44c08a31 --last 10 --zone p1.hand
    """
    remote = Remote(server, token)
    view = remote.get(match_path(match))
    after = max(0, view["version"] - last)
    events = remote.get(match_path(match, "/events"), after=after, limit=last)["events"] if last else []
    if as_json:
        return say_json({"events": events, "view": view})
    for event in events:
        _say_event(event)
    zones = {f"{each['owner']}.{each['name']}": each for each in view["table"]["zones"]}
    for name in zone or ():
        if name not in zones:
            say(f"There is no zone {name}. There are: {', '.join(zones) or 'none yet'}.", err=True)
            continue
        cards = [
            f"{card['handle']} {card.get('name', '(hidden)')}{_marks(card)}" for card in zones[name]["cards"]
        ]
        hidden = zones[name]["count"] - len(cards)
        say(f"{name}: {'; '.join(cards + [f'{hidden} hidden'] * bool(hidden)) or 'empty'}")
    for seat, key in view["keys"].items() if keys else ():
        say(f"{seat} signs with {key}" if key else f"{seat} plays unsigned.")
    return _say_state(view)


def _marks(card: dict[str, Any]) -> str:
    marks = [name if value is True else f"{name} {value}" for name, value in card.get("marks", {}).items()]
    return f" ({', '.join(marks)})" if marks else ""


def _say_event(event: dict[str, Any]) -> None:
    undone = " (abandoned)" if event.get("abandoned") else ""
    replaced = f" (superseded by {event['superseded_by']})" if "superseded_by" in event else ""
    say(f"{event['seq']:>4}  {event['text']}{undone}{replaced}")
    for fact in event["facts"]:
        say(f"        {fact['text']}")


def _ending(result: dict[str, Any], void: bool) -> str:
    ending = "Void" if void else f"{result['winner']} wins" if result["winner"] else "A draw"
    return f"{ending}: {result['reason']}."


def _say_state(view: dict[str, Any]) -> None:
    if result := view["result"]:
        return say(f"Finished{' and disclosed' * view['disclosed']}. {_ending(result, view['void'])}")
    parts = [f"{view['status'].capitalize()}, game {view['game_number']}."]
    if (clocks := view["clocks"]) and clocks["p1"] is not None:
        left = (f"{seat} {int(clocks[seat]) // 60}:{int(clocks[seat]) % 60:02}" for seat in ("p1", "p2"))
        parts.append(f"Clocks: {', '.join(left)}.")
    if decision := view["decision"]:
        parts.append(f"{decision['seat']} is asked: {decision['prompt']}")
    return say(" ".join(parts))


def evidence(match: MatchId, server: Address = LOCAL, token: Token = None, as_json: AsJson = False) -> None:
    """List each seat's refused requests, connects and disconnects, and the server's outages.

    Example: judgecall evidence 5f0c2a9be17d44c08a31
    """
    record = Remote(server, token).get(match_path(match, "/evidence"))
    if as_json:
        return say_json(record)
    lines = [f"{outage['from']}  the server was down until {outage['to']}" for outage in record["outages"]]
    for entry in record["entries"]:
        what = entry["kind"]
        if what == "refused":
            tried = " ".join([entry["route"], entry.get("decision", ""), *entry.get("choose", ())]).strip()
            what = f"sent {tried}: refused, {entry['code']}"
        lines.append(f"{entry['time']}  {entry['seat']} {what}")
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

    answer = Remote(server, token).get(match_path(match, "/why-not"), card=card, at=at)
    if as_json:
        return say_json(answer)
    for line in why_not_lines(answer):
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
    reply = Remote(server, token).get(match_path(match, "/rewind"), to=to)
    if as_json:
        return say_json(reply)
    if reply["seat"]:
        say(f"{reply['seat']} would decide again, in game {reply['game_number']}.")
    return _say_preview(reply)


def _say_preview(reply: dict[str, Any]) -> None:
    say("The score would be p1 {p1}, p2 {p2}.".format(**reply["score"]))
    if result := reply.get("result"):
        say(f"The match would be over. {_ending(result, reply['void'])}")
    elif "status" in reply:
        say(f"The match would be {reply['status']}, in game {reply['game_number']}.")
    if reply.get("final"):
        say("It would be disclosed, so nothing could be undone afterwards.")
    for field, verb in (("lifted", "Lifted"), ("restored", "Restored")):
        for penalty in reply.get(field, ()):
            kind = penalty["kind"].replace("_", " ")
            say(f"{verb}: the {kind} for {penalty['seat']} of event {penalty['seq']}.")
    if reply["undone"] or any(reply["seen"].values()):
        say(f"Actions undone: {', '.join(map(str, reply['undone'])) or 'none'}.")
        for seat, sights in reply["seen"].items():
            say(f"{seat} has since seen{':' if sights else ' no new card.'}")
            for sight in sights:
                lay = f"from {sight['was_in']}" if sight["was_in"] else "of a later game"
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
    seat: Annotated[Detail, Option(metavar="p1|p2", help="For a penalty, a token, a key or time.")] = None,
    seconds: Annotated[int | None, Option(metavar="N", help="For add_time and extend.")] = None,
    winner: Annotated[Detail, Option(metavar="p1|p2|draw", help="For award.")] = None,
    to: Annotated[int | None, Option(metavar="N", help="For rewind: an event's number.")] = None,
    order: Annotated[Detail, Option(metavar="keep|reshuffle", help="For rewind.")] = None,
    card: Annotated[Detail, Option(metavar="HANDLE", help="For move_card and set_counter.")] = None,
    zone: Annotated[Detail, Option(metavar="Z", help="For move_card: hand, or p2.battle.")] = None,
    bottom: Annotated[bool, Option("--bottom", help="For move_card: under the zone's cards.")] = False,
    mark: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="For move_card. Repeatable.")] = None,
    counter: Annotated[Detail, Option(metavar="NAME", help="For set_counter: p1.time, or tapped.")] = None,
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
    if reason is None and not only_preview:
        fail("give a --reason. Both players and the spectators will see it.")
    remote = Remote(server, token)
    if only_preview:
        reply = remote.post(match_path(match, "/rulings/preview"), body)
        return say_json(reply) if as_json else _say_preview(reply)
    outcome = remote.post(match_path(match, "/rulings"), body)
    if as_json:
        return say_json(outcome)
    _say_event(
        remote.get(match_path(match, "/events"), after=outcome["receipt"]["seq"] - 1, limit=1)["events"][0]
    )
    if "token" in outcome:
        say(f"The new link for {seat}: {remote.link(outcome['view']['id'], outcome['token'])}")
    return _say_state(outcome["view"])
