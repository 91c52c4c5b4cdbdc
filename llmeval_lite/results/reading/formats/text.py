"""Bytes to lines of text."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from charset_normalizer import from_path

from ...data import ResultsError
from ..wording import WORDS

# A table of labels or formulas seldom looks like a language, and judging it as one misreads UTF-8.
# With a sample of one byte, the library goes by which encodings can decode the whole file.
DETECTION: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "cp949", "cp1252"],
    "steps": 1,
    "chunk_size": 1,
}


class TextFile:
    """A file's lines, which can be gone through more than once."""

    def __init__(self, file: Path, encoding: str | None) -> None:
        self.file = file
        found = None if encoding else from_path(file, **DETECTION).best()
        self.encoding = encoding or (found.encoding if found else "utf_8")
        self.guessed_encoding = self.encoding if found and self.encoding.startswith("cp") else None

    def __iter__(self) -> Iterator[str]:
        try:
            utf_8 = codecs.lookup(self.encoding).name == "utf-8"
            with self.file.open(
                encoding="utf_8_sig" if utf_8 else self.encoding, newline=""
            ) as text:
                yield from text
        except LookupError:
            raise LookupError(WORDS("unknown_encoding", encoding=self.encoding)) from None
        except UnicodeError:
            raise ResultsError(
                WORDS("wrong_encoding", name=self.file.name, encoding=self.encoding)
            ) from None
