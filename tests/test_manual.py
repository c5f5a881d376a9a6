"""The manual keeps up with the product."""

import re

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class

from tests.servers import ROOT

APPS = ("config", "classrooms", "games", "content")
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def read(path):
    return (ROOT / path).read_text("utf-8")


def flags(command):
    return set(re.findall(r"\[?(--[a-z-]+)", command.create_parser("", "").format_usage()))


@pytest.mark.parametrize("name", [name for name, app in get_commands().items() if app in APPS])
def test_a_command_and_its_flags_are_in_the_reference(name):
    own = flags(load_command_class(get_commands()[name], name)) - flags(BaseCommand())
    reference = read("docs/commands.md")
    assert f"`feelroom {name}" in reference
    assert own <= set(re.findall("`(--[a-z-]+)", reference))


def test_every_setting_is_in_the_reference():
    variables = set(re.findall(r'env\.\w+\("(\w+)"', read("config/settings.py")))
    assert "DATABASE_URL" in variables
    assert variables <= set(re.findall(r"`(\w+)`", read("docs/settings.md")))


def test_the_readme_leads_to_every_page():
    assert [
        page.name for page in ROOT.glob("docs/*.md") if page.name not in read("README.md")
    ] == []


def test_links_lead_somewhere():
    links = [(page, to) for page in PAGES for to in re.findall(r"\]\(([^):#]+)[)#]", read(page))]
    assert links
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_links_to_a_section_find_its_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    links = [
        (page.name, page.parent / to if to else page, anchor)
        for page in PAGES
        for to, anchor in re.findall(r"\]\(([^):#]*)#([^)]+)\)", read(page))
    ]
    assert links
    assert [link for link in links if link[2] not in anchors(link[1])] == []


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_the_paths_that_developers_are_given_exist(page):
    folders = "|".join((*APPS, "tests", "templates"))
    # A path with capitals is a pattern, and German is the example of a language yet to be added.
    paths = re.findall(rf"`((?:{folders})/[a-z_./]*)`", read(page))
    assert paths
    assert [
        path for path in paths if not re.search(r"/de\b", path) and not (ROOT / path).exists()
    ] == []
