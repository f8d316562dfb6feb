"""A UGI engine for Brick that misbehaves: python faulty_engine.py FILE

Each `go` takes one word off the file, which names the fault. With none left, it plays properly.
"""

import os
import sys
import time
from pathlib import Path

from pbem.games import Setup, load_game

game, faults, options = load_game("brick"), Path(sys.argv[1]), {}
for command, *words in map(str.split, sys.stdin):
    if command == "ugi":
        print("a banner\n\noption name size type spin default 6\nugiok", flush=True)
    elif command == "isready":
        print("readyok", flush=True)
    elif command == "setoption":
        options[words[1]] = game.options[0].read(words[3])
    elif command == "position":
        state = game.start(Setup(2, options))
        for text in words[2:]:
            state = game.play(state, game.read_typed(state, text))
    elif command == "go":
        fault, *later = faults.read_text().split() or [""]
        faults.write_text(" ".join(later))
        if fault == "crash" or "PBEM_KEY" in os.environ:
            os._exit(1)
        if fault == "hang":
            time.sleep(600)
        while fault == "babble":
            print("info " + "x" * 100_000)
        move = fault or game.example_move(state)
        print("info depth 1\nbestmove", "" if fault == "nothing" else move, flush=True)
