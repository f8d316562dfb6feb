"""Authentication-Results as real providers write them. The cases are chatmail's."""

import re

import pytest

from pbem.cli.providers import provider_of
from pbem.mail.inbound.authentication import Verdict
from pbem.mail.inbound.message import Envelope, read_mail
from pbem.settings import Settings
from tests.harness import case_path


def verdict(head, server):
    settings = Settings(authentication_servers=(server,))
    return read_mail(f"{head.strip()}\n\nhelp\n".encode(), Envelope(), settings).verdict


@pytest.fixture(scope="module")
def real():
    """Each head, with the server that `init` names for its provider."""
    files = sorted(case_path("authentication-results").glob("*/from-*.txt"))
    return [(f.read_text(), provider_of(f.parent.name).authentication_server) for f in files]


def test_every_aligned_pass_is_read(real):
    unproven = [head for head, server in real if verdict(head, server) != Verdict.PASSED]
    assert (len(real), len(unproven)) == (89, 6)
    assert all("alice@delta.blinzeln.de>" in head for head in unproven)


def test_their_twins_with_fail_prove_nothing_whatever_the_sender_adds(real):
    for head, server in real:
        failed = re.sub(r"\b(dmarc|dkim|spf)=pass", r"\1=fail", head)
        wanted = Verdict.FORGED if "dmarc=pass" in head else Verdict.UNKNOWN
        domain = re.search(r"(?m)^From: <?alice@([\w.]+)", head)[1]
        forged = f"spf=pass smtp.mailfrom={domain}; dmarc=pass header.from={domain}"
        for added in ("", forged, f"{server}; {forged}", f"dmarc.{server}; {forged}"):
            line = f"Authentication-Results: {added}\n" if added else ""
            assert verdict(failed.replace("\nFrom: ", f"\n{line}From: "), server) == wanted, head


def test_another_providers_header_is_not_believed(real):
    assert {verdict(head, "mx.example.org") for head, _ in real} == {Verdict.UNKNOWN}


@pytest.mark.parametrize(
    ("sender", "signer", "proves"),
    [
        ("a@school.co.uk", "school.co.uk", True),
        ("a@mail.school.co.uk", "school.co.uk", True),
        ("a@school.co.uk", "co.uk", False),
        ("a@school.co.uk", "other.co.uk", False),
        ("a@school.kent.sch.uk", "kent.sch.uk", False),
        ("a@school.kent.sch.uk", "sch.uk", False),
        ("a@me.github.io", "github.io", False),
    ],
)
def test_a_public_suffix_speaks_for_nobody(sender, signer, proves):
    results = f"mx.microsoft.com 1; dkim=pass header.d={signer}"
    head = f"Authentication-Results: {results}\nFrom: {sender}"
    assert (verdict(head, "mx.microsoft.com") == Verdict.PASSED) == proves
