"""A learner's own copy of the course. Nothing here ever overwrites or deletes their work."""

import hashlib
import json
from itertools import count
from pathlib import Path

from ..paths import CHEAT_SHEET, SOLUTIONS, TEMPLATE, lessons

DEFAULT = Path("llmeval-course")
# {"format": 1, "copied": {file: its SHA-256 when copied}}. It tells a lesson that an upgrade
# changed from one that the learner changed.
RECORD = ".llmeval-lite.json"


def folder(given: Path | None) -> Path:
    return given.expanduser() if given else Path() if Path(RECORD).exists() else DEFAULT


def lesson(name: str) -> Path:
    for path in lessons():
        if Path(name).stem.zfill(2) in (path.stem, path.stem[:2], path.stem[3:]):
            return path
    known = ", ".join(path.stem for path in lessons())
    raise SystemExit(f"There is no lesson {name!r}. Give the number or name of one of: {known}.")


def _with_solution(path: Path) -> dict[str, Path]:
    return {path.name: path, f"solutions/{path.name}": SOLUTIONS / path.name}


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _copied(target: Path) -> dict[str, str]:
    try:
        return dict(json.loads((target / RECORD).read_bytes())["copied"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # all that is lost is the news of which lessons have changed


def _copy_missing(files: dict[str, Path], target: Path) -> list[str]:
    copied, added = _copied(target), []
    for name, source in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (target / name).open("xb") as file:
                file.write(source.read_bytes())
            added.append(name)
        except FileExistsError:
            if name in copied or not (target / name).is_file():
                continue
            if digest(target / name) != digest(source):
                continue
        copied[name] = digest(source)
    record = json.dumps({"format": 1, "copied": copied}, indent=1)
    (target / RECORD).write_text(record, encoding="utf-8")
    return added


def copy_into(target: Path) -> list[str]:
    """Add whatever is missing. Returns what to tell the learner."""
    files = {name: source for path in lessons() for name, source in _with_solution(path).items()}
    files |= {path.name: path for path in (TEMPLATE, CHEAT_SHEET)}
    before = _copied(target)
    added = _copy_missing(files, target)
    news = [f"Your lessons are in {target.resolve()}"]
    for path in lessons() if before else []:
        if path.name in added:
            news.append(f"Added {path.name}")
        elif before.get(path.name, digest(path)) != digest(path):
            news.append(
                f"{path.name} has changed in this version. Yours is untouched. For the new one: "
                f'llmeval-lite reset {path.stem[:2]} "{target}"'
            )
    return news


def reset(path: Path, target: Path) -> list[str]:
    if not (target / RECORD).exists() and not (target / path.name).exists():
        raise SystemExit(f"There is no course in {target}. Name its folder after the lesson.")
    news, files = [], _with_solution(path)
    for name, source in files.items():
        mine = target / name
        if mine.exists() and digest(mine) != digest(source):
            spares = (mine.with_name(f"{mine.stem}-mine-{n}.ipynb") for n in count(1))
            kept = mine.rename(next(spare for spare in spares if not spare.exists()))
            news.append(f"Yours is kept as {kept}")
    _copy_missing(files, target)
    return [*news, f"{target / path.name} is fresh. If it is open, use File > Reload Notebook."]
