"""What may be private is known by its shape, and is held back."""

WITH_MOVES = [
    "Conditional: a3 b5",
    "premove b5",
    "wenn a3, dann b5",
    "если a3, то b5",
    "si tu joues a3 je réponds b5",
    "a3→b5",
    "jos a3 niin b5",
    "a3ならb5にする",
    "αν a3/a4 τότε b5",
    "ha a3, akkor B5-re lépek",
    "potem ｂ５",
    "بعد ذلك b٥",
    "next time b 5",
]
WITH_LABELS = [
    ("(private) aim for the loop", "aim for"),
    ("Notiz: links Schleife vorbereiten", "Schleife"),
    ("メモ：左側でループを狙う", "左側"),
    ("Pour moi : attaquer à gauche", "gauche"),
    ("[gizli] soldan git", "soldan"),
    ("【备忘】先占左边", "左边"),
    ("Заметка для себя:\nидти налево", "налево"),
    ("*Muistiinpano:* vasen reuna", "vasen"),
    ("Against bob: crowd the corner", "corner"),
    ("Bien jugado. Nota mental: cerrar arriba", "arriba"),
    ("PS: privé: bloquer le haut", "bloquer"),
    ("תזכורת: ללכת שמאלה", "שמאלה"),
    ("(this one is only for my own eyes) squeeze him", "squeeze"),
    ("[nur für mich und sonst für niemanden bestimmt, wirklich]\nlinks angreifen", "links"),
    ("Bien joué. (à ne surtout pas montrer à Bob) viser le haut", "viser"),
    (
        "（これは自分だけのためのメモなので相手には絶対に見せないでください、お願いします、本当に）左を狙う",
        "左",
    ),
    ("Plan:\n\nsqueeze him on the left", "squeeze"),
]
TALK = [
    "PS: see you on Sunday",
    "Bob: that was sneaky",
    "P.S.: Grüße an Anna",
    "Hola Bob:\nqué tal la semana",
    "Your b4 was a surprise",
    "b10 took me an hour",
    "See you at 10:30 on the 3rd",
    "Nice one :) and well spotted :D",
    "It is all at https://example.net/trip",
    "Good game: I enjoyed that",
    "Sorry for the delay: work was mad",
    "Nice move! (well played)",
    "Übrigens: schöne Ferien",
    "Merci beaucoup : à demain",
    "Поздравляю: отличная партия",
    "Tough one. (I had to think about it all week)",
    "<3 from all of us :)",
    "Bonne journée (enfin du soleil) et à bientôt",
]


def test_talk_with_a_move_in_it_is_held(boards):
    for line in WITH_MOVES:
        outcome = boards.reply(f"b10\nLovely day\n{line}")
        assert (outcome.played, outcome.comment) == (["b10"], "Lovely day"), line
        assert line in outcome.text_to("alice").partition("Players:")[0], line
        assert line in boards.note()


def test_a_line_with_a_label_is_held(boards):
    for line, secret in WITH_LABELS:
        outcome = boards.reply(f"b10\n{line}")
        assert (outcome.played, secret in outcome.text_to("bob")) == (["b10"], False), line
        assert secret in outcome.text_to("alice").partition("Players:")[0], line
        assert secret in boards.note()


def test_a_secret_on_the_line_of_the_move_is_held_after_any_question(boards):
    for text in (
        "b10 note: go left",
        "b10 Notiz: go left",
        "b10 (privado) go left",
        "b10? memo: go left",
        "b10, промеж нас: go left",
        "Maybe b10. [self] go left",
        "I think that I will go with b10 today, reminder: go left",
        "b10 メモ：go left",
        "Not a3, go left. I mean b10",
        "b10 - plan: go left",
    ):
        outcome = boards.after_any_question(boards.reply(text))
        assert (outcome.played, "left" in outcome.text_to("bob")) == (["b10"], False), text
        assert "go left" in boards.note(), text


def test_plain_talk_is_passed_on(boards):
    for line in TALK:
        assert boards.reply(f"b10\n{line}").comment == line


def test_send_passes_on_what_was_held_once_and_takes_it_out_of_the_note(boards):
    mail = boards.start()
    boards.club.do("trilbert note 101 alice secret1 my own words")
    [copy] = boards.answer(mail, "b10\nQuestion: are you well?").to("alice")
    assert "my own words" in boards.note()
    boards.club.play("a1")
    assert boards.answer(copy, "send").comment == "Question: are you well?"
    assert ("my own words" in boards.note(), "well" in boards.note()) == (True, False)
    assert not boards.answer(copy, "send").to("bob")


def test_send_passes_on_only_what_the_mail_answered_had_shown(boards):
    [copy] = boards.reply("b10\nJoke: knock knock").to("alice")
    [later] = boards.answer(copy, "Secret: go left").mails
    assert "go left" in later.prose
    assert not boards.answer(copy, "send").to("bob")


def test_the_same_holds_at_the_other_doors(game):
    result = game.shell("trilbert move 101 alice secret1 a1", "Hello\nwenn a3, dann b5")
    assert "wenn a3, dann b5" in result["text"]
    assert "b5" not in game.newest("bob").text.partition("says:")[2]
    game.do("trilbert send 101 alice secret1")
    assert "| wenn a3, dann b5" in game.newest("bob").text


def test_chat_vouches_for_its_first_line_only(boards):
    assert boards.reply("chat b5 is a trap\nNotiz: links").comment == "b5 is a trap"


def test_nothing_is_held_once_the_game_is_over(game):
    game.play("a7 a8 b7")
    mails = game.reply(game.newest("bob"), "Lesson: b3 was better")
    assert "| Lesson: b3 was better" in mails[0].text
