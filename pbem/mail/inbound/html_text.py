"""HTML mail as plain lines, with `>` before a quote and `--` above a signature."""

import re
from html.parser import HTMLParser

_MOST_CHARACTERS = 500_000
_LONGEST_TAG = 16_000
_MARKING = ("class", "id", "style", "data-smartmail")
_LINES = {"div", "li", "tr", "table", "ul", "ol", "pre", "blockquote", "dd", "dt", "section"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6"}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "wbr", "col", "base", "area"}
# What the writer cannot see, or has struck out.
_UNSEEN_TAGS = {"script", "style", "title", "s", "strike", "del"}
_UNSEEN = re.compile("display: ?none|line-through")
# Containers that mail programs put round a quote.
_QUOTE = re.compile(
    "yahoo_quoted|protonmail_quote|gmail_attr|moz-forward-container|olk_src_body_section"
    "|zmail_extra"
)
# Outlook's markers, after which all is quoted.
_HISTORY = re.compile("divrplyfwdmsg|appendonsend|stopspelling")
_RULE = "_" * 32
_REACTION = ".office.net/assets/reaction/"  # plain text has such a picture's name in brackets


class _Inside:
    """Whether the parser is in an element, which ends with the matching end tag."""

    def __init__(self) -> None:
        self._tag, self._depth = "", 0

    def __bool__(self) -> bool:
        return self._depth > 0

    def start(self, tag: str, opens: object) -> None:
        if self._depth:
            self._depth += tag == self._tag
        elif opens and tag not in _EMPTY:
            self._tag, self._depth = tag, 1

    def end(self, tag: str) -> None:
        self._depth -= bool(self._depth) and tag == self._tag


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._unseen, self._quote, self._preformatted = _Inside(), _Inside(), _Inside()
        self._tight = False

    def _end_line(self, even_if_empty: bool = False) -> None:
        text = " ".join("".join(self._words).split())
        if text or even_if_empty or "\xa0" in "".join(self._words):
            self.lines.append(f"> {text}" if self._quote else text)
        self._words = []

    def _add_line(self, text: str) -> None:
        self._end_line()
        self._words.append(text)
        self._end_line()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marks = " ".join(v or "" for name, v in attrs if name in _MARKING).lower()
        if tag == "br":
            self._end_line(even_if_empty=True)
        elif tag == "p":
            # Outlook makes each line a paragraph with no margins.
            self._tight = bool(re.search(r"msonormal|msoplaintext|margin(-top)?: ?0", marks))
        elif tag == "td":
            self._words.append(" ")
        elif tag == "img" and _REACTION in (dict(attrs).get("src") or ""):
            self._words.append("[reaction] ")
        self._end_block(tag)
        if tag == "hr" or _HISTORY.search(marks):
            self._add_line(_RULE)
        elif "signature" in marks and not self._unseen:
            self._add_line("--")
        self._preformatted.start(tag, tag == "pre" or "white-space:pre" in marks.replace(" ", ""))
        self._unseen.start(tag, tag in _UNSEEN_TAGS or _UNSEEN.search(marks))
        self._quote.start(tag, tag == "blockquote" or (tag in _LINES and _QUOTE.search(marks)))

    def handle_endtag(self, tag: str) -> None:
        self._end_block(tag)
        for inside in (self._preformatted, self._unseen, self._quote):
            inside.end(tag)

    def _end_block(self, tag: str) -> None:
        if tag in _LINES or tag in _PARAGRAPHS:
            self._end_line()
        if tag in _PARAGRAPHS and not self._tight and self.lines and self.lines[-1]:
            self._end_line(even_if_empty=True)

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        first, *others = data.split("\n") if self._preformatted else [data]
        self._words.append(first)
        for line in others:
            self._end_line(even_if_empty=True)
            self._words.append(line)


def html_to_text(html: str) -> str:
    html = re.sub(r";base64,[A-Za-z0-9+/=\n]+", "", html)
    # Word's <![if ...]> sections, on whose odder forms older parsers raise.
    html = re.sub(r"<!\[[^<>\]]{0,200}\]>", "", html)
    # Older parsers slow down on a very long tag, or raise on a very long number.
    html = re.sub(r"<[^<>]{8000,}>?|&#[0-9]{10,}", "", html).replace("<![", "")
    reader = _Reader()
    # Never close(): on unfinished markup it takes quadratic time. The <br> flushes the text.
    html = html[:_MOST_CHARACTERS] + ("<br>" if len(html) <= _MOST_CHARACTERS else "")
    for start in range(0, len(html), _LONGEST_TAG):
        reader.feed(html[start : start + _LONGEST_TAG])
        # The parser needs a hundred times a tag's length in memory, so an endless one ends it.
        if len(reader.rawdata) > _LONGEST_TAG and re.match("</?[A-Za-z]", reader.rawdata):
            break
    return "\n".join(reader.lines)
