-- The whole current schema. A new database is made from it, and pbem/store/migrations.py brings
-- an older one to the same shape. Times are seconds since 1970, always passed in by the program.

PRAGMA application_id = 1885496685; -- "pbem"
PRAGMA user_version = 3;            -- the format version

-- One row.
CREATE TABLE server (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    secret BLOB NOT NULL CHECK (length(secret) = 32), -- keys every token and digest
    -- Lower numbers may have been given out in a time that a restore has lost.
    boards_from  INTEGER NOT NULL DEFAULT 101,
    players_from INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE players (
    id            INTEGER PRIMARY KEY,
    userid        TEXT NOT NULL UNIQUE
                  CHECK (length(userid) BETWEEN 2 AND 24 AND userid GLOB '[a-z]*'
                         AND userid NOT GLOB '*[^a-z0-9_.-]*'),
    password_hash TEXT CHECK (password_hash LIKE '$argon2%'), -- an invited player may have none
    token_epoch   INTEGER NOT NULL DEFAULT 0,                 -- raised to revoke reply tokens
    format        TEXT NOT NULL DEFAULT 'html' CHECK (format IN ('html', 'text')),
    copies        INTEGER NOT NULL DEFAULT 1 CHECK (copies IN (0, 1)),
    status        TEXT NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'suspended', 'gone')),
    created_at    INTEGER NOT NULL,
    is_guest      INTEGER NOT NULL DEFAULT 0 CHECK (is_guest IN (0, 1)) -- a visitor, not an account
);
CREATE INDEX players_guests ON players (created_at) WHERE is_guest;

-- A userid that was in use is never given to someone else.
CREATE TABLE former_userids (
    userid TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
) WITHOUT ROWID;

-- A browser's login, by a keyed digest of its cookie.
CREATE TABLE logins (
    digest     TEXT PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players,
    expires_at INTEGER NOT NULL,
    code_at    INTEGER -- when a mailed code began it, if one did
);
CREATE INDEX logins_by_player ON logins (player);

-- A key with which a program plays, by a keyed digest of it.
CREATE TABLE keys (
    digest     TEXT PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (player, name)
);

-- Keyed digests of the addresses that a player has given up, for which a block still holds.
CREATE TABLE former_addresses (
    player        INTEGER NOT NULL REFERENCES players,
    key           TEXT NOT NULL,
    was_confirmed INTEGER NOT NULL CHECK (was_confirmed IN (0, 1)),
    PRIMARY KEY (player, key)
) WITHOUT ROWID;

-- Accounts may share an address. `sender` is unconfirmed but has written to us, so it gets mail
-- within limits; `claimed` was only named by someone, and gets none.
CREATE TABLE addresses (
    player  INTEGER NOT NULL REFERENCES players,
    address TEXT NOT NULL COLLATE NOCASE CHECK (address LIKE '_%@_%'),
    state   TEXT NOT NULL CHECK (state IN ('confirmed', 'sender', 'claimed')),
    UNIQUE (player, address)
);
CREATE INDEX addresses_by_address ON addresses (address);

-- How an address has behaved, whether or not a player owns it. The key is a keyed digest of the
-- address, so nothing here has to be erased when its owner leaves.
CREATE TABLE mailboxes (
    key          TEXT PRIMARY KEY,
    hard_bounces INTEGER NOT NULL DEFAULT 0,
    stopped      TEXT CHECK (stopped IN ('bouncing', 'unsubscribed'))
) WITHOUT ROWID;

-- One-use codes, kept as keyed digests.
CREATE TABLE codes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- tokens name it, so it is never reused
    digest     TEXT NOT NULL UNIQUE,
    purpose    TEXT NOT NULL CHECK (purpose IN ('verify', 'reset', 'invite')),
    player     INTEGER NOT NULL REFERENCES players,
    address    TEXT COLLATE NOCASE CHECK (address NOT NULL OR purpose = 'reset'),
    game       TEXT CHECK ((game IS NOT NULL) = (purpose = 'invite')),
    expires_at INTEGER NOT NULL
);
CREATE INDEX codes_by_player ON codes (player);

