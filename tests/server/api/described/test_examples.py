"""`/reference` shows a true request and reply for each route, and every error code."""

import json
import re

import jsonschema_rs
import pytest

from server.api.app import ROUTES
from server.api.openapi import document
from tests.server.api.examples import error_codes
from tests.server.hosting import ROOT

AGAIN = "see tests/server/api/examples.py"
DOCUMENT = document(ROUTES)


def check(holder):
    assert "example" in holder, AGAIN
    jsonschema_rs.validate({**holder["schema"], "components": DOCUMENT["components"]}, holder["example"])


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.handler.__name__)
def test_the_route_has_a_request_and_a_reply_that_fit_its_schemas(route):
    operation = DOCUMENT["paths"][route.path][route.method.lower()]
    check(next(iter(operation["responses"][str(route.status)]["content"].values())))
    for parameter in operation["parameters"]:
        if parameter["required"] or "example" in parameter:
            check(parameter)
    if "requestBody" in operation:
        check(body := operation["requestBody"]["content"]["application/json"])
        route.takes.model_validate_json(json.dumps(body["example"]))


def test_the_error_codes_are_the_manuals_and_leave_out_none_of_the_servers():
    assert DOCUMENT["x-error-codes"] == error_codes(), AGAIN
    listed = {code for row in error_codes() for code in row["codes"]}
    # Many of the domain's codes are only an audit's, so those are not counted. Nor is one that is caught.
    source = "".join(file.read_text("utf-8") for file in (ROOT / "server").rglob("*.py"))
    raised = set(re.findall(r'Error\(\s*(?:\d{3},\s*)?"([a-z_]+)",', source))
    assert len(raised) > 25
    assert raised - listed <= {"not_needed"}
