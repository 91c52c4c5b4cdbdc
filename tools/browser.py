"""Chromium and real Jupyter servers on loopback, for the build, the tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
AS_ROOT = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []


@contextmanager
def chromium() -> Iterator[Browser]:
    if CHROMIUM is None:
        raise SystemExit(f"This needs one of {', '.join(NAMES)} on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(command: list[str], port: int, folder: Path, env: Mapping[str, str]) -> Iterator[None]:
    """Run a server until the block ends. Its output goes to .server.log in `folder`."""
    log = folder / ".server.log"
    with log.open("w") as output:
        server = psutil.Popen(
            command, cwd=folder, env=os.environ | dict(env), stdout=output, stderr=subprocess.STDOUT
        )
    try:
        for _ in range(3000):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            if server.poll() is not None:
                raise RuntimeError(f"The server stopped:\n{log.read_text()}")
            time.sleep(0.1)
        else:
            raise RuntimeError(f"The server did not listen within five minutes:\n{log.read_text()}")
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in [*server.children(recursive=True), server]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


@contextmanager
def jupyterlab(folder: Path, dark: bool = False, checkout: Path | None = None) -> Iterator[str]:
    """`llmeval-lite start` in `folder`. Yields the address of a notebook, with a {name} field.

    Given a `checkout`, it runs that one's package in place of the installed one.
    """
    themes = folder / ".config/lab/user-settings/@jupyterlab/apputils-extension"
    themes.mkdir(parents=True, exist_ok=True)
    theme = {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"}
    (themes / "themes.jupyterlab-settings").write_text(json.dumps(theme))
    port, token = free_port(), secrets.token_hex(16)
    command = [sys.executable, "-m", "llmeval_lite", "start", str(folder), "--no-browser", *AS_ROOT]
    command += [f"--port={port}", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"]
    env = {"JUPYTER_CONFIG_DIR": str(folder / ".config"), "JUPYTER_TOKEN": token}
    if checkout:
        env["PYTHONPATH"] = str(checkout)
    with serving(command, port, folder, env):
        yield f"http://127.0.0.1:{port}/lab/tree/{{name}}?token={token}&reset"


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def open_notebook(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector(".jp-Notebook .jp-Cell")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    wait_for_kernel(page)


def command(page: Page, name: str) -> None:
    """Run a JupyterLab command to its end."""
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => 0, () => 0)", name)


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    page.wait_for_function("!document.body.textContent.includes('Loading widget...')")
