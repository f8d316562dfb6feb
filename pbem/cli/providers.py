"""What `pbem init` knows of the common mail providers. docs/providers.md says how well."""

from typing import NamedTuple


class Provider(NamedTuple):
    name: str
    domains: str
    imap: str
    relay: str
    login: str  # what the operator must do to get in
    sent_per_day: int  # where the provider gives no figure, a cautious one
    authentication_server: str  # as its Authentication-Results name it
    plus_addresses: bool = False  # replies work without them, so off is right when in doubt
    imap_user_is_name: bool = False  # the part before the @
    needs_oauth: bool = False


_APP_PASSWORD = "Make an app password, and put it in both sections."
_PASSWORD = "Put the password in both sections; with two-factor login, an app password."
_GMX_LOGIN = f"Allow IMAP in GMX's settings. {_PASSWORD}"

PROVIDERS = [
    Provider(
        "Gmail",
        "gmail.com googlemail.com",
        "imap.gmail.com:993",
        "smtp.gmail.com:587",
        f"Turn on 2-Step Verification. {_APP_PASSWORD}",
        plus_addresses=True,
        sent_per_day=500,
        authentication_server="mx.google.com",
    ),
    Provider(
        "Outlook.com",
        "outlook.com outlook.de hotmail.com hotmail.fr hotmail.co.uk live.com live.co.uk msn.com",
        "outlook.office365.com:993",
        "smtp-mail.outlook.com:587",
        "It takes no passwords: allow IMAP in its settings, and set token_command in both"
        " sections as docs/providers.md says under OAuth.",
        sent_per_day=300,
        authentication_server="mx.microsoft.com",
        needs_oauth=True,
    ),
    Provider(
        "Fastmail",
        "fastmail.com fastmail.fm",
        "imap.fastmail.com:993",
        "smtp.fastmail.com:465",
        _APP_PASSWORD,
        sent_per_day=2000,
        authentication_server="messagingengine.com",
        plus_addresses=True,
    ),
    Provider(
        "iCloud",
        "icloud.com me.com mac.com",
        "imap.mail.me.com:993",
        "smtp.mail.me.com:587",
        _APP_PASSWORD,
        sent_per_day=1000,
        authentication_server="icloud.com",
        imap_user_is_name=True,
    ),
    Provider(
        "Yahoo",
        "yahoo.com yahoo.de yahoo.fr yahoo.co.uk ymail.com rocketmail.com",
        "imap.mail.yahoo.com:993",
        "smtp.mail.yahoo.com:465",
        _APP_PASSWORD,
        sent_per_day=500,
        authentication_server="yahoo.com",
    ),
    Provider(
        "GMX",
        "gmx.net gmx.de gmx.at gmx.ch",
        "imap.gmx.net:993",
        "mail.gmx.net:587",
        _GMX_LOGIN,
        sent_per_day=200,
        authentication_server="gmx.net",
    ),
    Provider(
        "GMX",
        "gmx.com gmx.us gmx.co.uk gmx.fr",
        "imap.gmx.com:993",
        "mail.gmx.com:587",
        _GMX_LOGIN,
        sent_per_day=200,
        authentication_server="gmx.net",
    ),
    Provider(
        "mailbox.org",
        "mailbox.org",
        "imap.mailbox.org:993",
        "smtp.mailbox.org:465",
        _PASSWORD,
        sent_per_day=1000,
        authentication_server="incoming_mbo",
    ),
]


def provider_of(address: str) -> Provider | None:
    domain = address.rpartition("@")[2].lower()
    return next((p for p in PROVIDERS if domain in p.domains.split()), None)
