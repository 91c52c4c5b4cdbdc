"""The real site, from a plain file server under a sub-path, with every other host blocked.

To test a site that is already built, name its folder in LLMEVAL_SITE.
"""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from llmeval_lite.commands.site import build
from llmeval_lite.commands.site.serve import Server
from tools.browser import CHROMIUM, FLAGS

from .visitor import HOST, new_profile


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    if "LLMEVAL_SITE" in os.environ:
        return Path(os.environ["LLMEVAL_SITE"]).resolve()
    build(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="package")
def www(site, tmp_path_factory):
    """The folder that is served. The site is in it as course/."""
    folder = tmp_path_factory.mktemp("www")
    (folder / "course").symlink_to(site)
    return folder


@pytest.fixture(scope="package")
def port(www):
    with Server(("127.0.0.1", 0), partial(QuietHandler, directory=www)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "these tests need Chromium on PATH"
    flags = [flag.replace("rules=", f"rules=MAP {HOST} 127.0.0.1, ") for flag in FLAGS]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def visit(browser, port):
    with new_profile(browser, port) as open_tab:
        yield open_tab
