"""The manual's commands and code run, and its links lead somewhere.

Each page is read from top to bottom in an empty folder. A block with a `title` is written to that file, the `$` lines
of a `console` block are run, and so is a `python` block. Other blocks, such as `sh`, are only shown.
"""

import re
import shlex
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each link and picture within the project."""
    targets = re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page))
    parts = (target.partition("#") for target in targets if "://" not in target)
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in parts]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.fixture
def own_modules(folder, monkeypatch):
    """Lets a page import what it writes, and forgets it afterwards."""
    monkeypatch.syspath_prepend(folder)
    yield
    for file in folder.glob("*.py"):
        sys.modules.pop(file.stem, None)


@each_page
def test_its_commands_and_code_run(page, cli, own_modules):
    names = {"__name__": "__main__"}
    for language, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "console":
            for line in re.findall(r"^\$ (.+)", text.replace("\\\n", ""), re.MULTILINE):
                program, *arguments = shlex.split(line, comments=True)
                assert program == "bookofwar", line
                run = cli(*arguments)
                assert run.status == 0, f"{line}\n{run.err}"


@each_page
def test_its_links_and_pictures_exist(page):
    broken = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    assert {file for file, _ in links(PAGES[0])} >= set(PAGES[1:])


def test_every_picture_is_shown():
    assert {file for page in PAGES for file, _ in links(page)} >= set((ROOT / "docs" / "img").iterdir())
