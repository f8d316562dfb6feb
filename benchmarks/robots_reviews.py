"""Whether what reviews call proved is true, and what a review costs.

python -m benchmarks.robots_reviews brick
PBEM_CASES=FOLDER python -m benchmarks.robots_reviews trax --seconds 1 --pace 0.01
python -m benchmarks.robots_reviews cost
"""

import argparse
import resource
import time
from collections import Counter
from itertools import accumulate

from benchmarks.robots_earlier import count_cpu_time
from benchmarks.robots_players import careful_player, play_game, random_player, start, winners
from benchmarks.robots_trax import finished_games, positions
from pbem.club.coaching.reviews import seconds_for
from pbem.games import load_game
from pbem.robots import LEVELS, choose_move, review
from pbem.robots.verdicts import WON, Standing, verdict_on
from pbem.settings import Limits

LONG_GAME = 40


def full_search(game, state, known):
    """1, 0 or -1 for the mover in an unfinished game, from the rules alone."""
    if (key := repr(state)) not in known:
        best = -1
        for move in game.legal_moves(state):
            best = max(best, worth(game, game.play(state, move), game.to_move(state), known))
            if best == 1:
                break
        known[key] = best
    return known[key]


def worth(game, state, seat, known):
    if game.outcome(state):
        return {(seat,): 1, (1 - seat,): -1}.get(winners(game, state), 0)
    return full_search(game, state, known) * (1 if game.to_move(state) == seat else -1)


def check_against_full_search(game, first, moves, known, **effort):
    """Counts the review's verdicts, and as wrong each proved claim that the search denies."""
    states, tally = list(accumulate(moves, game.play, initial=first)), Counter()
    loser = {(0,): 1, (1,): 0}.get(winners(game, states[-1]))
    found, turning_point = review(game, first, moves, loser, **effort), None
    for index, finding in enumerate(found.findings):
        state, seat = states[index], game.to_move(states[index])
        true = [Standing(worth(game, s, seat, known), True) for s in states[index : index + 2]]
        for claimed, truth in zip((finding.before, finding.after), true, strict=True):
            tally["wrong"] += claimed.proved and claimed != truth
        tally["proved" if finding.proved else "judged"] += 1
        tally["wrong"] += finding.proved and finding.verdict != verdict_on(*true)[0]
        if finding.before.proved and finding.better is not None:
            tally["better moves"] += 1
            tally["wrong"] += (
                worth(game, game.play(state, finding.better), seat, known) != true[0][0]
            )
        if seat == loser and not true[0].is_lost:
            turning_point = index + 1
    if found.turning_point and found.findings[found.turning_point - 1].proved:
        tally["turning points"] += 1
        tally["wrong"] += found.turning_point != turning_point
    return tally


def brick(args):
    game, tally = load_game("brick"), Counter()
    sizes = [f"-size={w}x{h}" for w in range(2, 6) for h in range(2, 6)]
    for options in [*sizes, "-target -size=4", "-target -size=5", "-hex -size=2"]:
        first, known = start(game, options), {}
        for number in range(args.count):
            players = [careful_player, careful_player if number % 4 else random_player]
            moves = [move for _, move in play_game(game, first, players, str(number))[0]]
            tally.update(check_against_full_search(game, first, moves, known, seconds=args.seconds))
            tally["games"] += 1
    print(dict(tally))


def trax(args):
    """Each move that is called a proved win is played on, with robot-hard on both sides.

    The attacker has its whole time, which it seldom needs. The defender has `--pace` of it.
    """
    hard, tally = LEVELS["robot-hard"], Counter(refuted=0)
    defence = hard._replace(seconds=hard.seconds * args.pace)
    for row in finished_games():
        game = load_game(row["game"])
        states = list(positions(game, row["moves"]))
        moves = list(map(game.read_move, states, row["moves"].lower().split()))
        found = review(game, states[0], moves, int(row["result"] == "first"), args.seconds)
        tally.update({"games": 1, "turning points": found.turning_point is not None})
        for number, (state, move, finding) in enumerate(
            zip(states, moves, found.findings, strict=True), 1
        ):
            win = move if finding.after == WON else finding.before == WON and finding.better
            if not win:
                continue
            seat = game.to_move(state)

            def robot(game, state, seed, seat=seat):
                return choose_move(
                    game, state, hard if game.to_move(state) == seat else defence, seed
                )

            _, last = play_game(game, game.play(state, win), [robot, robot], row["source"], 80)
            tally["proved wins"] += 1
            if winners(game, last) != (seat,):
                tally["refuted"] += 1
                print(f"refuted: {row['source']}, move {number}", flush=True)
    print(dict(tally))


def cost(_):
    """Of the first seeded game that lasts long enough, with the usual limits."""
    game, players = load_game("trax"), [careful_player] * 2
    games = (play_game(game, start(game), players, str(n), 50) for n in range(1000))
    history, last = next(g for g in games if len(g[0]) >= LONG_GAME and winners(game, g[1]))
    moves, began = [move for _, move in history], time.process_time()
    loser = 1 - winners(game, last)[0]
    found = review(game, start(game), moves, loser, seconds_for(len(moves), Limits()))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(moves)} moves, turning point {found.turning_point}")
    print(f"{time.process_time() - began:.1f} CPU seconds, at most {megabytes:.0f} MB")


def main():
    checks = {check.__name__: check for check in (brick, trax, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--count", type=int, default=20, help="of Brick games on each board")
    parser.add_argument("--seconds", type=float, default=1, help="for each review")
    parser.add_argument("--pace", type=float, default=1)
    args = parser.parse_args()
    count_cpu_time()
    checks[args.check](args)


if __name__ == "__main__":
    main()
