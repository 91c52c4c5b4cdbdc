"""docs/jupyterhub_config.py with two real Unix users. docs/hosting.md says how to run it."""

import os
import secrets
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from llmeval_lite.paths import ROOT
from tools.browser import free_port, serving

from .operate import VIEW, operate

HUB = os.environ.get("LLMEVAL_HUB")
pytestmark = pytest.mark.skipif(not HUB, reason="adds Unix users, so it needs LLMEVAL_HUB and root")


@pytest.fixture
def learners():
    """Names and passwords, in a group of their own."""
    group, accounts = f"llmeval{secrets.token_hex(2)}", {}
    subprocess.run(["groupadd", group], check=True)
    try:
        for name in (f"{group}a", f"{group}b"):
            subprocess.run(["useradd", "--create-home", "--groups", group, name], check=True)
            accounts[name] = secrets.token_hex(12)
            Path(f"~{name}").expanduser().chmod(0o700)
            subprocess.run(["chpasswd"], input=f"{name}:{accounts[name]}", text=True, check=True)
        yield group, accounts
    finally:
        for name in accounts:
            subprocess.run(["userdel", "--force", "--remove", name], capture_output=True)
        subprocess.run(["groupdel", group], check=True)


def sign_in(browser, url, name, password):
    page = browser.new_page()
    page.goto(url)
    page.fill("#username_input", name)
    page.fill("#password_input", password)
    page.click("#login_submit")
    return page


def test_two_learners_have_their_own_copies(browser, learners, tmp_path):
    group, accounts = learners
    url = f"http://127.0.0.1:{(port := free_port())}"
    config = (ROOT / "docs/jupyterhub_config.py").read_text().replace('"learners"', repr(group))
    (tmp_path / "jupyterhub_config.py").write_text(config.replace(":8000", f":{port}"))
    env = {"PATH": f"{HUB}/node_modules/.bin:{os.environ['PATH']}"}
    with serving([f"{HUB}/bin/jupyterhub"], port, tmp_path, env):
        first, second = accounts
        browser.new_page().wait_for_timeout(3000)  # the proxy listens before it knows the hub
        expect(sign_in(browser, url, first, "wrong").locator("body")).to_contain_text(
            "Invalid username", timeout=30_000
        )
        pages = {name: sign_in(browser, url, name, word) for name, word in accounts.items()}
        for name, page in pages.items():
            expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here", timeout=90_000)
            assert f"/user/{name}/" in page.url
            expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=60_000)
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.get_by_text("Run All Cells", exact=True).click()
            page.locator(".jp-Cell", has_text="views.first_slider").scroll_into_view_if_needed()
            operate(page.locator(VIEW))

        def status(viewer, owner):
            cookies = pages[viewer].context.cookies()
            token = next(
                c["value"] for c in cookies if c["name"] == "_xsrf" and viewer in c["path"]
            )
            address = f"{url}/user/{owner}/api/contents/00_start_here.ipynb"
            return pages[viewer].request.get(address, headers={"X-XSRFToken": token}).status

        def can_read(viewer, owner):
            lesson = Path(f"~{owner}/llmeval-course/00_start_here.ipynb").expanduser()
            assert lesson.owner() == owner
            return (
                subprocess.run(
                    ["cat", lesson],
                    user=viewer,
                    group=viewer,
                    extra_groups=[group],
                    capture_output=True,
                ).returncode
                == 0
            )

        for viewer, other in ((first, second), (second, first)):
            assert (status(viewer, viewer), status(viewer, other)) == (200, 403)
            assert can_read(viewer, viewer) and not can_read(viewer, other)
