"""Figures and errors as text. The sentences themselves are in words.toml."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..words import Words, number

WORDS = Words.beside(__file__)
ERRORS = WORDS["errors"]
LISTED, LONGEST_LISTED = 4, 80
SMALLEST_P = 0.0001


@contextmanager
def file_errors_in_words() -> Iterator[None]:
    """Put the operating system's reason for an error into the current language."""
    try:
        yield
    except OSError as error:
        if error.errno:
            reasons, code = WORDS["file_errors"], errno.errorcode.get(error.errno, "")
            error.strerror = reasons(code if code in reasons else "other", reason=error.strerror)
        raise


def some(texts: Sequence[str]) -> str:
    """The first few, quoted, and how many more there are."""
    quoted = [WORDS("quoted", text=cut(text, LONGEST_LISTED)) for text in texts[:LISTED]]
    listed, more = WORDS("comma").join(quoted), len(texts) - LISTED
    return WORDS("and_more", listed=listed, count=more) if more > 0 else listed


def roles(columns: dict[str, str]) -> str:
    """Which column was taken for what."""
    return WORDS("comma").join(WORDS["roles"](role, column=name) for role, name in columns.items())


def cut(text: str, longest: int = 500) -> str:
    """A long text's start and end, which are where an answer is put."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]} […] {text[-half:]}"


def answer(given: str | list[str] | None) -> str:
    if given is None:
        return WORDS("unparsed")
    return given if isinstance(given, str) else " | ".join(given) or WORDS("no_labels")


def score(value: float | None) -> str:
    return WORDS("undefined") if value is None else _minus(f"{value:.{_decimals(value)}f}")


def amount(value: float) -> str:
    """A score in any unit, such as a cost. A small one is written out with its zeros."""
    return _minus(f"{value:.8f}".rstrip("0") if 1e-7 < abs(value) < 1e-4 else number(value))


def percent(value: float) -> str:
    return f"{value:.{_decimals(value) - 2}%}"


def points(gap: float) -> str:
    """A difference of two scores, in hundredths, with its sign."""
    return _minus(f"{100 * gap:+.{_decimals(gap) - 2}f}") if gap else "0"


def p_value(p: float) -> str:
    if p < SMALLEST_P:
        return WORDS("p_below", limit=f"{SMALLEST_P:g}")
    return WORDS("p_equals", p=f"{p:.3g}")


def _decimals(value: float) -> int:
    """Three, or as many as keep a value that is not 0 or 1 from being rounded to it."""
    size = abs(value)
    return next((places for places in range(3, 8) if 0 < round(size, places) < 1), 3)


def _minus(number: str) -> str:
    return number.replace("-", "−")
