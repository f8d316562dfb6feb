"""Who may see and do what. Nothing else decides that, and what is not granted here is refused.

Commands, pages and letters get boards and people only from here. docs/privacy.md has the rules.
"""

from pbem.club.access.blocks import address_key, blocked_by
from pbem.club.access.boards import (
    Sight,
    check_may_copy,
    check_may_see,
    find_board,
    find_position,
    finished_boards,
    game_of,
    is_deal_open,
    is_sealed,
    listable,
    may_see,
    may_see_own_act,
    numbered_boards,
    positions,
    select_boards,
    watchers,
)
from pbem.club.access.bots import check_may_be_called, why_not_for
from pbem.club.access.coaching import (
    may_take_back_loss,
    why_no_hint,
    why_no_review,
    why_no_robot,
    why_no_verb,
)
from pbem.club.access.contact import (
    broadcast_audience,
    check_may_block,
    check_may_challenge,
    check_may_invite,
    check_may_message,
    check_may_seat,
    hears,
    may_invite,
    may_mail,
    may_meet,
    opponents_of,
    reachable,
    seeks,
    turns_away,
    why_no_words,
)
from pbem.club.access.groups import (
    check_may_arrange_for,
    check_teacher,
    find_group,
    find_own_group,
    find_pupil,
    group_of_reader,
    groups_of,
    members_of,
    named,
    named_like,
    real_names,
    shown_names,
    teachers_of,
    told_apart,
)
from pbem.club.access.guests import (
    check_guest_may,
    check_takes_guests,
    is_guests_board,
    takes_guests,
)
from pbem.club.access.people import (
    best_games,
    check_may_see_player,
    everyone,
    find_player,
    listed,
    listed_player,
    player_named,
    rated_players,
    seen_since,
)
from pbem.club.access.recovery import account_at, accounts_to_recover, check_may_log_in, may_recover
from pbem.club.access.seats import (
    ORGANISER,
    TalkLine,
    check_fresh,
    check_playing,
    check_reader,
    check_seated,
    dropped_plans_on,
    held_talk,
    note_on,
    own_position,
    plans_on,
    talk_on,
    unseen_talk,
)
from pbem.club.access.tournaments import (
    check_may_enter_people,
    check_may_open,
    find_refereed,
    find_refereed_board,
    find_tournament,
    may_referee,
    may_referee_board,
    may_run,
    may_see_tournament,
    owning_group,
    select_tournaments,
    tournaments_of,
    why_not_join,
)
from pbem.club.access.viewer import Viewer, is_reserved, is_teacher, recipient, teaches
