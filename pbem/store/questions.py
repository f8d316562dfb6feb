"""Questions to players about what a reply meant."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pbem.store.rows import Statements


class OpenQuestion(NamedTuple):
    id: int
    moves: Sequence[str]
    comment: str
    plans: Sequence[str]


class Questions(Statements):
    def ask(self, board: int, player: int, question: OpenQuestion) -> OpenQuestion:
        """In place of any earlier one. The id given is ignored; the one returned is real."""
        self.end(board, player)
        id = self._insert(
            "questions",
            board=board,
            player=player,
            moves=json.dumps(question.moves),
            comment=question.comment,
            plans=json.dumps(question.plans),
        )
        return question._replace(id=id)

    def find(self, id: int) -> OpenQuestion | None:
        sql = "SELECT id, moves, comment, plans FROM questions WHERE id = ?"
        return self._one(OpenQuestion, sql, id)

    def end(self, board: int, player: int | None = None) -> None:
        sql = "DELETE FROM questions WHERE board = ? AND player = coalesce(?, player)"
        self._run(sql, board, player)