-- revision, status and to_move repeat what the log says, for lists.
CREATE TABLE boards (
    number        INTEGER PRIMARY KEY CHECK (number >= 101),
    game          TEXT NOT NULL,
    rules_version INTEGER NOT NULL CHECK (rules_version >= 1),
    options       TEXT NOT NULL CHECK (json_valid(options)),
    seed          TEXT NOT NULL,
    day           TEXT, -- for a daily game, whose boards share a seed
    created_at    INTEGER NOT NULL,
    changed_at    INTEGER NOT NULL,
    revision      INTEGER NOT NULL DEFAULT 0,
    status        TEXT NOT NULL DEFAULT 'active'
                  CHECK (status IN ('active', 'finished', 'cancelled')),
    to_move       INTEGER REFERENCES players CHECK ((to_move IS NOT NULL) = (status = 'active')),
    tournament    TEXT REFERENCES tournaments,
    cause         TEXT CHECK (cause IN ('won', 'drawn', 'resigned', 'timed_out', 'lapsed',
                                       'cancelled', 'adjudicated', 'agreed', 'declined')), -- why it ended
    guest         INTEGER REFERENCES players -- whose it is, until they sign up or it is deleted
);
CREATE INDEX boards_by_guest ON boards (guest) WHERE guest IS NOT NULL;
CREATE INDEX boards_by_game ON boards (game, status);
CREATE INDEX boards_by_turn ON boards (to_move) WHERE to_move IS NOT NULL;
CREATE INDEX boards_daily ON boards (game, day) WHERE day IS NOT NULL AND status = 'active';

-- The seats as they were at the start. won, score and place repeat what the log says.
CREATE TABLE seats (
    board  INTEGER NOT NULL REFERENCES boards,
    seat   INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 7),
    player INTEGER NOT NULL REFERENCES players,
    won    INTEGER NOT NULL DEFAULT 0 CHECK (won IN (0, 1)),
    score  INTEGER,
    place  INTEGER,                    -- 1 is best, and equals share a place
    spent  INTEGER NOT NULL DEFAULT 0, -- club time used on finished turns, less any given
    rating_before INTEGER,
    rating_after  INTEGER,
    asked  INTEGER NOT NULL DEFAULT 0 CHECK (asked IN (0, 1)), -- for the game, by a challenge
    unproven INTEGER NOT NULL DEFAULT 0 CHECK (unproven IN (0, 1)), -- a mail in their name asked
    seen_revision INTEGER NOT NULL DEFAULT 0, -- how far they have seen on the board's page
    seen_talk     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (board, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, board);

-- A board's log, which is the truth about it. Only a guest's is ever handed over or deleted.
CREATE TABLE events (
    board     INTEGER NOT NULL REFERENCES boards,
    revision  INTEGER NOT NULL CHECK (revision >= 1),
    kind      TEXT NOT NULL CHECK (kind IN
              ('move', 'undo', 'swap', 'resign', 'forfeit', 'draw', 'award', 'cancel')),
    player    INTEGER REFERENCES players CHECK (player IS NOT NULL OR kind IN ('draw', 'cancel')),
    move      TEXT CHECK ((move IS NOT NULL) = (kind = 'move')),  -- the absolute placement
    shown     TEXT CHECK ((shown IS NOT NULL) = (kind = 'move')), -- as spelt at the time
    automatic INTEGER NOT NULL CHECK (automatic IN (0, 1)),
    at        INTEGER NOT NULL,
    PRIMARY KEY (board, revision)
) WITHOUT ROWID;
CREATE TRIGGER events_never_change BEFORE UPDATE ON events
WHEN (SELECT guest FROM boards WHERE number = old.board) IS NULL
BEGIN SELECT raise(ABORT, 'the log is only appended to'); END;
CREATE TRIGGER events_never_go BEFORE DELETE ON events
WHEN (SELECT guest FROM boards WHERE number = old.board) IS NULL
BEGIN SELECT raise(ABORT, 'the log is only appended to'); END;

