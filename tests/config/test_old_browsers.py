"""The stylesheet and scripts keep to Safari 15.4. This catches the newer features that tempt."""

import re

import pytest
from django.conf import settings

STATIC = settings.PACKAGE_DIR / "static"
TOO_NEW = {
    ".css": r"@container|@scope|@property|@starting-style|color-mix\(|light-dark\(|subgrid"
    r"|text-wrap|:user-(in)?valid|:dir\(|\dcq[whib]\b|\dr?lh\b|overscroll-behavior|overflow: clip"
    r"|@media[^{]*[<>]"  # a range
    r"|&",  # nesting
    ".js": r"\(\?<[=!]|\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync)\("
    r"|requestSubmit|requestIdleCallback|checkVisibility|showPopover|startViewTransition"
    r"|AbortSignal\.(timeout|any)|URL\.(canParse|parse)|\.inert\b"
    r"|randomUUID|navigator\.(clipboard|wakeLock)",  # missing over plain http in any browser
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_too_new(suffix):
    files = list(STATIC.rglob(f"*{suffix}"))
    found = [
        (file.name, match.group())
        for file in files
        for match in re.finditer(TOO_NEW[suffix], file.read_text(encoding="utf-8"))
    ]
    assert files
    assert found == []
