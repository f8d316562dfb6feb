"""`pbem demo`"""

import asyncio
import smtplib
import tempfile
import time
from email.message import EmailMessage
from pathlib import Path

import click

from pbem.cli.inbox import as_text, read_file
from pbem.club.home import Home
from pbem.mail.transport.maildir import mail_files
from pbem.service import server
from pbem.settings import Listen, Settings

_TIMEOUT_SECONDS = 30
# Who writes, the Subject (none for a reply to their newest mail), the body, and the mails caused.
_SCRIPT = [
    ("alice", "signup alice secret1", "", 1),
    ("bob", "signup bob secret2", "", 1),
    ("alice", "trilbert challenge alice bob", "", 2),
    ("alice", "trilbert move 101 alice secret1 a7", "Good luck!", 2),
    ("bob", "", "a8\n\nYou too. I only had to press Reply.", 2),
    ("alice", "", "b7", 2),
]


@click.command()
def demo() -> None:
    """Start a server on loopback in a temporary home, and play a game through it by SMTP."""
    # Without the caller's settings, so that nothing can go to a real relay.
    settings = Settings(listen=Listen(smtp="127.0.0.1:0"))
    with tempfile.TemporaryDirectory(prefix="pbem-demo-") as path, Home(path, settings) as home:
        asyncio.run(_play(home))
    click.echo("The server has stopped, and its home is gone. Next, try: pbem help tutorial")


async def _play(home: Home) -> None:
    async with server.running(home) as listening:
        _, port = listening["SMTP"]
        click.echo(f"A pbem server is taking mail on 127.0.0.1:{port}.")
        newest: dict[str, dict[str, str]] = {}
        seen = 0
        for userid, subject, body, answers in _SCRIPT:
            address = f"{userid}@example.org"
            await asyncio.to_thread(_send, port, address, subject, body, newest.get(address, {}))
            files = await _wait_for(home.maildir, seen + answers)
            for file in files[seen:]:
                mail = read_file(file)
                newest[mail["to"]] = mail
                click.echo(as_text(mail))
            seen += answers


def _send(port: int, sender: str, subject: str, body: str, answered: dict[str, str]) -> None:
    mail = EmailMessage()
    mail["From"] = sender
    mail["To"] = "pbem@localhost" if subject else answered["reply-to"]
    mail["Subject"] = subject or f"Re: {answered['subject']}"
    mail.set_content(body)
    headers = "\n".join(f"{name}: {mail[name]}" for name in ("From", "To", "Subject"))
    click.secho(f"{'>' * 78}\n{headers}\n\n{body}".rstrip() + "\n", bold=True)
    with smtplib.SMTP("127.0.0.1", port, "localhost", _TIMEOUT_SECONDS) as smtp:
        smtp.send_message(mail)


async def _wait_for(maildir: Path, count: int) -> list[Path]:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while len(files := mail_files(maildir)) < count:
        if time.monotonic() > deadline:
            raise click.ClickException("The server's answer did not arrive.")
        await asyncio.sleep(0.02)
    return files
