"""What stands above and below the writer's own text, in any language."""

import email
import email.policy

from tests.harness import reply_headers, write

OPENINGS_OF_HISTORY = [
    "2030-04-30 10:02 GMT+02:00 Alice <alice@example.org>",
    "30.04.2030, 10:02, alice@example.org",
    "2030年4月30日(火) 10:02 Alice <alice@example.org>",
    "ti 30. huhtik. 2030 klo 10.02 Alice (alice@example.org)",
    "Alice <alice@example.org>, 30 Nis 2030 Sal",
    "Apr 30, 2030, from alice@example.org",
    "٣٠/٠٤/٢٠٣٠ alice@example.org",
    "2030. 4. 30. 오전 10:02, Alice Example\n<alice@example.org>",
    "*-----Original Message-----*",
    "**------ Eredeti üzenet ------**",
    "*________________________________*",
    "==========",
    "───── 原始邮件 ─────",
    "— — — — —",
    "~~~ vorige mail ~~~",
    "* * *",
]
BANNERS = [
    "VAROITUS: Tämä viesti tuli organisaation ulkopuolelta.\n",
    "Bu ileti kurum dışından gönderilmiştir",
    "-----------------\nUWAGA! Wiadomość spoza firmy. Nie klikaj w linki.\n-----------------",
    "________________\n\n注意：このメールは社外から送信されました。\n\n________________\n",
    "==========\nCAUTION: This mail came from an external sender.\n==========",
    "ВНИМАНИЕ! Письмо от внешнего отправителя.\n________________________________",
    "*****\nFigyelem! Külső levél.\nNe nyisson meg ismeretlen mellékletet.\n*****\n",
    "[Προσοχή] Αυτό το μήνυμα προέρχεται εκτός του οργανισμού.\n",
    "⚠ Denne e-posten kommer utenfra ⚠\n",
    "--- Rhybudd ---\nDaeth y neges hon o'r tu allan i'r ysgol.\n---------------",
]
REACTIONS = [
    "[like] Alice Example reacted to your message:",
    "[heart]         Example, Alice hat auf Ihre Nachricht reagiert:",
    "[laugh] Alice a réagi à votre message :",
    "[celebrate] Alice reaccionó a su mensaje:",
    "[sad] Alice отреагировала на ваше сообщение:",
    "[surprised] Alice さんがメッセージにリアクションしました:",
    "[Vind ik leuk] Alice heeft gereageerd op uw bericht:",
    "[0] Alice reacted to your message:",
    "Alice Example reacted to your message:",
    "[like]<https://outlook-1.cdn.office.net/assets/reaction/like.png> Alice reagoi viestiisi:",
]
OUTLOOK = "\n________________________________\nFrom: pbem <pbem@localhost>\nSent: Monday\nTo: A\n\n"


def test_history_is_never_played_or_passed_on(boards):
    for opening in OPENINGS_OF_HISTORY:
        history = f"{opening}\n\na3\n\nold words"
        outcome = boards.reply(history, quoting=False)
        assert (outcome.played, outcome.to("bob")) == ([], []), opening
        outcome = boards.answer(outcome.mails[0], f"b10\n\n{history}", quoting=False)
        assert (outcome.played, outcome.comment) == (["b10"], ""), opening


def test_a_banner_costs_at_most_a_question(boards):
    for banner in BANNERS:
        outcome = boards.after_any_question(boards.reply(f"{banner}\nb10"), f"{banner}\nyes")
        assert outcome.played == ["b10"], banner


def test_a_banner_does_not_stop_a_whole_command(boards):
    for banner in BANNERS:
        boards.start()
        body = f"{banner}\ntrilbert move {boards.number} alice secret1 b10"
        outcome = boards.outcome(boards.club.mail("alice", "my move", body))
        assert (outcome.played, outcome.comment) == (["b10"], ""), banner


def test_an_old_command_under_a_divider_is_not_run(boards):
    boards.reply("Thanks for that\n\n-----\ntrilbert resign 101 alice secret1", quoting=False)
    assert boards.club.board()["status"] == "active"


def test_a_command_with_a_date_and_an_address_is_a_command(club):
    club.mail("dora", "", "signup dora 12.05.1990 dora@example.org")
    club.do("set dora 12.05.1990")


def test_outlooks_reaction_is_known_by_its_body(game):
    mail = game.newest("alice")
    for line in REACTIONS:
        assert game.reply(mail, line + OUTLOOK + mail.text) == [], line
    message = email.message_from_bytes(
        write("alice", f"Re: {mail.subject}", **reply_headers(mail)), policy=email.policy.default
    )
    picture = '<img alt="x" src="https://outlook-1.cdn.office.net/assets/reaction/like.png">'
    row = f"<table><tr><td>{picture}</td><td><b>Alice</b> reagoi viestiisi:</td></tr></table>"
    message.set_content(f"{row}<hr><div>From: pbem@localhost<br>Sent: Monday</div>", "html")
    assert game.receive(message.as_bytes()) == []


def test_any_script_and_width_reads_as_plain(boards):
    cyrillic_a, cyrillic_b, greek_b = "\u0430", "\u0412", "\u0392"
    for text in ("ｂ１０", "b١٠", "b۱۰", "b१०", "b๑๐", "𝐛𝟏𝟎", "ⓑ⑩", "b১০", f"{cyrillic_b}10"):
        assert boards.reply(text).played == ["b10"], text
    assert boards.reply(f"{greek_b}10").played == ["b10"]
    assert boards.reply(f"{cyrillic_a}3").played == ["a3"]
    boards.start()
    number = str(boards.number).translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    boards.club.do(f"trilbert move {number} alice secret1 b١٠")
