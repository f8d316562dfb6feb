"""How the cost of handling a mail grows with its size."""

import tempfile
import time
from functools import partial
from itertools import pairwise

from awkward_mail import MAILS

from pbem.api import run
from pbem.club.home import Home
from pbem.club.reply_tokens import Purpose, ReplyToken, sign
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import receive
from pbem.settings import Limits

SIZES = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
REPEATS = 3


def cost(home, raw):
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        receive(home, raw, Envelope())
        times.append(time.process_time() - began)
    return min(times)


def _reply(unit, kind=b"plain"):
    def make(token, size):
        head = b"From: alice@example.org\r\nTo: pbem+%s@localhost\r\nContent-Type: text/%s\r\n\r\n"
        return head % (token.encode(), kind) + unit * (size // len(unit))

    return make


# These are read against the board, and against the mail that they answer.
REPLIES = {
    "a reply of moves": _reply(b"maybe a7 or b1?\r\n"),
    "a reply of plans": _reply(b"if a7 then b1\r\n"),
    "a reply of our words": _reply(b"Summary of Trilbert Board 101 It is alice's turn. "),
    "a reply of talk": _reply(b"I think that this is a fine day for it.\r\n"),
    "a reply in HTML": _reply(b"<p>a7 <s>b1</s></p>", b"html"),
}


def main():
    with tempfile.TemporaryDirectory() as folder, Home(folder) as home:
        home.settings = home.settings._replace(rate_limits=False, limits=Limits(idle_mails=10**6))
        run(
            "multiple",
            home=folder,
            body="signup alice secret1 alice@example.org\n"
            "signup bob secret2\ntrilbert challenge alice bob",
        )
        print(
            f"{'CPU milliseconds for':22}"
            + "".join(f"{size:>11,}" for size in SIZES)
            + "  worst step"
        )
        token = sign(home.store, ReplyToken(Purpose.BOARD, "1", 101))
        replies = {name: partial(make, token) for name, make in REPLIES.items()}
        for name, make in (MAILS | replies).items():
            costs = [cost(home, make(size)) for size in SIZES]
            worst = max(later / earlier for earlier, later in pairwise(costs))
            print(
                f"{name:22}" + "".join(f"{1000 * c:11.1f}" for c in costs) + f"{worst:12.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
