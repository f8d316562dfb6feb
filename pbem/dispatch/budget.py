"""What the lines of one request share, so that many lines buy no more than one."""

import secrets
import sys
import time

from pbem.club.context import Club
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.rates import limits_apply
from pbem.dispatch.reply import Reply
from pbem.drawing import Figure, Prose, Verbatim
from pbem.errors import Code, Refusal


class Budget:
    def __init__(self, club: Club, is_one_reply: bool = True) -> None:
        self._limits = limits = club.settings.limits
        self._is_on = limits_apply(club.settings, club.actor)
        self._is_one_reply = is_one_reply or not club.sender
        self._setting = "boards_per_reply" if self._is_one_reply else "mails_per_mail"
        self._kilobytes = 0
        self._listed: list[str] = []
        self.boards: int = getattr(limits, self._setting) if self._is_on else sys.maxsize
        self._began = time.monotonic()
        self.name = secrets.token_hex(8)  # its queued searches share their seconds by this

    @property
    def seconds_left(self) -> int:
        spent = int(time.monotonic() - self._began) if self._is_on else 0
        return self._limits.search_seconds - spent

    def check_look_up(self) -> None:
        if self.seconds_left < 1:
            raise Refusal(
                Code.LIMIT,
                "The request has taken long enough (limits.search_seconds), so this was not run."
                " Send it again by itself.",
            )
        if self._is_on and self._kilobytes >= self._limits.kilobytes_per_reply:
            raise Refusal(
                Code.LIMIT,
                "The answers are long enough for one request (limits.kilobytes_per_reply), so this"
                " was not run. Send it again by itself.",
            )

    def spend(self, reply: Reply) -> Reply:
        """The reply, with what is past the budget put in a list."""
        if not self._is_on or reply.mailed:
            return reply
        self._kilobytes += reply.kilobytes
        if self._is_one_reply:
            drawn = sum(isinstance(block, Figure) for block in reply.blocks)
            self.boards = max(0, self.boards - drawn)
            rest = [self._list(list(reply.unshown))] if reply.unshown else []
            return reply._replace(letters=[*reply.letters, *rest])
        kept, surplus = reply.letters[: self.boards], reply.letters[self.boards :]
        self.boards -= len(kept)
        why = f": {reply.error}" if reply.error else ""
        self._listed += [*(letter.subject + why for letter in surplus), *reply.unshown]
        return reply._replace(letters=kept)

    def last_letter(self) -> Letter | None:
        return self._list(self._listed) if self._listed else None

    def _list(self, rows: list[str]) -> Letter:
        return server_letter(
            "the rest of your answers",
            Prose(
                f"One request gets at most {getattr(self._limits, self._setting)} answers in full"
                f" (limits.{self._setting}). These are the others. To see one, ask for it again."
            ),
            Verbatim("\n".join(f"  {row}" for row in dict.fromkeys(rows))),
        )
