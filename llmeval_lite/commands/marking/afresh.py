"""`mark --run`: check each answer in a process of its own. This limits accidents, not attacks."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from ...language import languages
from ...lessons import owners
from ...lessons.own import OwnLesson
from ...paths import edition
from . import LARGEST_HAND_IN, MEGABYTE, WORDS
from .answers import Answer, answers_in
from .entries import UNREADABLE, Folder, TooLargeError
from .marks import UNNAMED, Outcome, Row
from .pile import NOTES, Pile, Place, notebooks_in

SECONDS = 20
MEMORY = 1000 * MEGABYTE
AT_ONCE = min(4, os.cpu_count() or 1)
MOST_TRIES = 5  # of the answers to one exercise, and of the runs of one answer
LARGEST_NOTEBOOK = 50 * MEGABYTE
SETTINGS = {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


@dataclass
class Workplace:
    """The files that one hand-in's answers can use, and the statements that never finished."""

    files: dict[Place, bytes]
    own: OwnLesson
    fatal: set[str] = field(default_factory=set)


def check_afresh(pile: Pile, rows: list[Row], own: OwnLesson, data: dict[Place, bytes]) -> None:
    """Replace each row's exercises with what its notebooks earn now.

    `own` and `data` are the teacher's exercises and files, which take the place of a hand-in's.
    """
    print(WORDS["mark"]("running", seconds=SECONDS, memory=MEMORY // MEGABYTE), flush=True)
    readable = [row for row in rows if row.hand_in.is_course]
    # Many learners leave an exercise blank, or write the same answer, which is then run once.
    seen: dict[tuple[str, Place, Answer], Outcome | None] = {}
    for number, row in enumerate(readable, 1):
        print(WORDS["mark"]("checking", number=number, total=len(readable)), flush=True)
        claimed = [name for name, outcome in row.exercises.items() if outcome.passed]
        row.exercises = {}
        row.notes = [note for note in row.notes if note != NOTES("no_progress")]
        try:
            folder = pile.folder_of(row.hand_in)
            _check_row(row, folder, Workplace(_files_to_unpack(folder) | data, own), seen)
        except (*UNREADABLE, TooLargeError):
            row.notes.append(NOTES("broken"))
        passed = {name for name, outcome in row.exercises.items() if outcome.passed}
        if unconfirmed := [name for name in claimed if name not in passed]:
            row.notes.append(NOTES("unconfirmed", exercises=", ".join(unconfirmed)))


def _check_row(
    row: Row,
    folder: Folder,
    workplace: Workplace,
    seen: dict[tuple[str, Place, Answer], Outcome | None],
) -> None:
    digests = [(path, hashlib.sha256(data).hexdigest()) for path, data in workplace.files.items()]
    jobs = [(str(digests), where, answer) for where, answer in _answers(row, folder, workplace.own)]
    new = [job for job in jobs if job not in seen]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        outcomes = pool.map(lambda job: _check(job[2], job[1], workplace), new)
        seen.update(zip(new, outcomes, strict=True))
    for job in jobs:
        name = job[2].exercise
        if (outcome := seen[job]) and not row.exercises.get(name, Outcome(False)).passed:
            row.exercises[name] = outcome
    for name, (_, reason) in row.exercises.items():
        if reason and reason in WORDS["stopped"]:
            row.notes.append(NOTES("stopped", exercise=name, reason=WORDS["stopped"](reason)))


def _answers(row: Row, folder: Folder, own: OwnLesson) -> list[tuple[Place, Answer]]:
    """Each different answer to a known exercise, with its notebook's folder."""
    names = owners("exercise") | own.owned("exercise")
    found: dict[str, dict[tuple[Place, Answer], None]] = {name: {} for name in names}
    for path, file in notebooks_in(folder):
        try:
            for answer in answers_in(file.read(LARGEST_NOTEBOOK)):
                if answer not in _untouched():
                    found.get(answer.exercise, {})[path[:-1], answer] = None
        except (*UNREADABLE, TooLargeError, KeyError, TypeError):
            row.notes.append(NOTES("bad_notebook", file="/".join(path)))
    return [job for jobs in found.values() for job in list(jobs)[-MOST_TRIES:]]


@cache
def _untouched() -> set[Answer]:
    """Each exercise as the course gives it. A bug that nobody has looked at is not a failed try."""
    paths = [path for language in languages() for path in edition(language).lessons()]
    return {answer for path in paths for answer in answers_in(path.read_bytes())}


def _files_to_unpack(folder: Folder) -> dict[Place, bytes]:
    """The smallest first, as far as the limit. The progress file is hidden, so is never one."""
    files, room = {}, LARGEST_HAND_IN
    for path, file in sorted(folder.files(), key=lambda pair: pair[1].size):
        if not path[-1].endswith(".ipynb") and (room := room - file.size) >= 0:
            files[path] = file.read()
    return files


def _check(answer: Answer, where: Place, workplace: Workplace) -> Outcome | None:
    """None if it is blank. If an earlier cell stops the process, it is run again without that."""
    if not answer.own:
        return Outcome(False, "syntax_error")
    for _ in range(MOST_TRIES):
        above = [code for code in answer.above if code not in workplace.fatal]
        with TemporaryDirectory(prefix="llmeval-mark-", ignore_cleanup_errors=True) as temporary:
            job, work = Path(temporary, "job"), Path(temporary, "work")
            job.write_text(json.dumps([answer.exercise, [*above, *answer.own], workplace.own.text]))
            work.joinpath(*where).mkdir(parents=True)
            for path, content in workplace.files.items():
                with suppress(OSError):  # a name that this system does not allow
                    work.joinpath(*path[:-1]).mkdir(parents=True, exist_ok=True)
                    work.joinpath(*path).write_bytes(content)
            stopped_by = _run(job, work.joinpath(*where))
            match _read_json(job.with_name("verdict")), _read_json(job.with_name("reached")):
                case ["blank", _], _:
                    return None
                case ["passed", _], _:
                    return Outcome(True)
                case ["failed" | "unfinished", reason], _:
                    return Outcome(False, str(reason) if reason else UNNAMED)
                case _, int(reached) if 0 <= reached < len(above):
                    workplace.fatal.add(above[reached])
                case _:
                    break
    return Outcome(False, stopped_by)


def _read_json(path: Path) -> object:
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return None


def _run(job: Path, folder: Path) -> str:
    """Returns what stopped the process, as a key of the words under "stopped"."""
    process = psutil.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.runner", str(job)],
        cwd=folder,
        env=os.environ | SETTINGS,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    deadline, family = time.monotonic() + SECONDS, [process]
    try:
        while process.poll() is None:
            if time.monotonic() > deadline:
                return "out_of_time"
            with suppress(psutil.Error):  # one of them has just ended
                family = [process, *process.children(recursive=True)]
                if sum(member.memory_info().rss for member in family) > MEMORY:
                    return "out_of_memory"
            time.sleep(0.05)
        return "ended_python"
    finally:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        process.wait()
