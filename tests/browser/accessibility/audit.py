"""axe-core and a check of reflow, on whatever a page shows now."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.steps import look

NARROW = {"width": 320, "height": 640}
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
THEMES = ["dark", "high-contrast", "dark high-contrast"]
# A long name with no place to break, and one that is written from right to left.
NAMES = ["Ada", "Maximilianeleonora", "نور الهدى", "Ben", "Cleo"]

AXE = """async ([within, runOnly, rules = {}]) => {
  const options = { runOnly, rules, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(within || document, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
# Contrast is two thirds of axe's work, and most text is a repeat: the header, a row, a card. So a
# text is measured once for each way of being drawn: its style, and all that it is nested in.
NEW_TEXT = """([within, known]) => {
  const drawn = (each) => {
    const { color, background, opacity, fontSize, fontWeight } = getComputedStyle(each);
    const style = [color, background, opacity, fontSize, fontWeight];
    const own = [each.tagName, each.classList, each.disabled, style];
    return `${each === document.body ? "" : outer(each.parentElement)}/${own}`;
  };
  const paths = new Map();
  const outer = (each) => paths.get(each) ?? paths.set(each, drawn(each)).get(each);
  const hash = (text) =>
    [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt()) % 2 ** 47, 0);
  const hasWords = (each) => each.matches("input, select, textarea") ||
    [...each.childNodes].some(({ data }) => /[\\p{L}\\d]/u.test(data ?? ""));

  const seen = new Set(known), fresh = [];
  for (const each of document.querySelectorAll(`${within || "body"} *`)) {
    if (!hasWords(each) || !each.checkVisibility()) continue;
    const way = hash(`${outer(each)} ${hasWords(each.parentElement)}`);
    if (!seen.has(way)) fresh.push(each);
    seen.add(way);
  }
  return [fresh, [...seen]];
}"""
CONTRAST = f"""async (given) => {{
  const [fresh, seen] = ({NEW_TEXT})(given);
  return [fresh.length ? await ({AXE})([fresh, {COLOUR_RULES}]) : [], seen];
}}"""
TOO_WIDE = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const beyond = Array.from(document.querySelectorAll("body :not(.scroll *)"))
    .filter((each) => {
      const { left, right } = each.getBoundingClientRect();
      return document.dir === "rtl" ? left < -0.5 : right > clientWidth + 0.5;
    });
  return [`${scrollWidth} px wide: ${beyond.pop()?.outerHTML.slice(0, 200)}`];
}"""
# axe passes any text on a gradient, so the table gets whichever of its colours is nearer the ink.
CHOOSE = """(classes) => {
  document.documentElement.className = `still ${classes}`;
  const nearer = classes.includes("dark") ? "var(--felt)" : "var(--felt-deep)";
  if (document.body.matches(".pupil")) document.body.style.background = nearer;
}"""
# Menus that float over the page are left shut, since they cover other controls.
UNFOLD = (
    """document.querySelectorAll("details:not(.tool, #aside *)").forEach((d) => d.open = true)"""
)
# axe takes a control that has scrolled half way under a pupil's bottom bar for a small one.
UNSTICK = """document.querySelectorAll("#aside, #stage > .big")
  .forEach((each) => Object.assign(each.style, { position: "relative", bottom: 0 }))"""
# A long list repeats one template, and axe is slow on hundreds of cards.
SHORTEN = """document.querySelectorAll("li:nth-child(n+13)").forEach((each) => each.remove())"""


class Audit:
    """Gathers the faults of many pages, so that one run shows them all."""

    def __init__(self):
        self.faults, self.measured = [], []

    def check(self, page, name, *, themes=False, within=None):
        """`within` is for an open menu: it floats over the controls behind it, as it should."""
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        page.evaluate(f"{UNFOLD}; {UNSTICK}")
        for size in ("", "large-text"):
            page.evaluate(CHOOSE, size)
            self._note(name, size, page.evaluate(TOO_WIDE))
        page.evaluate(SHORTEN)
        for theme in [*THEMES, ""] if themes else [""]:
            page.evaluate(CHOOSE, theme)
            faults, self.measured = page.evaluate(CONTRAST, [within, self.measured])
            self._note(name, theme, faults)
        others = {"color-contrast": {"enabled": False}}
        self._note(name, "", page.evaluate(AXE, [within, TAGS, others]))
        look(page, name)

    def _note(self, name, classes, faults):
        name = f"{name} ({classes})" if classes else name
        self.faults += [f"{name}: {' '.join(fault.split())}" for fault in faults]

    def assert_clean(self):
        assert not self.faults, "\n".join(self.faults)
