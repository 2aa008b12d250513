"""docs/designing.md, as a designer follows it: its rows go into the template, and its commands are run."""

import re
import shlex
import subprocess

from python_calamine import CalamineWorkbook

from tests.domain.cards.sheets.workbooks import xlsx
from tests.server.card_set import picture
from tests.server.hosting import JUDGECALL, ROOT, environment

PAGE = (ROOT / "docs" / "designing.md").read_text()


def example_rows():
    table = re.search(r"^\| Name \|.*?\n\n", PAGE, re.MULTILINE | re.DOTALL)[0]
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.strip().splitlines()
    )
    return header, rows


def test_the_page_leads_from_the_template_to_a_game_and_a_report(tmp_path, serve):
    template, *commands = (shlex.split(line)[1:] for line in re.findall("^judgecall .*", PAGE, re.MULTILINE))

    def run(words):
        # The page's own number of games would take too long here.
        words = [*words, "--games", "8", "--jobs", "1"] if "--report" in words else words
        done = subprocess.run(
            [JUDGECALL, *words], cwd=tmp_path, env=environment(), capture_output=True, text=True
        )
        assert (done.returncode, "warning" in done.stdout, "note:" in done.stderr) == (0, False, False), done
        return done.stdout

    run(template)
    sheet, (header, rows) = tmp_path / template[2], example_rows()
    starters = CalamineWorkbook.from_path(sheet).get_sheet_by_index(0).to_python()
    assert starters[0] == header
    sheet.write_bytes(xlsx(Zumbi=starters + rows))
    (sheet.parent / "art").mkdir()
    for row in rows:
        (sheet.parent / row[-1]).write_bytes(picture("red"))

    [serving] = [words for words in commands if words[0] == "serve"]
    server = serve(*serving[1:])
    printed = "".join(run(words) for words in commands if words is not serving)
    assert "my-deck.txt is a legal Zumbi deck" in printed
    assert "Bin Rat" in (tmp_path / "balance.html").read_text()
    client = server.ready().client
    first = client.get("/v1/decks?game=zumbi").ok["decks"][0]
    assert first["name"] == "my-set" and first["cards"].keys() >= {row[0] for row in rows}
    match = client.create("zumbi")
    assert match.post(client.admin, "bots", {"seat": "p2", "starter_deck": "my-set"}).status == 201
    assert match.post("p1", "join", {"name": "Dee", "starter_deck": "my-set"}).ok["view"]["decision"]
