"""How the pages' files are served."""

import re
import shutil

from flask import Flask

from server.api.routes import pages


def script_of(html):
    return re.search(r'src="([^"]+)"', html.decode())[1]


def test_a_browser_may_keep_the_modules_but_not_the_page_that_names_them(client):
    page = client.get("/desk")
    assert page.headers["Cache-Control"] == "no-store"
    assert "immutable" in client.get(script_of(page.data)).headers["Cache-Control"]


def test_only_the_pages_own_files_are_served(client):
    folder = script_of(client.get("/desk").data).removesuffix("/desk/main.js")
    assert client.get(f"{folder}/dom.js").status == 200
    for name in ("nonesuch.js", "desk", "page.html", "../api/app.py"):
        assert client.get(f"{folder}/{name}").problem == (404, "no_such_route")


def test_a_change_to_any_module_moves_them_all(tmp_path, monkeypatch):
    def script():
        pages.add_pages(app := Flask(__name__))
        return script_of(app.test_client().get("/desk").data)

    before = script()
    monkeypatch.setattr(pages, "FOLDER", shutil.copytree(pages.FOLDER, tmp_path / "pages"))
    assert script() == before
    (pages.FOLDER / "dom.js").write_text("")
    assert script() != before
