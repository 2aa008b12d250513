"""The shared server deals a test the same cards in every run."""


def test_the_deal_follows_from_the_luck_that_was_sent(client):
    def hand(luck):
        match = client.seat(client.post("/v1/matches", client.admin, {"game": "kaijudo"}, Luck=luck).ok)
        for seat in ("p1", "p2"):
            assert match.post(seat, "join", {"name": seat, "starter_deck": "wildfire", "entropy": seat}).ok
        return match.view("p1")["table"]

    assert hand("one") == hand("one") != hand("other")
