"""A reply is played, asked about, or passed on as chat."""

import pytest

QUESTION = "Trilbert Board 101 Question"


def moves(club):
    return club.board()["moves"]


def ask(club, body):
    [question] = club.reply(club.newest("alice"), body)
    assert (question.to, question.subject) == ("alice@example.org", QUESTION)
    return question


@pytest.mark.parametrize(
    "body",
    [
        "I'll try b4",
        "My move is b4.",
        "B 4",
        "1. b4",
        "move b4",
        "trilbert move 101 b4",
        "b4 :)",
        "Hi Bob,\nb4",
        "My move:\nb4",
        "I’ll play b4. Good luck!",
        "b4\nI expect a7",
    ],
)
def test_a_plain_move_is_played(game, body):
    game.reply(game.newest("alice"), body)
    assert moves(game) == ["b4"]


@pytest.mark.parametrize(
    "body",
    [
        "b4 - nice one!",
        "Is b4 good?",
        "I think\nb4\nis good",
        "7. b4",
        "What if I play\n\nb4",
        "b4?",
    ],
)
@pytest.mark.parametrize("yes", ["yes", "Yes please", "ok", "Hi,\n\nYep, thanks!", "Yes, b4", "b4"])
def test_a_mention_is_asked_about_and_a_yes_plays_it_with_the_comment(game, body, yes):
    question = ask(game, body)
    assert moves(game) == []
    assert "as it would be" in question.prose
    _, to_bob = game.reply(question, yes)
    assert moves(game) == ["b4"]
    assert f"  | {body.splitlines()[0]}" in to_bob.text
    assert "ye" not in to_bob.text.partition("says:")[2].lower()


def test_send_passes_the_text_on_and_no_forgets_it(game):
    [answer] = game.reply(ask(game, "Is b4 legal?"), "No thanks")
    assert "not been passed on" in answer.prose
    to_alice, to_bob = game.reply(ask(game, "Is a7 legal?"), "Send")
    assert ("| Is a7 legal?" in to_bob.text, "b4" in to_bob.text) == (True, False)
    assert to_alice.text.startswith("No move was made")
    assert moves(game) == []


def test_another_move_is_played_without_the_earlier_text(game):
    _, to_bob = game.reply(ask(game, "Is b4 legal?"), "a7\nThen this")
    assert moves(game) == ["a7"]
    assert ("Then this" in to_bob.text, "b4" in to_bob.text) == (True, False)


@pytest.mark.parametrize("body", ["a7\n\nor\n\na8", "a7\na8", "resign\n\na7", "a7 or a8?"])
def test_several_moves_are_listed_and_a_yes_plays_none(game, body):
    question = ask(game, body)
    assert "two different moves" in question.prose
    [again] = game.reply(question, "yes")
    assert (moves(game), game.board()["status"]) == ([], "active")
    _, to_bob = game.reply(again, "a7")
    assert (moves(game), "says" in to_bob.text) == (["a7"], False)


@pytest.mark.parametrize("body", ["a7\nNo wait, b4", "a7\n\nOops, I meant b4", "Not a7. b4."])
def test_second_thoughts_are_asked_about(game, body):
    question = ask(game, body)
    assert "Did you mean to play b4? Your text also mentions a7." in question.prose


@pytest.mark.parametrize("answer", ["yes, but a7 is better", "no, a7", "yes?", "Yesterday"])
def test_what_is_not_a_plain_yes_plays_nothing(game, answer):
    game.reply(ask(game, "Is b4 legal?"), answer)
    assert moves(game) == []


@pytest.mark.parametrize("answer", ["Ndiyo", "አዎ", "हाँ, बिल्कुल", "Vâng, đúng nước đó", "Hapana"])
def test_an_answer_that_we_do_not_know_is_asked_about_and_not_passed_on(game, answer):
    [again] = game.reply(ask(game, "Is b4 legal?"), answer)
    assert (again.to, again.subject, moves(game)) == ("alice@example.org", QUESTION, [])
    assert "has not been passed on" in again.prose
    _, to_bob = game.reply(again, "yes")
    assert moves(game) == ["b4"]
    assert ("Is b4 legal?" in to_bob.text, answer in to_bob.text) == (True, False)


