"""`doctor --send`: mails the server's own token address, and waits for the mail to come in."""

import time
from collections.abc import Iterator
from contextlib import closing, nullcontext

from pbem.club.home import Home
from pbem.errors import HomeError
from pbem.mail import probe
from pbem.mail.inbound.authentication import is_believed
from pbem.mail.outbound.signing import signed
from pbem.mail.transport import imap
from pbem.mail.transport.refusals import quotable
from pbem.mail.transport.relay import Relay
from pbem.service.findings import Finding
from pbem.settings import Settings

_TOPIC = "round trip"
_LOOK_EVERY_SECONDS = 1


def round_trip(home: Home, seconds: int) -> Iterator[Finding]:
    settings, name = home.settings, probe.new_name()
    if not settings.relay.host:
        yield Finding(_TOPIC, "Without a relay no mail can be sent.", "Set relay.host.")
        return
    address, raw = probe.recipient(settings, name), probe.compose(home.club(), name)
    has_plus = address != settings.address
    no_plus = (
        " If your provider has no plus addresses, set plus_addresses = false." if has_plus else ""
    )
    try:
        raw = signed(raw, settings) if settings.dkim.key_file else raw
        with closing(Relay(settings)) as relay:
            failure = relay.send_to([address], lambda: raw).get(address)
        if failure:
            yield Finding(
                _TOPIC, f"The test was not sent: {failure.reason}", f"Mend that.{no_plus}"
            )
            return
        returned = _await_return(home, name, seconds)
        checked_by = returned and (returned.checked_by or _usual_checker(settings))
    except (HomeError, *imap.FAULTS) as error:
        yield Finding(_TOPIC, imap.explain(error), "Mend that, and try again.")
        return
    if not returned:
        door = "" if settings.imap.host else " Is pbem serve running, and is mail routed to it?"
        text = f"The relay took a mail for {address}, but it was not back in {seconds} seconds."
        yield Finding(_TOPIC, text, f"Look for a bounce, or try a longer --wait.{door}{no_plus}")
        return
    yield Finding(_TOPIC, f"A mail went out to {address}, and came back in.")
    yield _verdict(returned.lost, has_plus)
    yield _authentication(settings, checked_by or "")


def _usual_checker(settings: Settings) -> str:
    """Providers may not check a mail to oneself, so this goes by the newest from someone else."""
    if not settings.imap.host:
        return ""
    with imap.connect(settings.imap) as box:
        return probe.checker_of(imap.newest_from_others(box, settings.address))


def _authentication(settings: Settings, server: str) -> Finding:
    topic, named = "authentication", settings.authentication_servers
    if server and is_believed(server, settings):
        return Finding(topic, f"{server} checks incoming mail for forgery, and is believed.")
    found = "No server is seen to check incoming mail for forgery"
    remedy = "Send a mail from another provider and try again, or empty authentication_servers."
    if server:
        found = f"{quotable(server)} checks incoming mail for forgery, but is not believed"
        remedy = "If that is your provider's server, name it in authentication_servers."
    if named:
        return Finding(topic, f"{found}. authentication_servers has {', '.join(named)}.", remedy)
    return Finding(topic, f"{found}. {remedy}" if server else f"{found}.")


def _verdict(lost: list[str], has_plus: bool) -> Finding:
    if not lost:
        return Finding(_TOPIC, "Its thread headers and Reply-To were kept, so replies will move.")
    text = f"On the way it lost its {', '.join(lost)}"
    carriers = {"Reply-To", "Message-ID"} if has_plus else {"Message-ID", "References"}
    if carriers - set(lost):
        return Finding(_TOPIC, f"{text}, but replies will still move.")
    return Finding(_TOPIC, f"{text}, so replies may not move.", "Use another relay.")


def _await_return(home: Home, name: str, seconds: int) -> probe.Returned | None:
    """None if it never came."""
    account, deadline = home.settings.imap, time.monotonic() + seconds
    with imap.connect(account) if account.host else nullcontext() as box:
        folders = imap.folders(box, account) if box else []
        while time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY_SECONDS)
            for raw in imap.with_subject(box, folders, name) if box else ():
                if found := probe.read(home.settings, raw):
                    return found
            if found := probe.noted_return(home.club(), name):  # a running server has taken it in
                return found
    return None
