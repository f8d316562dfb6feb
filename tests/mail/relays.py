"""A real SMTP relay on loopback, that can be told how to answer."""

import asyncio
import base64
import socket
import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from pbem.settings import Relay
from tests.harness import Mail

_PORTS_GIVEN = set()


def free_port():
    """Never the same twice, though the system may offer one again before its taker listens."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as server:
            port = server.getsockname()[1]
        if port not in _PORTS_GIVEN:
            _PORTS_GIVEN.add(port)
            return port


def certificates(folder):
    """A server's TLS context, with its authority and its key and certificate saved in `folder`."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate = authority.issue_cert("localhost", "127.0.0.1")
    certificate.configure_cert(context)
    authority.cert_pem.write_to_path(folder / "ca.pem")
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    return context


class Recorder:
    def __init__(self):
        self.mails, self.attempts = [], []
        self.rcpt_answers, self.data_answer = {}, None
        self.hangs_on, self.hangs = set(), 0

    async def auth_XOAUTH2(self, server, words):  # noqa: N802
        is_right = base64.b64decode(words[1]) == b"user=club\x01auth=Bearer fresh\x01\x01"
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.hangs_on:
            self.hangs += 1
            await asyncio.Event().wait()
        if address not in self.rcpt_answers:
            envelope.rcpt_tos.append(address)
        return self.rcpt_answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = Mail(envelope.content)
        mail.recipients = envelope.rcpt_tos
        self.attempts.append(mail)
        if not self.data_answer:
            self.mails.append(mail)
        return self.data_answer or "250 OK"


@contextmanager
def running_relay(port, **options):
    recorder = Recorder()
    controller = Controller(recorder, "127.0.0.1", port, server_hostname="localhost", **options)
    controller.start()
    try:
        yield recorder
    finally:
        controller.stop()


def plain_relay(club):
    port = free_port()
    club.configure(relay=Relay("127.0.0.1", port, "none"))
    return port


def check_login(server, session, envelope, mechanism, data):
    return AuthResult(
        success=(data.login, data.password) == (b"club", b"relay-pass"), handled=False
    )
