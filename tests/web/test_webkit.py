"""A whole game in WebKit, which every browser on an iPhone uses."""

import os
import shutil
import signal
import socket
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchFrameException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from pbem.games import Spot
from tests.harness import eventually, missing
from tests.web.tapping import position_of, taps_for


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing("WebKitWebDriver and xvfb-run")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    # With no GPU, imitating one is slow.
    own = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    environment = own | {"PATH": os.environ["PATH"]}
    with subprocess.Popen(command, env=environment, start_new_session=True) as driver:
        try:
            eventually(lambda: is_connectable(port, "127.0.0.1"))
            options = webdriver.WebKitGTKOptions()
            connection = RemoteConnection(client_config=ClientConfig(f"http://127.0.0.1:{port}"))
            with webdriver.Remote(connection, options=options) as browser:
                browser.implicitly_wait(30)
                yield browser
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_a_game_from_login_to_rematch(game, site, webkit):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, f"body:not([aria-busy]) {selector}")

    def wait_for(words):
        eventually(lambda: words in webkit.execute_script("return document.body.innerText"))

    def tap(selector):
        """With the pointer, since the driver's own click does not take a link inside an SVG."""
        target = find(selector)
        webkit.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        ActionChains(webkit, duration=0).click(target).perform()

    def play(move):
        position = position_of(game)
        for each in taps_for(position, position.game.read_move(position.state, move)):
            before, is_spot = webkit.current_url, isinstance(each, Spot)
            tap(f'[data-step$=" {each.name}"] .area' if is_spot else f'[data-step$=" {each.name}"]')
            eventually(lambda before=before: webkit.current_url != before)
        tap("#playing button")
        find(f".moves li:nth-child({len(position.moves) + 1})")

    webkit.set_window_size(480, 900)
    webkit.get(f"{site.url}/login?next=/boards/101")
    find("[name=userid]").send_keys("alice")
    find("[name=password]").send_keys("secret1")
    find("main button").click()
    # The click may return before the page is left, and leaving it breaks off a search in it.
    WebDriverWait(webkit, 30, ignored_exceptions=[NoSuchFrameException]).until(
        lambda _: find("#view")
    )
    webkit.execute_script("window.isSamePage = true")
    play("a7")
    game.play("a8")
    find(".moves li:nth-child(2)")
    play("b7")
    wait_for("won by bob")
    assert game.board()["moves"] == ["a7", "a8", "b7"]
    tap("#go button")
    wait_for("Trilbert 102")
    assert webkit.execute_script("return window.isSamePage")