-- This line of this mail has been handled. Line 0 stands for the whole mail.
CREATE TABLE receipts (
    mail   TEXT NOT NULL, -- a keyed digest
    line   INTEGER NOT NULL,
    result TEXT,          -- inside `multiple`, until the one reply has been queued
    at     INTEGER NOT NULL,
    PRIMARY KEY (mail, line)
) WITHOUT ROWID;
CREATE INDEX receipts_by_age ON receipts (at);

-- Mail to send. Its picture is drawn at delivery, from the board, revision and viewer.
-- body, token and in_reply_to are erased once it has reached every address.
CREATE TABLE outbox (
    id          INTEGER PRIMARY KEY,
    uid         TEXT NOT NULL UNIQUE, -- in the Message-ID
    kind        TEXT NOT NULL CHECK (kind IN ('turn', 'board', 'code', 'other')),
    format      TEXT NOT NULL CHECK (format IN ('html', 'text')),
    subject     TEXT NOT NULL,
    body        TEXT CHECK (body IS NULL OR json_valid(body)),
    token       TEXT,
    in_reply_to TEXT,
    thread      TEXT,
    board       INTEGER REFERENCES boards,
    revision    INTEGER,
    viewer      INTEGER,              -- a seat, or none for the public view
    created_at  INTEGER NOT NULL,
    role        TEXT CHECK (role IN ('answer', 'copy', 'puzzle')), -- if its reader asked for it
    payer       TEXT                  -- whose share of a provider's quota it comes out of
);
CREATE INDEX outbox_by_age ON outbox (created_at);

CREATE TABLE deliveries (
    id          INTEGER PRIMARY KEY,
    mail        INTEGER NOT NULL REFERENCES outbox ON DELETE CASCADE,
    mailbox     TEXT NOT NULL,
    address     TEXT COLLATE NOCASE CHECK (address IS NOT NULL OR state != 'waiting'),
    state       TEXT NOT NULL DEFAULT 'waiting'
                CHECK (state IN ('waiting', 'sent', 'bounced', 'failed', 'dropped')),
    due_at      INTEGER NOT NULL,
    attempts    INTEGER NOT NULL DEFAULT 0,
    failing_at  INTEGER, -- the first failed attempt
    relay_fault INTEGER NOT NULL DEFAULT 0 CHECK (relay_fault IN (0, 1)),
    last_error  TEXT,
    finished_at INTEGER,
    blame       TEXT CHECK (blame IN ('undecided', 'recipient', 'content', 'quota')),
    reply_code  TEXT     -- of the relay's last refusal
);
CREATE INDEX deliveries_by_mail ON deliveries (mail);
CREATE INDEX deliveries_undecided ON deliveries (mailbox)
    WHERE state = 'waiting' AND blame = 'undecided';
CREATE INDEX deliveries_waiting ON deliveries (due_at) WHERE state = 'waiting';

-- What counts towards a limit, with a row for each minute.
CREATE TABLE tallies (
    subject    TEXT NOT NULL, -- such as a player's id, or a keyed digest of an address
    kind       TEXT NOT NULL, -- the name of the limit
    expires_at INTEGER NOT NULL,
    amount     INTEGER NOT NULL,
    PRIMARY KEY (subject, kind, expires_at)
) WITHOUT ROWID;

-- A standing offer. Any event ends it, but one of a draw outlasts the moves of those who agree.
CREATE TABLE offers (
    id     INTEGER PRIMARY KEY AUTOINCREMENT, -- tokens name it, so it is never reused
    board  INTEGER NOT NULL UNIQUE REFERENCES boards,
    kind   TEXT NOT NULL CHECK (kind IN ('draw', 'undo')),
    agreed TEXT NOT NULL CHECK (json_valid(agreed)), -- players' ids, the offerer's first
    steps  INTEGER NOT NULL DEFAULT 1 -- how many an undo takes back
);

