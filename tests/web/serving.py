"""The web door in this process, and visitors who have cookies but no browser."""

import asyncio
import html
import http.cookiejar
import re
import socket
import threading
import urllib.error
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from pbem.web.site import serving
from tests.harness import PASSWORDS


@contextmanager
def web_door(club):
    """Gives its port. It starts at once and sees the test's settings, but no robot moves."""
    stop = threading.Event()

    async def serve():
        async with serving(club.home, listener, lambda replies: None):
            await asyncio.to_thread(stop.wait)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        served = thread.submit(asyncio.run, serve())
        try:
            yield listener.getsockname()[1]
        finally:
            stop.set()
        served.result()


def words(page):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def links(page, start=""):
    found = map(html.unescape, re.findall(r'href="([^"#]*)', page))
    return [link for link in dict.fromkeys(found) if link.startswith(start)]


def wait_address(page):
    return re.search(r'data-wait="([^"]*)"', page)[1]


class Client:
    def __init__(self, url):
        self.url, self.jar = url, http.cookiejar.CookieJar()
        self.use()

    def use(self, *handlers):
        usual = urllib.request.HTTPCookieProcessor(self.jar), urllib.request.ProxyHandler({})
        self._opener = urllib.request.build_opener(*usual, *handlers)

    def open(self, path, data=None, **headers):
        return self._opener.open(urllib.request.Request(self.url + path, data, headers))

    def get(self, path, data=None, **headers):
        try:
            response = self.open(path, data, **headers)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            self.status, self.headers = response.status, response.headers
            self.path = response.url.removeprefix(self.url)
            return response.read().decode(errors="replace")

    def form_key(self):
        return re.search(r'name="form" value="(\w+)"', self.get("/login"))[1]

    def post(self, path, headers=None, **fields):
        if "form" not in fields:
            fields["form"] = self.form_key()
        data = urllib.parse.urlencode(fields, doseq=True).encode()
        return self.get(path, data, **headers or {})

    def log_in(self, userid, password=None):
        self.post("/login", userid=userid, password=password or PASSWORDS[userid])
        return self
