"""The lines that introduce a quote: attributions, header blocks and rules, in any language."""

import re

from pbem.commands import TABLE
from pbem.language.parser import ParseError, parse

_LONGEST_LINE = 300
_MOST_LINES = 8  # of one introduction

_FROM = (
    "from|von|de|da|van|fra|från|frá|od|от|від|lähettäjä|feladó|kimden|từ|dari|από|מאת|من|发件人"
    "|寄件者|差出人|보낸 사람|de la|saatja|nuo|no"
)
_HEADER = re.compile(r"\*?([^\W\d_][^:：*@<>]{0,24}?)\s?\*?[:：]\*?(\s|$|(?<=：))")
_ADDRESS = re.compile(r"<\s?[^\s<>@]{1,64}@|\[mailto:|<$")
_DATE = re.compile(r"\d:\d\d|\d[./-]\d\d?[./-]\d|\b\d\d?\.? \w{3,12}\.?,? (de )?(19|20)\d\d|\d年")
_OPENER = re.compile(r"(on|le|am|op|il|el|em|den|dnia|dne|på|w dniu) .*\d", re.IGNORECASE)
_WROTE = re.compile(
    r"wrote|writes|schrieb|écrit|scritto|escribió|escreveu|schreef|geschreven|skrev|kirjoitti"
    r"|napisał|pisze|napsal|írta|yazdı|написа|пише|写道|寫道|작성|^quoting",
    re.IGNORECASE,
)
_OURS = re.compile(r"\bpbem\b|\S@\w", re.IGNORECASE)
_FORWARD = re.compile(
    r"""(begin|anfang\ der|début\ du|inicio\ del|inizio)
        \ .{0,30}(message|nachricht|mensaje|messaggio).{0,20}:$
    | .*summary\ of\ \w+\ board\ \d+
    """,
    re.IGNORECASE | re.VERBOSE,
)
_STROKE = r"[-_=~–—―─━═]"
# A rule, or a title between two rules. Plain text shows bold type with stars.
_DIVIDER = re.compile(
    rf"""(?:(?:{_STROKE}|[*#•·+])\ ?){{3,}}$
    | \**\ ?{_STROKE}{{2,}}\ ?\**[^\W\d_](?:(?!{_STROKE}).){{2,60}}{_STROKE}{{2,}}\ ?\**$
    | (?P<mark>[*#+•]){{4,}}\ ?[^\W\d_].{{2,60}}?(?P=mark){{3}}$
    | \**\ ?{_STROKE}{{4,}}\ ?\**[^\W\d_].{{3,200}}?{_STROKE}{{4}}
    """,
    re.VERBOSE,
)
_ANY_ADDRESS = re.compile(r"[\w.+-]{1,64}@[^\W\d][\w.-]*")
_YEAR = re.compile(r"\b(19|20)\d\d(?!\d)")
_DAY = re.compile(r"(?<![a-z\d=#])\d\d?(?:st|nd|rd|th|er)?(?![a-z\d])", re.IGNORECASE)


def tidy(line: str) -> str:
    return " ".join(line[:_LONGEST_LINE].split())


def is_divider(line: str) -> bool:
    return bool(_DIVIDER.match(tidy(line)))


def opens_quote(lines: list[str], index: int) -> bool:
    """Whether an unmarked quote starts here, as it does with a block of headers."""
    return bool(_FORWARD.match(tidy(lines[index]))) or _opens_header_block(lines, index)


def dated_length(lines: list[str], text_follows: bool) -> int:
    """How many of the last lines give a date and an address, as an attribution does anywhere.

    Dates have too many forms to list, so above more text any number that could be a day is one.
    """
    last = _last_paragraph(lines)[-2:]
    if not (last and _ANY_ADDRESS.search(last[-1])) or _is_command(last[-1]):
        return 0
    is_wrapped = not re.search(r"\w", _ANY_ADDRESS.sub("", last[-1]))
    dated = last if is_wrapped else last[-1:]
    text = _ANY_ADDRESS.sub("", " ".join(dated))
    is_dated = _DATE.search(text) or _YEAR.search(text) or (text_follows and _DAY.search(text))
    return len(dated) if is_dated and not _is_command(dated[0]) else 0


def _is_command(line: str) -> bool:
    """A password may look like a date."""
    try:
        parse(line.split(), TABLE)
    except ParseError as error:
        return bool(error.partial and (error.partial.password or error.partial.new_password))
    return True


def _opens_header_block(lines: list[str], index: int) -> bool:
    """`From: ... Sent: ... To: ...`, in any language."""
    if not _HEADER.match(tidy(lines[index])):
        return False
    block = [tidy(line) for line in lines[index : index + 8] if line]
    labels = [match[1].lower() for match in map(_HEADER.match, block) if match]
    if re.fullmatch(_FROM, labels[0]) and labels[0] != "no":
        return len(labels) > 1 or "@" in block[0]
    has_facts = any("@" in line or _DATE.search(line) for line in block[:4])
    return len(labels) > 2 and has_facts and bool(_HEADER.match(block[1]))


def _last_paragraph(lines: list[str]) -> list[str]:
    last = [tidy(line) for line in lines[-_MOST_LINES:]]
    return last[len(last) - last[::-1].index("") :] if "" in last else last


def _signs(text: str) -> int:
    """Of an attribution. The first two need no word of any language."""
    found = (_OURS.search(text), _DATE.search(text), _WROTE.search(text), _OPENER.match(text))
    return sum(map(bool, found))


def attribution_length(lines: list[str], quote_follows: bool) -> int:
    """How many of the last lines say who wrote a quote. Programs wrap that over several."""
    last = _last_paragraph(lines)
    if not last:
        return 0
    has_colon, length = last[-1].endswith((":", "：")), 1
    while length < len(last) and not _OPENER.match(last[-length]):
        above, so_far = last[-length - 1], " ".join(last[-length:])
        # A date or an address further up belongs to it, unless it is whole without them.
        higher = [] if _signs(so_far) > 1 else last[-length - 3 : -length - 1]
        if not any(map(_is_part, [above, *higher])):
            break
        length += 1
    whole = " ".join(last[-length:])
    if quote_follows:
        is_so = bool(has_colon or _OURS.search(whole) or _signs(whole) > 1)
    else:
        is_so = (
            _signs(whole) > 1 if has_colon else bool(_ADDRESS.search(whole)) and _signs(whole) > 2
        )
    return length if is_so else 0


def _is_part(line: str) -> bool:
    return bool(_OPENER.match(line) or _ADDRESS.search(line) or _DATE.search(line))


def has_date(line: str) -> bool:
    return bool(_DATE.search(tidy(line)))