-- A game against robot-easy that ended by a move which its loser may take back.
CREATE TABLE blunders (
    board    INTEGER PRIMARY KEY REFERENCES boards,
    revision INTEGER NOT NULL
);

-- The last things besides a move that a board's players were told, for its page.
CREATE TABLE notices (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- an open page watches it, so it is never reused
    board    INTEGER NOT NULL REFERENCES boards,
    revision INTEGER NOT NULL,
    kind     TEXT NOT NULL
             CHECK (kind IN ('start', 'plan', 'swap', 'offer', 'undo', 'time', 'end', 'other')),
    text     TEXT NOT NULL
);
CREATE INDEX notices_by_board ON notices (board);

-- A board's latest rematch, to which its page links.
CREATE TABLE rematches (
    board   INTEGER PRIMARY KEY REFERENCES boards,
    rematch INTEGER NOT NULL REFERENCES boards
);

-- A player's secret moves, in their stored form: one queued, one submitted, or conditional lines.
CREATE TABLE plans (
    id     INTEGER PRIMARY KEY,
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    kind   TEXT NOT NULL CHECK (kind IN ('queue', 'submit', 'if')),
    moves  TEXT NOT NULL CHECK (json_valid(moves)),
    number INTEGER -- the move number that a queued move must have
);
CREATE INDEX plans_by_board ON plans (board);

-- Plans that went unplayed, until their player next moves or plans.
CREATE TABLE dropped_plans (
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    kind   TEXT NOT NULL CHECK (kind IN ('queue', 'if')),
    cause  TEXT NOT NULL CHECK (cause IN ('other_move', 'other_line', 'unplayable', 'outranked', 'board_changed')),
    PRIMARY KEY (board, player, kind)
) WITHOUT ROWID;

-- One row. `running` is club time: seconds that players can fairly be charged for. It stands
-- still while mail cannot flow or the clock job is not run, and all clocks are measured in it.
CREATE TABLE timekeeper (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    running   INTEGER NOT NULL,
    ticked_at INTEGER NOT NULL,
    faulted   INTEGER NOT NULL CHECK (faulted IN (0, 1)), -- mail has failed since that tick
    calm_at   INTEGER NOT NULL, -- club time before which nobody is forfeited, after an outage
    surely_at INTEGER, -- it is at least this late, even if the system clock has jumped ahead
    needs_server INTEGER NOT NULL DEFAULT 0 CHECK (needs_server IN (0, 1)) -- for mail to come in
);

-- The turn now running on a board. Times are club time.
CREATE TABLE clocks (
    board          INTEGER PRIMARY KEY REFERENCES boards,
    player         INTEGER NOT NULL REFERENCES players,
    started        INTEGER NOT NULL, -- moved later by pauses
    check_at       INTEGER NOT NULL, -- nothing can be due before this
    reminder       TEXT,             -- its uid in the outbox, if there was somewhere to send it
    reminded_after INTEGER,          -- how much of the turn had gone when it was written
    resend_at      INTEGER,          -- real time; the turn's mail was lost, and the clock stands
    resends        INTEGER NOT NULL DEFAULT 0,
    carried        INTEGER NOT NULL DEFAULT 0, -- used before `started`, on a move taken back
    extra          INTEGER NOT NULL DEFAULT 0, -- given for this turn
    held           INTEGER NOT NULL DEFAULT 0, -- paused while mail had not reached the player
    away           INTEGER NOT NULL DEFAULT 0, -- paused for vacations
    is_excused     INTEGER NOT NULL DEFAULT 0 CHECK (is_excused IN (0, 1)) -- we failed to remind
);
CREATE INDEX clocks_by_check ON clocks (check_at);
CREATE INDEX clocks_by_player ON clocks (player);
CREATE INDEX clocks_by_resend ON clocks (resend_at) WHERE resend_at NOT NULL;

