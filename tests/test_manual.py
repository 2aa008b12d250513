"""The README and the manual, used as a reader would."""

import doctest
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((path, anchor))
    assert broken == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_readmes_commands_audit_and_replay_a_match(tmp_path):
    commands = re.findall(r"^\.venv/bin/(judgecall .*)", PAGES[0].read_text(), re.MULTILINE)
    script = " && ".join(f"{Path(sys.executable).parent}/{command}" for command in commands)
    printed = subprocess.check_output(script, shell=True, cwd=tmp_path, stdin=subprocess.DEVNULL, text=True)
    assert len(commands) == 3
    assert "signer_unchecked" in printed
    assert "The match is over" in printed


def test_the_python_page_runs_and_its_names_exist(tmp_path, monkeypatch):
    page = ROOT / "docs" / "python.md"
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert (failed, attempted > 10) == (0, True)
    for module, name in re.findall(r"^\| `([\w.]+)\.(\w+)", page.read_text(), re.MULTILINE):
        assert hasattr(import_module(module), name)


@pytest.mark.parametrize("page", ["design.md", "glossary.md"])
def test_the_guides_to_the_code_name_files_that_exist(page):
    paths = re.findall(r"`((?:domain|replay|server|tests)/[\w/.]*)`", (ROOT / "docs" / page).read_text())
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_each_of_the_glossarys_types_is_where_it_says():
    rows = re.findall(r"^\| (.*) \|$", (ROOT / "docs" / "glossary.md").read_text(), re.MULTILINE)
    missing, folder = [], None
    for *_, types, files in (row.rsplit("|", 2) for row in rows):
        paths = re.findall(r"`([^`]+)`", files)
        if files.startswith(" In "):
            folder = ROOT / paths[0]
            continue
        modules = [each for path in paths for each in folder.glob(path + "*.py" * path.endswith("/"))]
        source = "".join(module.read_text() for module in modules)
        names = re.findall(r"\w+", types)
        missing += [(name, files) for name in names if not re.search(rf"\b{name}\b", source)]
        assert modules, files
    assert folder is not None
    assert missing == []
