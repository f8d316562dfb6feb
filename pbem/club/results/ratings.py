"""Results, and ratings by openskill's Plackett-Luce model."""

from pbem.club import access
from pbem.club.context import Club
from pbem.club.model.board_ended import BoardEnded
from pbem.club.model.options import own_options
from pbem.club.model.position import Position
from pbem.language.words import listed
from pbem.store import Store
from pbem.store.boards import BoardStatus
from pbem.store.results import Rating, Result

_FIRST_MU, _FIRST_SIGMA = 25.0, 25 / 3
_FIRST_POINTS, _POINTS_PER_MU = 1500, 40
_PROVISIONAL_GAMES = 10


def points(rating: Rating) -> int:
    return round(_FIRST_POINTS + _POINTS_PER_MU * (rating.mu - _FIRST_MU))


def is_provisional(rating: Rating) -> bool:
    return rating.won + rating.drawn + rating.lost < _PROVISIONAL_GAMES


def opening_news(club: Club, position: Position) -> list[str]:
    """For a new board that will be rated, if its players may know each other's ratings."""
    seated = position.seated
    if len(seated) == 1 or _is_unrated(position):
        return []
    if any(access.listed(access.recipient(club, reader), seated) != seated for reader in seated):
        return []
    names = []
    for player in seated:
        rating = club.store.results.rating(position.board.game, player.id)
        mark = " (provisional)" if not rating or is_provisional(rating) else ""
        names.append(f"{player.userid} {points(rating) if rating else _FIRST_POINTS}{mark}")
    return [f"Ratings: {listed(names)}."]


def points_of(store: Store, game: str, player: int) -> int:
    rating = store.results.rating(game, player)
    return points(rating) if rating else _FIRST_POINTS


def record_result(club: Club, ended: BoardEnded) -> None:
    if not (position := ended.position):
        return
    store, board, game = club.store, position.board, position.game
    scores = dict(zip(position.order, game.scores(position.state) or (), strict=False))
    assert position.ending
    winners = position.ending.winners
    best = winners or position.ending.drawn or [player.id for player in position.still_playing]

    def standing(player: int) -> tuple[bool, bool, int]:
        beaten = player not in best
        return player in position.gone, beaten, -scores.get(player, 0) if beaten else 0

    for player in position.order:
        place = 1 + sum(standing(other) < standing(player) for other in position.order)
        store.boards.save_seat(board.number, player, player in winners, scores.get(player), place)
    if position.status == BoardStatus.FINISHED:
        category = game.category(own_options(game, board.options))
        counts = _counts(store, position)
        result = Result(board.number, board.game, category, counts, len(position.moves))
        is_correction = store.results.save(result)
        if counts and is_correction:
            rebuild(store, board.game)  # later games were rated from the old result
        elif counts:
            _rate(store, result)


def _is_unrated(position: Position) -> bool:
    """Bots are rated only among themselves."""
    is_mixed = len({player.is_bot for player in position.seated}) > 1
    return is_mixed or position.has_robot or "unrated" in position.board.options


def _counts(store: Store, position: Position) -> bool:
    board = position.board
    if _is_unrated(position) or board.guest:
        return False
    if board.day and store.boards.first_of_day(board, position.order[0]) != board.number:
        return False
    return position.everyone_has_moved


def _rate(store: Store, result: Result) -> None:
    seats = store.boards.seats(result.board)
    if len(seats) == 1:
        return
    from openskill.models import PlackettLuce

    model = PlackettLuce(mu=_FIRST_MU, sigma=_FIRST_SIGMA)
    before = [
        store.results.rating(result.game, seat.player)
        or Rating(seat.player, _FIRST_MU, _FIRST_SIGMA)
        for seat in seats
    ]
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in before]
    rated = model.rate(teams, ranks=[seat.place or 1 for seat in seats])
    for seat, old, [new] in zip(seats, before, rated, strict=True):
        drew = seat.place == 1 and not seat.won
        lost = not seat.won and not drew
        rating = Rating(
            seat.player, new.mu, new.sigma, old.won + seat.won, old.drawn + drew, old.lost + lost
        )
        store.results.save_rating(result.game, rating)
        store.results.save_change(result.board, seat.player, points(old), points(rating))


def rebuild(store: Store, game: str | None = None) -> int:
    """Returns how many results were replayed."""
    store.results.forget_ratings(game)
    results = store.results.counted(game)
    for result in results:
        _rate(store, result)
    return len(results)
