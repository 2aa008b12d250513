"""What the tests of the desk, the organiser's pages and a tournament's pages all do."""

import re

from tests.server.pages.browsing import link

PHONE = {"width": 360, "height": 740}


class Event:
    """A tournament that was set up over HTTP, for a test of one thing in a page."""

    def __init__(self, server, name, players=("Ann", "Bo", "Cy", "Di"), **settings):
        self.server, self.client = server, server.client
        made = self.client.post(
            "/v1/tournaments", self.client.admin, {"name": name, "game": "kaijudo", **settings}
        )
        self.id, self.signup = made.ok["id"], made.ok["tokens"]["signup"]
        self.path, deck = f"/v1/tournaments/{self.id}", self.client.starter_decks()[0]
        self.players = {name: self.post("players", name=name, starter_deck=deck) for name in players}

    def post(self, route, token=None, **body):
        return self.client.post(f"{self.path}/{route}", token or self.client.admin, body).ok

    def state(self, name=None):
        return self.client.get(self.path, name and self.players[name]["token"]).ok

    def version(self):
        return self.state()["version"]

    def match_of(self, name):
        you = self.state(name)["you"]
        return self.client.seat({"id": you["match"], "tokens": {you["seat"]: you["token"]}}), you["seat"]

    def organiser(self, visitor):
        visitor.open(f"{self.server.address}/#admin={self.client.admin}").sees("New tournament")
        return visitor.open(link(self.server, "organise", id=self.id))

    def player(self, visitor, name):
        return visitor.open(link(self.server, "player", id=self.id, token=self.players[name]["token"]))


def value(visitor, label):
    return visitor.page.get_by_role("textbox", name=label).input_value()


def confirm(visitor, verb, reason=None):
    if reason:
        visitor.page.get_by_role("textbox", name="Reason").fill(reason)
    opened = visitor.page.locator("dialog").last.element_handle()
    visitor.press(verb, "dialog")
    opened.wait_for_element_state("hidden")


def forgive_refusals(visitor):
    """The browser itself reports each reply that is an error."""
    visitor.complaints[:] = [each for each in visitor.complaints if not re.search(r"status of 4\d\d", each)]


def start_page(server, visitor):
    visitor.open(f"{server.address}/#admin={server.client.admin}").sees("Run an event")
    return visitor


def desk(server, visitor, token, match):
    visitor.open(link(server, "desk", token=token, match=match.id)).page.locator(".question").wait_for()
    return visitor


def open_ruling(judge, name, **fields):
    """Gives its form, filled in but not sent."""
    judge.page.get_by_label("Another ruling").select_option(name)
    judge.press("Rule")
    form = judge.page.locator("dialog form")
    for field, typed in {"reason": "So.", **fields}.items():
        control = form.locator(f"[name={field}]")
        (control.fill if field in ("reason", "value", "mark", "minutes") else control.select_option)(typed)
    return form


def rulings(match):
    return [event["ruling"] for event in match.events() if "ruling" in event]
