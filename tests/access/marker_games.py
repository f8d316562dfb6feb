"""Two games whose moves and hands are words, so that a secret can be looked for anywhere."""

from importlib.metadata import EntryPoint
from typing import NamedTuple

from pbem.drawing import Canvas, Disc, Ink, Label, Prose, Scene
from pbem.games import Diagram, Game, Report, UnreadableMove, Verb

# A picture cannot be read for words, so it shows each of these as a colour that nothing else uses.
INKS = {
    "zqhidden": Ink.RED,
    "zqcontest": Ink.GREEN,
    "zqplan": Ink.YELLOW,
    "handofalice": Ink.PURPLE,
}


class State(NamedTuple):
    seats: int
    hands: tuple[str, ...]
    moves: tuple[str, ...] = ()


def _tell(question):
    hands = map("".join, zip(question.state.hands, ["alice", "bob"], strict=False))
    return Report([Prose(" ".join(["I know:", *question.state.moves, *hands]))])


class Words(Game):
    """Any word that starts with zq is a move, and the game never ends."""

    title, summary, players = "Words", "Say words.", range(1, 3)
    verbs = (Verb("tell", "", "Tells all that it is given.", "", _tell, on_board=True),)

    def start(self, setup):
        hands = ["handof"] * setup.players if self.has_hands else []
        return State(setup.players, tuple(hands))

    def to_move(self, state):
        return len(state.moves) % state.seats

    def legal_moves(self, state):
        return ["zqa", "zqb"]

    def looks_like_move(self, text):
        return text.startswith("zq")

    def read_move(self, state, text):
        if not self.looks_like_move(text):
            raise UnreadableMove("A move starts with zq.")
        return text

    def write_move(self, state, move):
        return move

    def encode_move(self, move):
        return move

    def decode_move(self, stored):
        return stored

    def queued_move(self, state, move):
        return move

    def play(self, state, move):
        return state._replace(moves=(*state.moves, move))

    def outcome(self, state):
        return None

    def _shown(self, state, view):
        return [
            *state.moves,
            *([] if view.seat is None else [state.hands[view.seat] + view.names[view.seat]]),
        ]

    def diagram(self, state, view):
        return Diagram(Canvas("\n".join(["words:", *self._shown(state, view)])))

    def scene(self, state, view):
        inks = [INKS[word] for word in self._shown(state, view) if word in INKS]
        discs = [Disc((3 * at, 0), 1, ink) for at, ink in enumerate([Ink.GREY, *inks])]
        return Scene([*discs, Label((0, 2), "words", 1)])

    def help_page(self):
        return "Say a word."


class Cards(Words):
    title, has_chance, has_hands = "Cards", True, True

    def redeal(self, state, seat, seed):
        hands = [hand if at == seat else "madeup" for at, hand in enumerate(state.hands)]
        return state._replace(hands=tuple(hands))


WORDS, CARDS = Words(), Cards()
ENTRY_POINTS = {
    name: EntryPoint(name, f"tests.access.marker_games:{name.upper()}", "pbem.games")
    for name in ("words", "cards")
}
