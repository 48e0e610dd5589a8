"""Every test runs on the static page and on `serve`, in Chromium and in Firefox.

CLAUSOKU names the binary, and CLAUSOKU_PAGE a folder that scripts/build-page wrote. CHROMIUM and FIREFOX name the
browsers, if they are not on PATH.
"""

import os
import shutil
from contextlib import closing

import pytest
from hosts import NativeHost, StaticHost
from playwright.sync_api import expect, sync_playwright
from workbench import Workbench

expect.set_options(timeout=20_000)

HOSTS = {"static": StaticHost, "serve": NativeHost}


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(playwright, request):
    name = request.param
    program = os.environ.get(name.upper()) or shutil.which(name) or shutil.which(f"{name}-esr")
    assert program, f"install {name}, or name it in {name.upper()}"
    # That channel is a stock Firefox, driven by WebDriver BiDi.
    channel = "moz-firefox" if name == "firefox" else None
    with closing(getattr(playwright, name).launch(executable_path=program, channel=channel)) as browser:
        yield browser


@pytest.fixture(params=HOSTS)
def host(request):
    with closing(HOSTS[request.param]()) as host:
        yield host


@pytest.fixture
def context(browser):
    with closing(browser.new_context(viewport={"width": 1300, "height": 850})) as context:
        yield context


@pytest.fixture
def new_tab(context, host):
    """Opens the page. No tab may throw, open a dialog, break the page's policy or reach another address."""
    faults = []

    def open_tab(fragment=""):
        return Workbench(context.new_page(), host.address, fragment, faults)

    yield open_tab
    assert not faults


@pytest.fixture
def bench(new_tab):
    """The page with its first puzzle solved."""
    bench = new_tab()
    bench.says("Unique solution")
    expect(bench.page.locator("#kinds li").first).to_be_attached()
    return bench
