"""Many replies on one club: each gets a new board, on which alice is to move against bob."""

import re
from typing import NamedTuple

QUOTE = "\n\nOn 1 May 2030 at 10:02, pbem <pbem@localhost> wrote:\n"


class Outcome(NamedTuple):
    number: int
    mails: list
    played: list

    def to(self, userid):
        return [mail for mail in self.mails if mail.to.startswith(userid)]

    def text_to(self, userid):
        return " ".join(mail.prose for mail in self.to(userid))

    @property
    def comment(self):
        """What bob was shown of alice's text."""
        return "\n".join(re.findall(r"(?m)^  \| (.*)", "".join(m.text for m in self.to("bob"))))

    @property
    def question(self):
        return next((mail for mail in self.mails if mail.subject.endswith("Question")), None)


class Boards:
    def __init__(self, club):
        self.club = club
        club.configure(rate_limits=False, limits={"idle_mails": 10_000})
        club.do("set alice secret1 format text", "set bob secret2 format text")

    def start(self, before="a1 b4", game="trilbert"):
        """Returns alice's newest mail."""
        self.game, self.before = game, len(before.split())
        self.number = self.club.do(f"{game} challenge alice bob")["board"]["number"]
        if before:
            self.club.play(before, self.number, game)
        return [mail for mail in self.club.new_mail() if "alice" in mail.to][-1]

    def reply(self, text, before="a1 b4", game="trilbert", quoting=True):
        return self.answer(self.start(before, game), text, quoting)

    def answer(self, mail, text, quoting=True):
        if quoting:
            text += QUOTE + "\n".join(f"> {line}" for line in mail.text.splitlines())
        return self.outcome(self.club.reply(mail, text))

    def outcome(self, mails):
        moves = self.club.board(self.number, self.game)["moves"]
        return Outcome(self.number, mails, moves[self.before :])

    def after_any_question(self, outcome, yes="yes"):
        return self.answer(outcome.question, yes) if outcome.question else outcome

    def note(self):
        return self.club.do(f"{self.game} note {self.number} alice secret1")["text"]

    def offers(self):
        return self.club.rows("SELECT kind FROM offers WHERE board = ?", self.number)
