"""A workbench of its own and a headless Chromium. CLAUSOKU names the binary, and CHROMIUM the browser."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def binary():
    return str(Path(os.environ["CLAUSOKU"]).resolve())


@pytest.fixture(scope="session")
def address(binary):
    with subprocess.Popen([binary, "serve", "--port", "0", "--no-open", "--json"], stdout=subprocess.PIPE) as server:
        yield json.loads(server.stdout.readline())["address"]
        server.kill()


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "install chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, address):
    """The page with its first example solved. It must not throw, open a dialog or reach any other address."""
    context = browser.new_context(viewport={"width": 1300, "height": 850})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.goto(address)
    expect(page.locator("#verdict")).to_have_text("Unique solution")
    yield page
    context.close()
    assert not faults
