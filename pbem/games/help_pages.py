"""A help page has two readers: one types commands, and the other taps on a web page."""

import re

_EITHER = re.compile(r"\[\[(.*?)\|(.*?)\]\]", re.DOTALL)  # the words for typing, then for tapping


def help_paragraphs(page: str, for_typing: bool = True) -> list[str]:
    """Those for one reader, without their marks. docs/adding-a-game.md lists the marks."""
    kept = []
    for paragraph in _EITHER.sub(r"\1" if for_typing else r"\2", page).strip("\n").split("\n\n"):
        mark, _, rest = paragraph.partition("\n")
        if mark in ("@typing", "@tapping"):
            if (mark == "@typing") == for_typing:
                kept.append(rest)
        elif mark == "@figure":
            kept.append(rest)
        elif paragraph.startswith(" "):  # commands
            if for_typing:
                kept.append(paragraph)
        elif not paragraph.startswith("@cover"):
            kept.append(paragraph.strip())
    return kept


def help_cover(page: str) -> list[str]:
    """The options and moves of the position that stands for a game, or of its fullest diagram."""
    for mark in ("@cover", "@diagram"):
        found = [each.split()[1:] for each in page.split("\n\n") if each.startswith(mark)]
        if found:
            return max(found, key=lambda words: len("".join(words)))
    return []