-- How the clock stood at each move of a live board, for an undo to put it back.
CREATE TABLE past_turns (
    board   INTEGER NOT NULL REFERENCES boards,
    step    INTEGER NOT NULL, -- counting the events that have not been undone
    used    INTEGER NOT NULL,
    charged INTEGER NOT NULL, -- to seats.spent, with the increment
    extra   INTEGER NOT NULL,
    held    INTEGER NOT NULL,
    away    INTEGER NOT NULL,
    PRIMARY KEY (board, step)
) WITHOUT ROWID;

CREATE TABLE vacations (
    player    INTEGER NOT NULL REFERENCES players,
    starts_at INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL CHECK (ends_at >= starts_at)
);
CREATE INDEX vacations_by_end ON vacations (ends_at);
CREATE INDEX vacations_by_player ON vacations (player);

-- Finished boards, in the order in which they ended. With seats.place it is enough to rebuild
-- the ratings.
CREATE TABLE results (
    id       INTEGER PRIMARY KEY,
    board    INTEGER NOT NULL UNIQUE REFERENCES boards,
    game     TEXT NOT NULL,
    category TEXT NOT NULL,                            -- a solitaire's table
    counts   INTEGER NOT NULL CHECK (counts IN (0, 1)), -- towards ratings or that table
    moves    INTEGER NOT NULL
);
CREATE INDEX results_by_game ON results (game, id);

CREATE TABLE ratings (
    game   TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    mu     REAL NOT NULL,
    sigma  REAL NOT NULL CHECK (sigma > 0),
    won    INTEGER NOT NULL,
    drawn  INTEGER NOT NULL,
    lost   INTEGER NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;

-- Anything that is played to a table, including ladders and contests.
CREATE TABLE tournaments (
    name      TEXT NOT NULL PRIMARY KEY,
    game      TEXT NOT NULL,
    format    TEXT NOT NULL CHECK (format IN ('roundrobin', 'double', 'swiss', 'ladder', 'contest')),
    options   TEXT NOT NULL CHECK (json_valid(options)), -- of its boards
    maker     INTEGER REFERENCES players, -- none for the operator
    size      INTEGER,                    -- it starts when so many have joined
    rounds    INTEGER,                    -- of a Swiss
    repeats   INTEGER NOT NULL CHECK (repeats IN (0, 1)),
    opened_at INTEGER NOT NULL,
    date_at   INTEGER, -- when it starts, when a contest closes, or when a ladder's idle sink
    due_at    INTEGER, -- it has nothing to do before this
    status    TEXT NOT NULL CHECK (status IN ('open', 'running', 'finished')),
    round     INTEGER NOT NULL, -- the last that has been paired
    vacation_days INTEGER NOT NULL DEFAULT 14, -- for which vacations can hold one turn
    group_id  INTEGER REFERENCES player_groups, -- none if it is public
    title     TEXT,   -- as it was typed, if that is not its name
    held_after INTEGER, -- a Swiss waits for its organiser once this round is over
    for_bots  INTEGER NOT NULL DEFAULT 0 CHECK (for_bots IN (0, 1))
);
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE entrants (
    tournament  TEXT NOT NULL REFERENCES tournaments,
    player      INTEGER NOT NULL REFERENCES players,
    section     INTEGER NOT NULL DEFAULT 1,
    rank        INTEGER NOT NULL, -- the order of joining, and then of seeding or of a ladder; or 0
    withdrawn   INTEGER NOT NULL DEFAULT 0 CHECK (withdrawn IN (0, 1)),
    played_at   INTEGER NOT NULL, -- on a ladder
    awaits_mail INTEGER NOT NULL DEFAULT 0 CHECK (awaits_mail IN (0, 1)),
    left_early  INTEGER NOT NULL DEFAULT 0 CHECK (left_early IN (0, 1)), -- so loses every game
    PRIMARY KEY (tournament, player)
) WITHOUT ROWID;

-- A tournament's game. With neither a board nor a decision, its board has yet to be made.
CREATE TABLE pairings (
    id            INTEGER PRIMARY KEY,
    tournament    TEXT NOT NULL REFERENCES tournaments,
    round         INTEGER NOT NULL,
    first         INTEGER NOT NULL REFERENCES players,
    second        INTEGER REFERENCES players, -- none for a bye, or in a contest
    board         INTEGER UNIQUE REFERENCES boards,
    decision      TEXT CHECK (decision IN ('played', 'default', 'void', 'paper', 'bye')),
    first_points  NUMERIC NOT NULL DEFAULT 0, -- in a contest, the score
    second_points NUMERIC NOT NULL DEFAULT 0,
    moves         INTEGER,                    -- in a contest
    climbed       INTEGER NOT NULL DEFAULT 0  -- places on a ladder, by its winner
);
CREATE INDEX pairings_by_tournament ON pairings (tournament, decision);

-- Board 0 is every board of the game.
CREATE TABLE watchers (
    game     TEXT NOT NULL,
    board    INTEGER NOT NULL,
    player   INTEGER NOT NULL REFERENCES players,
    only_end INTEGER NOT NULL CHECK (only_end IN (0, 1)),
    PRIMARY KEY (game, board, player)
) WITHOUT ROWID;

CREATE TABLE availability (
    game     TEXT NOT NULL,
    player   INTEGER NOT NULL REFERENCES players,
    accepts  INTEGER NOT NULL CHECK (accepts IN (0, 1)),
    most     INTEGER CHECK (most >= 0), -- boards at once
    PRIMARY KEY (game, player)
) WITHOUT ROWID;

-- A long search that was asked for by mail, until its answer is in the outbox.
CREATE TABLE jobs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    question    TEXT NOT NULL CHECK (json_valid(question)),
    address     TEXT NOT NULL COLLATE NOCASE,
    in_reply_to TEXT
);

