# /// script
# dependencies = ["fontpkg-lexend==1.7", "fonttools[woff]", "manimgx-fonts==2026.9.26.post1"]
# ///
"""Cut the pupils' fonts in config/static/fonts/ out of their packages: `uv run tools/fonts.py`.

A whole font is larger than all the rest of a pupil's first load. A device draws any letter that is
left out with a font of its own.
"""

from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path(__file__).resolve().parent.parent / "config/static/fonts"
WEIGHTS = (400, 700)
SIGNS = "20-40,5f,a0,ab,b7,bb,2013-2014,2018-201e,2026,202f,2039-203a,2212"
# Each file's package, its source there, and the characters to keep besides the signs.
FONTS = {
    "lexend": ("fontpkg-lexend", "Lexend[wght].ttf", "41-7e,a1,bf-17e,218-21b"),
    "noto-sans-arabic": ("manimgx-fonts", "NotoSansArabic[wght].ttf", "60c,61b,61f,621-652"),
    "noto-sans-cyrillic": ("manimgx-fonts", "NotoSans[wght].ttf", "2bc,400-45f,490-491"),
}
LICENCES = {"fontpkg-lexend": "Lexend-OFL.txt", "manimgx-fonts": "Noto-OFL.txt"}


def packaged(package: str, name: str) -> Path:
    return Path(next(each for each in distribution(package).files if each.name == name).locate())


def cut(source: Path, characters: str, target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(hinting=False))
    cutter.populate(unicodes=subset.parse_unicodes(characters))
    cutter.subset(font)
    font = instantiateVariableFont(font, {"wght": WEIGHTS})
    font.flavor = "woff2"
    font.save(target)


if __name__ == "__main__":
    for name, (package, source, letters) in FONTS.items():
        cut(packaged(package, source), f"{SIGNS},{letters}", FOLDER / f"{name}.woff2")
    for package, name in LICENCES.items():
        (FOLDER / name).write_bytes(packaged(package, "LICENSE").read_bytes())
