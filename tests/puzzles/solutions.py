"""The shipped puzzles, picked by what a test needs and never by number."""

from pbem.club.coaching import puzzles
from pbem.games import load_game
from pbem.puzzles import collection


def posed(name, id):
    game = load_game(name)
    return puzzles.pose(game, collection.numbered(game, int(id)), str(id), "")


def ids_of(name, wins_in):
    game = load_game(name)
    numbers = range(1, collection.count(game) + 1)
    return (str(n) for n in numbers if collection.numbered(game, n).wins_in == wins_in)


def solution(name, id):
    start, moves = posed(name, id), []
    while asked := puzzles.attempt(start, [move.lower() for move in moves]).then:
        assert asked.moves == moves or not moves
        moves.append(asked.hint)
    return moves


def wrong_move(name, id):
    asked = posed(name, id).exercise
    game, state = asked.position.game, asked.position.state
    moves = (game.write_move(state, move) for move in game.legal_moves(state))
    return next(move for move in moves if move != asked.hint)


def solve_todays(club, userid="alice", name="trilbert"):
    """By mail. Returns the last answer."""
    [mail] = club.mail(userid, f"{name} puzzle")
    for move in solution(name, club.do(f"{name} puzzle")["data"]["id"]):
        [mail] = club.reply(mail, move)
    return mail