-- What the robot found in a finished game. Its moves are in their stored form.
CREATE TABLE reviews (
    board    INTEGER PRIMARY KEY REFERENCES boards,
    revision INTEGER NOT NULL,
    findings TEXT NOT NULL CHECK (json_valid(findings))
);

-- What to look for in mail and in old pages, for the moment between closing an account and the sweep.
CREATE TABLE erasures (
    id   INTEGER PRIMARY KEY AUTOINCREMENT, -- two processes may sweep at once
    kind TEXT NOT NULL CHECK (kind IN ('player', 'userid', 'address', 'name', 'pages')),
    text TEXT NOT NULL
);

-- What the operator has done with `pbem admin`.
CREATE TABLE admin_log (
    id  INTEGER PRIMARY KEY,
    at  INTEGER NOT NULL,
    act TEXT NOT NULL
);

-- How far each folder of an IMAP mailbox has been read.
CREATE TABLE imap_folders (
    name         TEXT PRIMARY KEY, -- with a digest of the account
    uid_validity INTEGER NOT NULL,
    next_uid     INTEGER NOT NULL,
    deferred     TEXT NOT NULL CHECK (json_valid(deferred)), -- uids to try again
    not_before   INTEGER NOT NULL, -- older mail is left alone
    read_at      INTEGER NOT NULL, -- when a mail was last taken
    -- Older mail that is marked as read may have been handled in a time that a restore has lost.
    unsure_before INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- A reply that may or may not be a move, until its writer says which. Any event ends it.
CREATE TABLE questions (
    id      INTEGER PRIMARY KEY AUTOINCREMENT, -- tokens name it, so it is never reused
    board   INTEGER NOT NULL REFERENCES boards,
    player  INTEGER NOT NULL REFERENCES players,
    moves   TEXT NOT NULL CHECK (json_valid(moves)), -- what it may mean, as typed in a move's place
    comment TEXT NOT NULL,
    plans   TEXT NOT NULL CHECK (json_valid(plans)), -- its `if` and `queue` lines
    UNIQUE (board, player)
);

-- What a mail was about, for a reply to it.
CREATE TABLE topics (
    id        INTEGER PRIMARY KEY AUTOINCREMENT, -- tokens name it, so it is never reused
    player    INTEGER REFERENCES players, -- none for an exercise, which is the same for everyone
    kind      TEXT NOT NULL CHECK (kind IN ('boards', 'exercise', 'preview', 'seeks', 'tournament')),
    detail    TEXT NOT NULL, -- the boards' revisions as JSON, a command, a move, or a name
    mailed_at INTEGER NOT NULL
);
CREATE UNIQUE INDEX topics_by_detail ON topics (ifnull(player, 0), kind, detail);
CREATE INDEX topics_by_age ON topics (mailed_at);

CREATE TABLE lessons_done (
    player  INTEGER NOT NULL REFERENCES players,
    game    TEXT NOT NULL,
    lesson  TEXT NOT NULL, -- its name in the game's lessons.toml
    done_at INTEGER NOT NULL, -- the first time
    PRIMARY KEY (player, game, lesson)
) WITHOUT ROWID;

-- A daily puzzle may come round again, and then counts again.
CREATE TABLE puzzles_solved (
    player    INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    puzzle    TEXT NOT NULL, -- its ID
    daily_of  TEXT NOT NULL, -- the day whose puzzle it was, or empty
    solved_on TEXT NOT NULL, -- a day in the player's time zone
    PRIMARY KEY (player, game, puzzle, daily_of)
) WITHOUT ROWID;

-- Puzzles that a review has made.
CREATE TABLE missed_wins (
    board    INTEGER NOT NULL REFERENCES boards,
    move     INTEGER NOT NULL, -- the number of the one that missed it
    player   INTEGER NOT NULL REFERENCES players,
    revision INTEGER NOT NULL,
    puzzle   TEXT NOT NULL CHECK (json_valid(puzzle)),
    PRIMARY KEY (board, move)
) WITHOUT ROWID;
CREATE INDEX missed_wins_by_player ON missed_wins (player);

-- Checksums of the pieces of a board mail, by which a quote of it is recognised.
CREATE TABLE fingerprints (
    board      INTEGER NOT NULL REFERENCES boards,
    player     INTEGER NOT NULL REFERENCES players,
    revision   INTEGER NOT NULL,
    checksums  BLOB NOT NULL,
    created_at INTEGER NOT NULL
);
CREATE INDEX fingerprints_by_board ON fingerprints (board, revision);

-- Digests of the last lines of an address's latest mails. What they share is a signature.
CREATE TABLE endings (
    mailbox TEXT PRIMARY KEY,
    digests TEXT NOT NULL CHECK (json_valid(digests))
) WITHOUT ROWID;

-- What needs the operator. A row outlasts its problem, so that one that comes and goes is told once.
CREATE TABLE problems (
    topic   TEXT PRIMARY KEY,
    text    TEXT NOT NULL,
    since   INTEGER NOT NULL,
    ends_at INTEGER, -- none while it waits to be mended
    told_at INTEGER
) WITHOUT ROWID;

-- What became of each incoming mail, or of each of its commands, in the server's own words. Every
-- mail adds to it and only `admin trace` reads it, so it has no index.
CREATE TABLE arrivals (
    at      INTEGER NOT NULL,
    mailbox TEXT NOT NULL, -- the sender's key
    player  INTEGER,       -- who logged in
    command TEXT NOT NULL,
    outcome TEXT NOT NULL
);

-- Whose challenges, messages and comments a player does not take.
CREATE TABLE blocks (
    player  INTEGER NOT NULL REFERENCES players,
    blocked INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player, blocked)
) WITHOUT ROWID;

