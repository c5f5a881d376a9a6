"""The layout mirrors by itself, so no style may name a side."""

import re

import pytest
from django.conf import settings

from content.lib.direction import direction

SIDE = re.compile(r"\b(left|right)\b|^translateX")
DECLARATION = re.compile(r"([\w-]+):\s*([^;{}]+)[;}]")


def is_lopsided(name, value):
    """Whether a shorthand gives the left something other than the right."""
    parts = re.sub(
        r"\((?:[^()]|\([^()]*\))*\)", lambda found: found[0].replace(" ", ""), value
    ).split()
    if name == "border-radius" and len(parts) > 1:
        return len(parts) != 4 or parts[0] != parts[1] or parts[2] != parts[3]
    is_box = name in ("margin", "padding", "inset", "border-width", "border-style", "border-color")
    return is_box and len(parts) == 4 and parts[1] != parts[3]


def physical(css):
    return [
        f"{name}: {value}"
        for name, value in DECLARATION.findall(re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
        if SIDE.search(name)
        or (SIDE.search(value) and "--flip" not in value)
        or is_lopsided(name, value)
    ]


def test_no_style_names_a_side():
    files = (settings.PACKAGE_DIR / "static/css").glob("*.css")
    found = {file.name: physical(file.read_text(encoding="utf-8")) for file in files}
    assert found
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    "declaration",
    [
        *("margin-left: 1em", "right: 0", "text-align: left", "transform: translateX(1px)"),
        *("padding: 0 calc(1px + 1em) 0 0", "border-radius: 1em 0", "border-top-left-radius: 0"),
    ],
)
def test_a_side_would_be_noticed(declaration):
    assert physical(f"/* left: 0; */ .right {{ margin: 0 1em 2em; {declaration}; }}") == [
        declaration
    ]


@pytest.mark.parametrize(
    ("codes", "expected"),
    [("ar ur fa-af ps pa-arab he yi dv", "rtl"), ("en zh-hans so pa sd-deva pt-br ku", "ltr")],
)
def test_a_languages_code_says_which_way_it_runs(codes, expected):
    assert set(map(direction, codes.split())) == {expected}
