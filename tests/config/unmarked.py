"""Finds words that a reader would see, but that were written straight into a template or script."""

import re
from html.parser import HTMLParser

from django.template.base import Lexer, TokenType
from jinja2 import Environment, nodes

SAME_IN_EVERY_LANGUAGE = re.compile(r"Feelroom|Feelinks|Felix|FEELINGS")
WORD = re.compile(r"[^\W\d_]{2,}")
# In code, only a capital tells a label from a class name or a key.
LABEL = re.compile(r"[A-Z][a-z’]+( [\w’]+[,.!?]?)*[.!?…:]?")
SPOKEN_ATTRIBUTES = {"alt", "title", "placeholder", "label", "aria-label", "data-confirm"}
NOT_PROSE = {"code", "kbd", "pre", "style"}
BODY_CLASSES = "block look"
GETTEXT = {"_", "gettext", "ngettext", "pgettext", "npgettext"}
KEY_NAMES = {"Backspace", "Escape", "Enter", "Tab", "Home", "End"}
STRING = r'"(?:[^"\\\n]|\\.)*"'


def _with_words(texts):
    return [text.strip() for text in texts if WORD.search(SAME_IN_EVERY_LANGUAGE.sub("", text))]


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.in_code = [], False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.in_code |= tag in NOT_PROSE
        self.texts += [value for name, value in attrs if value and name in SPOKEN_ATTRIBUTES]

    def handle_endtag(self, tag):
        self.in_code &= tag not in NOT_PROSE

    def handle_data(self, data):
        if not self.in_code:
            self.texts.append(data)


def in_django(source):
    html, labels, closing = [], [], None
    for token in Lexer(source).tokenize():
        tag = token.contents.split()[0] if token.token_type == TokenType.BLOCK else None
        if closing:
            closing = None if tag == closing else closing
        elif tag in ("blocktranslate", "comment") or token.contents == BODY_CLASSES:
            closing = f"end{tag}"
        elif token.token_type == TokenType.TEXT:
            html.append(token.contents)
        elif token.token_type != TokenType.COMMENT and tag != "translate":
            literals = re.findall(
                STRING, re.sub(rf"_\({STRING}\)|date:{STRING}", "", token.contents)
            )
            labels += [each[1:-1] for each in literals if LABEL.fullmatch(each[1:-1])]
    return _with_words(_Page(" ".join(html)).texts + labels)


def in_jinja(source):
    tree = Environment(extensions=["jinja2.ext.i18n"]).parse(source)
    marked = {
        id(argument)
        for call in tree.find_all(nodes.Call)
        if getattr(call.node, "name", None) in GETTEXT
        for argument in call.args
    }
    literals = [each.value for each in tree.find_all(nodes.Const) if id(each) not in marked]
    labels = [each for each in literals if isinstance(each, str) and LABEL.fullmatch(each)]
    html = " ".join(each.data for each in tree.find_all(nodes.TemplateData))
    return _with_words(_Page(html).texts + labels)


def _without_comments(source):
    return re.sub(rf"({STRING})|//.*|/\*[\s\S]*?\*/", lambda found: found[1] or "", source)


def in_typst(source):
    code = re.sub(r"font: \(.*|#set \w+", "", _without_comments(source))
    labels = [each[1:-1] for each in re.findall(STRING, code) if LABEL.fullmatch(each[1:-1])]
    code = re.sub(STRING, "", code)
    while (flatter := re.sub(r"\([^()\[\]]*\)|\{[^{}\[\]]*\}", "", code)) != code:
        code = flatter
    markup = re.findall(r"\[([^\[\]]*)\]", code) + re.findall(r"^[=\w].*", code, re.MULTILINE)
    return _with_words([re.sub(r"#[\w.-]+", "", each) for each in markup] + labels)


def in_script(source):
    code = _without_comments(source)
    literal = rf"{STRING}|'[^'\n]*'|`[^`]*`"
    shown = re.findall(
        rf"(?:(?:textContent|innerText|innerHTML|title) =|alert\(|confirm\()\s*({literal})", code
    )
    labels = [each for each in re.findall(literal, code) if LABEL.fullmatch(each[1:-1])]
    texts = {re.sub(r"\$\{.*?\}", "", each[1:-1]) for each in shown + labels}
    return _with_words(sorted(texts - KEY_NAMES))


FINDERS = {
    ".html": in_django,
    ".txt": in_django,
    ".jinja": in_jinja,
    ".typ": in_typst,
    ".js": in_script,
}