def test_chat_goes_past_a_question(game):
    [again] = game.reply(ask(game, "Is b4 legal?"), "Lovely weather")
    _, to_bob = game.reply(again, "chat Lovely weather")
    assert ("| Lovely weather" in to_bob.text, moves(game)) == (True, [])


def test_a_question_promises_a_comment_only_if_there_is_one(game):
    assert "it goes with the move" in ask(game, "Is b4 legal?").prose
    [question] = game.reply(game.newest("alice"), "b4", subject="Out of office")
    assert (question.subject, "goes with the move" in question.prose) == (QUESTION, False)


def test_a_stale_answer_plays_nothing(game):
    first, second = ask(game, "b4?"), ask(game, "a7?")
    assert "out of date" in game.reply(first, "yes")[0].prose
    game.play("a1 a1")
    assert "out of date" in game.reply(second, "yes")[0].prose
    assert moves(game) == ["a1", "a1"]


def test_a_mention_in_a_stale_reply_is_neither_played_nor_shown(game):
    old = game.newest("alice")
    game.play("a1 a1")
    [question] = game.reply(old, "Maybe b4, I think")
    assert "older mail" in question.prose
    game.reply(question, "yes")
    assert moves(game) == ["a1", "a1"]


def test_an_illegal_mention_and_a_described_move_stay_private(game):
    assert "no position" in ask(game, "Perhaps b99 then").prose.lower()
    ask(game, "I'll put the upright one next to your 3rd")


def test_praise_for_the_last_move_is_not_a_move(game):
    game.play("a1 b4")
    ask(game, "b4!")


@pytest.mark.parametrize("body", ["Shall I\n\nresign", "I give up", "Resign!"])
def test_talk_of_resigning_is_asked_about(game, body):
    assert "Did you mean to resign" in ask(game, body).prose
    assert game.board()["status"] == "active"


def test_chat_has_no_board_and_says_when_no_move_was_made(game):
    to_alice, to_bob = game.reply(game.newest("alice"), "Lovely weather")
    assert to_alice.text.startswith("No move was made")
    assert ("No move" in to_bob.text, "o---o" in to_bob.text) == (False, False)
    _, to_bob = game.reply(to_bob, "You should resign")
    assert to_bob.subject == "Trilbert chat 101 bob"
    assert "No move" not in to_bob.text
    game.reply(to_alice, "a7")
    assert moves(game) == ["a7"]


@pytest.mark.parametrize(
    ("body", "status", "offers"),
    [
        ("Yes please", "finished", 0),
        ("ok", "finished", 0),
        ("No thanks", "active", 0),
        ("Yes, it was a lovely trip", "active", 1),
        ("yes\n\na7", "active", 1),
    ],
)
def test_yes_and_no_answer_an_offer(game, body, status, offers):
    game.do("trilbert move 101 bob secret2 propose")
    game.reply(game.newest("alice"), body)
    assert (game.board()["status"], len(game.rows("SELECT * FROM offers"))) == (status, offers)


def test_a_yes_to_chat_does_not_accept_an_offer(game):
    game.do("trilbert move 101 bob secret2 propose")
    game.shell("trilbert chat 101 bob secret2", "Are you well?")
    assert "accept the offer?" in ask(game, "Yes").prose


@pytest.mark.parametrize("headers", [{"Precedence": "bulk"}, {"Return_Path": "postmaster@x.org"}])
def test_mail_that_looks_automatic_can_move_but_not_chat(game, headers):
    mail = game.newest("alice")
    assert game.reply(mail, "Thank you for your mail.", **headers) == []
    [question] = game.reply(mail, "b4 perhaps?", **headers)
    game.reply(question, "yes", **headers)
    assert moves(game) == ["b4"]


def test_an_auto_responder_that_mentions_a_move_is_left_alone_in_the_end(game):
    mails, count = [game.newest("alice")], 0
    while mails := game.reply(mails[0], "Thank you. Our office is in room B4."):
        count += 1
        assert count < 10


def test_other_spellings_of_an_address(empty_club):
    empty_club.do("signup alice secret1 a.lice@gmail.com", "signup bob secret2 b.ob@example.org")
    empty_club.do("trilbert challenge alice bob")
    _, to_bob = empty_club.reply(empty_club.new_mail()[0], "a7", sender="Alice+x@googlemail.com")
    empty_club.reply(to_bob, "a8", sender="bob@example.org")
    assert moves(empty_club) == ["a7"]
