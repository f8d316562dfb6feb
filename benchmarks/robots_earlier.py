"""The `robot` of any commit as a UGI engine, which goes by CPU time so that load favours nobody.

pbem match trax 'python benchmarks/robots_earlier.py '{HEAD,7ba3342}' trax'
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace


def count_cpu_time():
    from pbem.robots import allowance

    allowance.time = SimpleNamespace(monotonic=time.process_time)


def serve(name):
    """Only what `pbem match` sends, since earlier commits have no engine of their own."""
    from pbem.games import Setup, load_game
    from pbem.robots import LEVELS, choose_move

    count_cpu_time()
    game = load_game(name)
    for command, *words in map(str.split, sys.stdin):
        if command == "position":
            state = game.start(Setup(2, {}, "", game.rules_version))
            for text in words[2:]:
                state = game.play(state, game.read_move(state, text.lower()))
        elif command == "go":
            level = LEVELS["robot"]._replace(seconds=int(words[1]) / 1000)
            move = choose_move(game, state, level, str(time.time()))
            print("bestmove", game.write_move(state, move), flush=True)
        elif command in ("ugi", "isready"):
            print("ugiok" if command == "ugi" else "readyok", flush=True)
        elif command == "quit":
            return


def main(commit, name):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[1])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sys.path.insert(0, folder)
        import pbem

        assert Path(pbem.__file__).is_relative_to(folder)
        serve(name)


if __name__ == "__main__":
    main(*sys.argv[1:])
