"""Why not, over HTTP: live and in the past, for each role, and with no trace."""


def cards(view, seat, zone):
    zones = view["table"]["zones"]
    return next(each for each in zones if (each["owner"], each["name"]) == (seat, zone))["cards"]


def test_a_past_decision_gets_the_answer_that_it_got_live_and_asking_leaves_no_trace(client):
    match = client.begin().play(2)
    view = match.view("p1")
    question = f"/why-not?card={cards(view, 'p1', 'hand')[0]['handle']}"
    before = match.view("p2"), match.events("p2")
    live = match.get("p1", question).ok
    assert (live["at"], live["decision"]["id"]) == (view["version"], view["decision"]["id"])
    assert any(reason["because"].get("rule") == "KJ-6" for reason in live["reasons"])
    assert (match.view("p2"), match.events("p2")) == before
    match.play(12)
    assert match.get("p1", f"{question}&at={view['version']}").ok == live
    assert match.post("p2", "concede").ok
    assert match.get("p1", f"{question}&at={view['version']}").ok == live
    assert match.get("p1", question).problem == (404, "no_such_decision")
    # The match is now disclosed, so any viewpoint may be taken.
    assert match.get("p2", f"{question}&at={view['version']}&as=p1").ok == live


def test_a_hidden_card_gets_the_error_of_one_that_does_not_exist(client):
    match, judge = client.begin().play(2), client.judge()
    theirs = cards(match.view("p2"), "p2", "hand")[0]["handle"]
    for who in ("p1", judge):
        for at in ("", "&at=4"):
            hidden, unknown = (match.get(who, f"/why-not?card={card}{at}") for card in (theirs, "c99999"))
            assert hidden.problem == (404, "no_such_card") and hidden.data == unknown.data
        assert match.get(who, f"/why-not?card={theirs}&as=p2").problem == (403, "wrong_role")
    match.rule(judge, "look")
    assert match.get(judge, f"/why-not?card={theirs}").ok["reasons"]


def test_a_point_with_no_decision_is_refused(client):
    match = client.begin()
    assert match.get("p1", "/why-not?card=c1&at=2").problem == (404, "no_such_decision")
    assert match.get("p1", "/why-not?card=c1&at=99").problem == (404, "no_such_event")
    assert match.get("p1", "/why-not").problem[0] == 400
