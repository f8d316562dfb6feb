"""A clear move is played at once, and all else is asked about."""

SENTENCES = [
    "Sorry, was travelling all week. b10",
    "b10. Schönes Wochenende!",
    "Che partita! b10!",
    "Dzięki za cierpliwość. 3. b10",
    "遅くなりました。b10。",
    "Anteeksi viive. B10. Hyvää viikonloppua.",
    "Извини за задержку! b10",
    "Sorry for the delay\nb10",
    "Hej! b10. Vi ses.",
    "That b4 hurt. b10.",
]
FRAMES = [
    "Here's my move: b10",
    "Je joue b10, bonne soirée",
    "Ich spiele b10 - viel Glück",
    "Hola Bob, juego b10",
    "La mia mossa è b10.",
    "Minha jogada: b10",
    "Ik speel b10, groetjes",
    "Moj ruch to b10",
    "Мой ход — b10",
    "Мій хід: b10",
    "Mutarea mea este b10",
    "b10 oynuyorum",
    "Mein Zug:\nb10",
]
UNCLEAR = [
    "Je joue b10 ?",
    "Ich spiele b10 oder a3",
    "Si tu attaques, je joue b10",
    "No juego b10",
    "Something quiet, e.g. b10",
    "I play b10, unless you mind",
    "Was hältst du davon? b10",
    "Gioco b10 domani",
    "Nie wiem. b10. Albo a3.",
    "Wow. b4!",
    "Too late. b99.",
    "b10\nnie, jednak a3",
    "b10\nой, нет, лучше a3",
]
YES = ["Ja, bitte", "oui", "Sí", "sì, grazie", "Sim", "tak", "Да", "так", "da", "Evet", "jazeker"]
NO = ["Nein danke", "non merci", "No", "não", "nee", "nie", "Нет", "ні", "nu", "Hayır"]


def test_a_clear_move_is_played_at_once(boards):
    for text in (*SENTENCES, *FRAMES):
        assert boards.reply(text).played == ["b10"], text


def test_the_rest_of_its_line_is_the_comment(boards):
    assert boards.reply(SENTENCES[0]).comment == "Sorry, was travelling all week."
    assert boards.reply(FRAMES[1]).comment == "bonne soirée"


def test_anything_else_is_asked_about(boards):
    mail = boards.start()
    for text in UNCLEAR:
        outcome = boards.answer(mail, text)
        assert (outcome.played, outcome.mails) == ([], [outcome.question]), text


def test_yes_and_no_in_a_dozen_languages(boards):
    for yes in YES:
        assert boards.after_any_question(boards.reply("b10?"), yes).played == ["b10"], yes
    mail = boards.start()
    for no in NO:
        [answer] = boards.after_any_question(boards.answer(mail, "b10?"), no).mails
        assert "your text has not been passed on" in answer.prose, no
