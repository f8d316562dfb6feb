import re
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import Server, missing
from tests.web.serving import Client, web_door
from tests.web.tapping import PHONE

_NOT_LOGGED = "secret|@example|failed|Traceback"
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # imitating one is slow


@pytest.fixture
def site(club, caplog):
    caplog.set_level("INFO", "pbem")
    with web_door(club) as port:
        url = f"http://127.0.0.1:{port}"
        yield SimpleNamespace(url=url, visitor=lambda: Client(url))
    log = "\n".join(record.getMessage() for record in caplog.get_records("call"))
    assert not re.search(_NOT_LOGGED, log), log


@pytest.fixture
def server(club):
    """The whole program, with its mail door and robots."""
    with Server(club.path, "--http", "127.0.0.1:0") as server:
        server.url = f"http://127.0.0.1:{server.port_of('HTTP')}"
        yield server
        assert server.stop() == 0
        assert not re.search(_NOT_LOGGED, server.log), server.log


@pytest.fixture(scope="module")
def chromium():
    """The headless shell takes half the time of the whole browser."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not path:
        missing("Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_NO_GPU)
        yield browser
        browser.close()


@pytest.fixture
def phone(chromium):
    """Opens a page on a phone of its own, logged in if a userid is given."""
    faults = []

    def open_page(site, userid=None, **options):
        context = stack.enter_context(chromium.new_context(base_url=site.url, **PHONE | options))
        if userid:
            jar = Client(site.url).log_in(userid).jar
            context.add_cookies([{"name": c.name, "value": c.value, "url": site.url} for c in jar])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda r: None if r.url.startswith(site.url) else faults.append(r.url))
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []
