"""Whether a move stands by itself is told by shape, and so alike in every language."""

CARRIED_ON = [
    "would be a mistake",
    "loses at once",
    "wäre ein Fehler",
    "serait une erreur",
    "sería un error",
    "olisi virhe",
    "hiba lenne",
    "был бы ошибкой",
    "θα ήταν λάθος",
    "は悪手です",
    "是个错误",
    "سيكون خطأ",
    "... is what you expect",
]
TALK = [
    "Would you like another game after this?",
    "Olipa vaikea siirto",
    "good luck",
    "your turn",
    "how was the trip?",
    "viel Glück",
    "bonne chance, bob",
    "удачи!",
    "よろしくお願いします",
    "alice",
    "Terveisin, Alice",
    "Bob, that was sneaky",
    "Wow, what a week",
    "Onnea!",
    ":)",
]
LED_UP_TO = [
    "What if I play",
    "Was hältst du von",
    "Danke, aber nicht",
    "J'ai failli jouer",
    "Melkein pelasin",
    "Sorry I never saw",
    "Я боялся хода",
    "もし私が",
]
CLOSED = ["Nice move", "Guter Zug, Bob", "Olipa viikko.", "Hyvä siirto :)", "Désolé pour le retard"]
CORRECTIONS = [
    "Oops, a3",
    "Hups, tarkoitin a3",
    "Nem, inkább a3",
    "Όχι, εννοούσα a3",
    "いや、a3です",
    "不对，a3",
    "Ei b10 vaan a3",
    "Δεν είναι b10 αλλά a3",
    "Không phải b10 mà là a3",
    "Korjaus: b10 → a3",
    "❌",
    "Várj, mégsem! Még gondolkodom.",
    "Odota, en sittenkään. Mietin vielä.",
    "Hold on, I need to look again",
    "Oops, that loses. Let me sleep on it.",
    "Počkej, to neplatí",
    "待って、やっぱりやめます",
    "hups, b2 ei käy, siis b9",
    "Note the typo above, it should be b9",
    "Nein, warte",
    "No wait",
    "Ich gebe auf",
    "would be worse than a3",
    "wäre schlechter als a3",
]


def test_a_move_that_is_only_part_of_a_sentence_is_asked_about(boards):
    mail = boards.start()
    texts = [f"b10\n{rest}" for rest in (*CARRIED_ON, *CORRECTIONS)]
    texts += [f"{start}{gap}b10" for start in LED_UP_TO for gap in ("\n", "\n\n")]
    for text in (*texts, "b10. Vänta, jag ångrar mig."):
        outcome = boards.answer(mail, text, quoting=False)
        assert (outcome.played, outcome.mails) == ([], [outcome.question]), text


OTHER_MOVES = [
    "EDIT: a3",
    "Korjaus: a3",
    "Oprava: radši a3",
    "Tegelikult tahan ma hoopis a3 mängida",
    "Egentligen menade jag a3",
    "Inkább a3 legyen",
    "Καλύτερα a3 τελικά",
    "Nafikiri a3 ni bora",
    "Đổi thành a3 nhé",
    "Ganti jadi a3 saja",
    "Scrap it and put me down for a3",
    "Vervolgens a3",
]


def test_one_other_move_in_unknown_words_costs_a_question_and_stays_private(boards):
    for line in OTHER_MOVES:
        asked = boards.reply(f"b10\n{line}")
        assert (asked.played, asked.mails) == ([], [asked.question]), line
        outcome = boards.answer(asked.question, "yes")
        assert (outcome.played, outcome.comment) == (["b10"], ""), line
        assert line in boards.note()
    asked = boards.reply(f"b10\n{OTHER_MOVES[0]}")
    assert boards.answer(asked.question, "a3").played == ["a3"]


def test_a_move_beside_ordinary_talk_is_played_at_once(boards):
    texts = [*(f"b10\n{talk}" for talk in TALK), *(f"{talk}\n\nb10" for talk in CLOSED)]
    texts += ["Xin lỗi, tuần này bận quá. b10", "Anteeksi, olin matkoilla.\nb10"]
    for text in (*texts, "b10.\nolipa vaikea", "b10\n\n今日は暑いですね"):
        assert boards.reply(text, quoting=False).played == ["b10"], text


def test_a_move_under_a_note_is_played_or_asked_about(boards):
    for text, is_at_once in [
        ("note watch the left\n\nb10", True),
        ("Note: links aufpassen, left.\nb10\nqueue a2\nmore of the left", True),
        ("note: the left side\nb10", False),
        ("note: on the left he has\n\nb10\nas an answer", False),
    ]:
        first = boards.reply(text)
        last = boards.after_any_question(first)
        assert (bool(first.played), last.played) == (is_at_once, ["b10"]), text
        assert ("left" in last.text_to("bob"), "left" in boards.note()) == (False, True), text
        assert ("a2 is queued" in last.text_to("alice")) == ("queue" in text), text


def test_moves_inside_a_note_stay_there(boards):
    for text in ("note:\nb10", "note: candidates\n\nb10\na3", "note: ideas.\nif a3 then b5"):
        outcome = boards.reply(text)
        assert (outcome.played, outcome.question, outcome.to("bob")) == ([], None, []), text
        assert text.split()[-1] in boards.note()


def test_only_a_glad_picture_beside_a_move_lets_it_be_played_at_once(boards):
    for picture in ("❌", "🚫", "🤔", "👎", "🙅", "❓", "🛑", "😱", "⚠️", ":("):
        outcome = boards.reply(f"b10 {picture}")
        assert outcome.question, picture
        assert not outcome.played
    for picture in ("🙂", "👍🏽", "☺️", ":-)", "😀🍀"):
        assert boards.reply(f"b10 {picture}").played == ["b10"], picture


def test_guillemets_set_off_a_label_as_brackets_do(boards):
    outcome = boards.reply("b10\n«privé» viser la boucle")
    assert (outcome.played, outcome.comment) == (["b10"], "")
    assert "viser la boucle" in boards.note()
    assert boards.reply("b10\nTu as lu «Candide» ?").comment == "Tu as lu «Candide» ?"