-- Addresses and domains whose mail is ignored, and which no account may take.
CREATE TABLE bans (
    name TEXT PRIMARY KEY,
    at   INTEGER NOT NULL
) WITHOUT ROWID;

-- A class or the like. Once it is removed, its rows stay without names, to keep its boards hidden.
CREATE TABLE player_groups (
    id     INTEGER PRIMARY KEY,
    name   TEXT UNIQUE,
    chat   INTEGER NOT NULL DEFAULT 0 CHECK (chat IN (0, 1)),
    hidden INTEGER NOT NULL DEFAULT 1 CHECK (hidden IN (0, 1)) -- it is closed
);

CREATE TABLE group_members (
    player   INTEGER PRIMARY KEY REFERENCES players,
    group_id INTEGER NOT NULL REFERENCES player_groups,
    name     TEXT, -- the real one, for the group and organisers; erased when the account closes
    is_away  INTEGER NOT NULL DEFAULT 0 CHECK (is_away IN (0, 1)) -- from the group's activity
);
CREATE INDEX group_members_by_group ON group_members (group_id);

-- Those whom the operator lets make groups of their own.
CREATE TABLE teachers (
    player INTEGER PRIMARY KEY REFERENCES players
);

CREATE TABLE group_teachers (
    player   INTEGER NOT NULL REFERENCES teachers,
    group_id INTEGER NOT NULL REFERENCES player_groups,
    PRIMARY KEY (player, group_id)
) WITHOUT ROWID;

