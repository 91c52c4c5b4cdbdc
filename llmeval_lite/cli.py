"""The `llmeval-lite` command."""

import argparse
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from .commands import check, course
from .paths import DATA

PASSED_ON = "Options that it does not know go to {}."


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("llmeval-lite", description="Lessons on how to judge an LLM.")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, does: str, more: str = "") -> argparse.ArgumentParser:
        description = f"{does[0].upper()}{does[1:]}. {more}"
        return commands.add_parser(name, help=does, description=description, allow_abbrev=False)

    start = add("start", "copy the lessons and open them", PASSED_ON.format("JupyterLab"))
    start.add_argument("dir", nargs="?", type=Path, help=f"default: {course.DEFAULT}")
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    add("check", "say whether this machine is ready, and how to mend it")
    reset = add("reset", "make a fresh copy of a lesson, and keep yours beside it")
    reset.add_argument("lesson", help="its number or name, such as 01")
    reset.add_argument("dir", nargs="?", type=Path, help=f"default: here, or {course.DEFAULT}")
    present = add("present", "show questions and views for a projector", PASSED_ON.format("Voilà"))
    present.add_argument("lesson", nargs="?", help="default: a list of them all")
    add("export", "write the solved course as static HTML").add_argument("dir", type=Path)
    commands.add_parser("record", help="re-record lesson 07's runs on this machine", add_help=False)
    return parser


def _joined(argv: list[str]) -> list[str]:
    """Writes `--port 9000` as `--port=9000`, so that 9000 is not taken for a folder."""
    with_value = {"--port", "--ip", "--browser", "--config", "--log-level", "--port-retries"}
    joined: list[str] = []
    for word in argv:
        last = joined[-1] if joined else ""
        waiting = last in with_value or (last.startswith("--") and "." in last and "=" not in last)
        if waiting and not word.startswith("-"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _start(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # So that a terminal opened inside JupyterLab finds this command and this pip.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": "/lab/tree/00_start_here.ipynb",
        "--LabApp.extension_manager": "readonly",  # this and the next would use the internet
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    given = {option.partition("=")[0] for option in options}
    LabApp.launch_instance([*(f"{k}={v}" for k, v in ours.items() if k not in given), *options])


def _record(options: list[str]) -> int:
    if not all(map(find_spec, ("torch", "transformers", "tqdm", "cpuinfo"))):
        raise SystemExit("Recording needs more: pip install torch transformers tqdm py-cpuinfo")
    return subprocess.call([sys.executable, str(DATA / "record_drift.py"), *options])


def main(argv: list[str] | None = None) -> int:
    parser = _parser()
    args, options = parser.parse_known_args(_joined(sys.argv[1:] if argv is None else argv))
    if options and args.command in ("check", "reset", "export"):
        parser.error(f"unrecognized arguments: {' '.join(options)}")
    try:
        match args.command:
            case "start":
                folder = course.folder(args.dir)
                print(*course.copy_into(folder), sep="\n", flush=True)
                if not args.copy_only:
                    _start(folder, options)
            case "reset":
                print(*course.reset(course.lesson(args.lesson), course.folder(args.dir)), sep="\n")
            case "check":
                return check.run()
            case "record":
                return _record(options)
            case "present":
                from .commands.present import present

                present(args.lesson and course.lesson(args.lesson), options)
            case "export":
                from .commands.export import export

                print(f"Open {export(args.dir)}")
    except OSError as error:
        raise SystemExit(f"llmeval-lite {args.command}: {error}") from None
    except KeyboardInterrupt:
        return 130
    return 0
