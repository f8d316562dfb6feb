"""What only the pages about mail may speak of."""

import html
import re

from pbem.commands import TABLE
from pbem.games import game_names
from pbem.settings import Settings

_VERBS = "|".join({form.name.split()[0] for form in TABLE.forms} - {"play"})
_SETTINGS = "|".join(name for name in Settings._fields + Settings().limits._fields if "_" in name)
_OF_MAIL = re.compile(
    rf"""(?<![\w-])--?[a-z][a-z_]+ | \b(limits|listen|imap|smtp|dkim)\.\w+ | \b({_SETTINGS})\b
    | \b({"|".join(game_names())})\ ({_VERBS})\b | \bpbem\ (admin|serve|{_VERBS})\b
    | \b(USERID|PASSWORD|Subject|[Cc]ommands?|shell)\b | \b([Ss]end|[Rr]eply|write\ just):
    | \b[Rr]eply\ (with|yes|{_VERBS})\b | (?<![\w@/])[OX](?![\w/]) | \([o#A-H]\)
    | \[\[ | \]\] | @[a-z]{{3}}""",
    re.VERBOSE,
)
# The board as mail draws it, the links to the pages about mail, and addresses.
_SET_ASIDE = re.compile(
    r"""<details\ id="letters">.*?</details> | [\w.]+@[\w.]+
    | <a\ href="/help/(mail|commands|tutorial|pbmserv)">.*?</a>""",
    re.VERBOSE | re.DOTALL,
)


def talk_of_mail(page):
    """Each such word in a page's text, labels and placeholders, with a little round it."""
    page = _SET_ASIDE.sub("", page)
    spoken = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', page)
    text = " ".join(html.unescape(" | ".join([re.sub("<[^>]*>", " ", page), *spoken])).split())
    return [text[max(m.start() - 30, 0) : m.end() + 30] for m in _OF_MAIL.finditer(text)]
