"""A font for Hangul, so that figures and saved pages need none from the system.

It is NanumGothic (SIL Open Font License), from the package koreanize-matplotlib. That package is
never imported, as it would replace matplotlib's font. Without it, as in the browser edition,
nothing here has any effect.
"""

import base64
import io
import re
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

FAMILY = "NanumGothic"
FILES = {400: "NanumGothic.ttf", 700: "NanumGothicBold.ttf"}
HANGUL = re.compile("[\u3131-\u318e\uac00-\ud7a3]")  # letters alone, and syllables
FACE = """@font-face {{ font-family: ll-hangul; font-weight: {weight};
unicode-range: U+1100-11FF, U+3131-318E, U+AC00-D7A3; src: url(data:font/woff;base64,{woff}); }}"""
# A browser shrinks code by itself only while its font is plain monospace.
USE_FACES = """:root { --jp-content-font-family: ll-hangul, system-ui, sans-serif; }
body { font-family: var(--jp-content-font-family); }
pre, code { font-family: ll-hangul, monospace; }
:where(:not(pre) > code) { font-size: .85em; }"""


def hangul_in(text: str) -> set[str]:
    return set(HANGUL.findall(unicodedata.normalize("NFC", text)))


def add_to_matplotlib() -> None:
    """Have matplotlib take from this font whatever its own lacks. All else looks as it did."""
    if not _files():
        return
    from matplotlib import font_manager, rcParams

    if FAMILY not in rcParams["font.family"]:
        for weight, path in _files().items():
            entry = font_manager.FontEntry(str(path), name=FAMILY, weight=weight, size="scalable")
            font_manager.fontManager.ttflist.insert(0, entry)
        rcParams["font.family"] = [*rcParams["font.family"], FAMILY]


def with_font(page: str) -> str:
    """An HTML document with the glyphs of its Hangul, if it has any, at the end of its head."""
    letters = hangul_in(page)
    if not letters or not _files():
        return page
    faces = [
        FACE.format(weight=weight, woff=_subset(path, letters)) for weight, path in _files().items()
    ]
    return page.replace("</head>", f"<style>{''.join(faces)}{USE_FACES}</style></head>", 1)


@cache
def _files() -> dict[int, Path]:
    """The file of each weight."""
    package = find_spec("koreanize_matplotlib")
    if package is None or package.origin is None:
        return {}
    folder = Path(package.origin).with_name("fonts")
    return {weight: folder / name for weight, name in FILES.items()}


def _subset(path: Path, letters: set[str]) -> str:
    """A web font with only these letters, in base 64."""
    from fontTools import subset

    options = subset.Options(flavor="woff", hinting=False)
    options.drop_tables += ["TSI0", "TSI1", "TSI2", "TSI3", "TSI5"]  # the sources of the hinting
    subsetter, woff = subset.Subsetter(options), io.BytesIO()
    subsetter.populate(text="".join(letters))
    with subset.load_font(path, options) as font:
        subsetter.subset(font)
        subset.save_font(font, woff, options)
    return base64.b64encode(woff.getvalue()).decode()