-- What a group was last set to do.
CREATE TABLE activities (
    group_id   INTEGER PRIMARY KEY REFERENCES player_groups,
    kind       TEXT NOT NULL CHECK (kind IN ('lessons', 'puzzle', 'play', 'tournament')),
    game       TEXT NOT NULL,
    options    TEXT NOT NULL CHECK (json_valid(options)), -- of the boards in free play
    puzzle     TEXT,
    tournament TEXT REFERENCES tournaments,
    began_at   INTEGER NOT NULL,
    ended_at   INTEGER
);

-- What a player has chosen beyond the form of their mail, and when they last did anything.
CREATE TABLE profiles (
    player       INTEGER PRIMARY KEY REFERENCES players,
    timezone     TEXT NOT NULL DEFAULT 'UTC',
    autovacation INTEGER NOT NULL DEFAULT 0 CHECK (autovacation IN (0, 1)),
    digest_day   TEXT, -- the last day whose digest has been seen to, or none if it is off
    seen_on      TEXT, -- a day in UTC
    puzzle_game  TEXT, -- whose daily puzzle they get by mail
    puzzle_day   TEXT  -- the last day for which that has been seen to
);

-- Comments and chat, for a board's players.
CREATE TABLE talk (
    id     INTEGER PRIMARY KEY,
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER REFERENCES players, -- none for whoever paired others
    moves  INTEGER NOT NULL,           -- how many had been played
    move   TEXT,                       -- the one that it came with
    text   TEXT NOT NULL,
    at     INTEGER NOT NULL
);
CREATE INDEX talk_by_board ON talk (board);

-- What a player wants to remember about a board. Nobody else sees it.
CREATE TABLE notes (
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    text   TEXT NOT NULL,
    PRIMARY KEY (board, player)
) WITHOUT ROWID;

-- The talk that was last held back as perhaps private, until its writer says to send it.
CREATE TABLE held_talk (
    id     INTEGER PRIMARY KEY AUTOINCREMENT, -- tokens name it, so it is never reused
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    text   TEXT NOT NULL,
    UNIQUE (board, player)
);

-- What a player is to be told in the mail that brings a robot's answer.
CREATE TABLE put_off_notices (
    id     INTEGER PRIMARY KEY,
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    text   TEXT NOT NULL
);
CREATE INDEX put_off_notices_by_board ON put_off_notices (board);

-- Games that are wanted, against anyone.
CREATE TABLE seeks (
    id      INTEGER PRIMARY KEY AUTOINCREMENT, -- players type it, so it is never reused
    game    TEXT NOT NULL,
    player  INTEGER NOT NULL REFERENCES players,
    options TEXT NOT NULL CHECK (json_valid(options)),
    count   INTEGER NOT NULL CHECK (count >= 1),
    UNIQUE (game, player, options)
);
