"""A script for either version's Python, since a process for each command would take minutes.

`play` starts two boards of every game and ends one. `report` prints all that can be seen of them.
"""

import json
import random
import re
import secrets
import sys

from pbem.api import run

PASSWORDS = {"alice": "secret1", "bob": "secret2", "carol": "secret3"}


def do(line):
    [result] = run(line)
    assert result["ok"], f"{line}: {result['text']}"
    return result


def login(name):
    return f"{name} {PASSWORDS[name]}"


def move(board):
    game, number, mover = board["game"], board["number"], login(board["to_move"])
    view = do(f"{game} showas {mover} {number}")
    # Kaliko lists no opening but the pass. The example under the board is a real one.
    listed = [spelling for spelling in view["board"]["legal_moves"] if spelling != "pass"]
    chosen = listed[len(listed) // 2] if listed else re.search("PASSWORD (.+)#", view["text"])[1]
    return do(f"{game} move {number} {mover} {chosen}")["board"]


def start(game, seats, moves):
    """A board that is still being played. Some deals end at once, and another is tried."""
    for _ in range(50):
        board = do(f"{game} challenge {' '.join(list(PASSWORDS)[:seats])}")["board"]
        while board["status"] == "active" and len(board["moves"]) < moves:
            board = move(board)
        if board["status"] == "active":
            return board
    raise AssertionError(f"{game} never lasts {moves} moves")


def play():
    # Every version deals from this, so each run gets the same boards.
    chance = random.Random(0)
    secrets.token_hex = lambda size=32: chance.randbytes(size).hex()
    for game in do("list")["data"]["games"]:
        name, seats = game["name"], game["players"]
        start(name, max(seats), 3)
        board = start(name, min(seats), 4)
        do(f"{name} resign {board['number']} {login(board['to_move'])}")


def report():
    seen = {}
    for game in (game["name"] for game in do("list")["data"]["games"]):
        seen[f"{game} standings"] = do(f"{game} standings")["data"]
        for listed in do(f"{game} games all")["data"]["boards"]:
            line = f"{game} show {listed['number']}"
            seen[line] = board = do(line)["board"]
            if board["status"] == "active" and board["legal_moves"] is None:  # a hidden hand
                line = f"{game} showas {login(board['to_move'])} {board['number']}"
                seen[line] = do(line)["board"]
    return seen


if __name__ == "__main__":
    if sys.argv[1] == "play":
        play()
    else:
        print(json.dumps(report()))
