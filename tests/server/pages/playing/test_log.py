"""The table's log has a line for each deed, and its details are a tap or a key away."""


def test_a_line_opens_to_its_facts_and_each_fact_tells_why(server, client, visit):
    match = client.begin("time-is-key").play(3)
    event = match.events("p1")[2]
    line = event["lines"][-1]
    fact = next(fact for fact in event["facts"] if fact["n"] == line["facts"][-1])
    page = (player := visit().sit(server, match, "p1")).page
    told = page.locator("[data-seq='3'] .told").last
    told.wait_for(state="attached")
    assert told.text_content() == line["text"] and " goes from " not in page.locator(".log").text_content()
    told.locator("summary").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    told.get_by_role("button", name=fact["text"]).last.click()
    player.sees(match.get("p1", f"/why?event=3&fact={fact['n']}").ok["story"][-1], ".log .story:not(:empty)")
