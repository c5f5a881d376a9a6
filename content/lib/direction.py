"""Which way a language is written."""

# ISO 639 codes, and ISO 15924 scripts. Django's own list has only the languages that it ships.
RIGHT_TO_LEFT_LANGUAGES = frozenset(
    "aii apc ar arc ars ary arz azb bal ckb dv fa haz he ks lrc mzn nqo pes pnb prs ps rhg sd sdh "
    "skr syr ug ur yi".split()
)
RIGHT_TO_LEFT_SCRIPTS = frozenset("adlm arab aran hebr nkoo rohg syrc thaa".split())


def direction(language: str) -> str:
    """The `dir` of a page in this language. A script in its code decides, as in `pa-arab`."""
    first, *rest = language.lower().split("-")
    script = next((part for part in rest if len(part) == 4 and part.isalpha()), None)
    is_rtl = script in RIGHT_TO_LEFT_SCRIPTS if script else first in RIGHT_TO_LEFT_LANGUAGES
    return "rtl" if is_rtl else "ltr"
