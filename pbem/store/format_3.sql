-- The new tables of format 3, and what is carried into them. format_3.py runs it.

-- Earlier formats kept no cause, so it is worked out this once from what they did keep.
UPDATE boards SET cause = (
    SELECT CASE
        WHEN kind = 'resign' THEN 'resigned'
        WHEN kind = 'forfeit' THEN 'timed_out'
        WHEN kind = 'award' OR kind = 'draw' AND told LIKE '%operator%' THEN 'adjudicated'
        WHEN kind = 'draw' THEN 'agreed'
        WHEN kind = 'cancel' AND told LIKE '%ran out of time%' THEN 'timed_out'
        WHEN kind = 'cancel' AND told LIKE '% lapse%' THEN 'lapsed'
        WHEN kind = 'cancel' AND told LIKE '% resigned %' THEN 'resigned'
        WHEN kind = 'cancel' THEN 'cancelled'
        WHEN EXISTS (SELECT 1 FROM seats WHERE board = number AND won) THEN 'won'
        ELSE 'drawn' END
    FROM events, (SELECT (SELECT text FROM old_notices WHERE board = number) AS told)
    WHERE board = number AND events.revision = boards.revision
) WHERE status != 'active';

CREATE TABLE erasures (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('player', 'userid', 'address', 'name', 'pages')),
    text TEXT NOT NULL
);
-- Earlier releases left traces of the accounts that they closed.
INSERT INTO erasures (kind, text)
    SELECT 'player', id FROM players WHERE status = 'gone'
    UNION ALL SELECT 'userid', userid FROM players WHERE status = 'gone';

CREATE TABLE held_talk (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    text   TEXT NOT NULL,
    UNIQUE (board, player)
);

-- Time that the operator gave was kept as a start in the future.
UPDATE clocks SET extra = coalesce(max(0, started - (SELECT running FROM timekeeper)), 0);
UPDATE clocks SET started = started - extra, reminded_after = reminded_after + extra,
                  reminder = nullif(reminder, '');
UPDATE seats SET spent = spent - (SELECT extra FROM clocks WHERE clocks.board = seats.board)
WHERE (board, player) IN (SELECT board, player FROM clocks JOIN boards ON number = board
                          WHERE json_extract(options, '$.totaltime') NOT NULL);
CREATE TABLE past_turns (
    board   INTEGER NOT NULL REFERENCES boards,
    step    INTEGER NOT NULL,
    used    INTEGER NOT NULL,
    charged INTEGER NOT NULL,
    extra   INTEGER NOT NULL,
    held    INTEGER NOT NULL,
    away    INTEGER NOT NULL,
    PRIMARY KEY (board, step)
) WITHOUT ROWID;

CREATE INDEX deliveries_undecided ON deliveries (mailbox)
    WHERE state = 'waiting' AND blame = 'undecided';

CREATE TABLE former_userids (
    userid TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
) WITHOUT ROWID;
-- The operator's log has every renaming so far: "Renamed A to B." and "Removed A, who is now B."
WITH RECURSIVE renamings (id, old, new) AS (
    SELECT id, substr(act, 9, instr(act, ' to ') - 9),
           substr(act, instr(act, ' to ') + 4, length(act) - instr(act, ' to ') - 4)
    FROM admin_log WHERE act GLOB 'Renamed * to *'
    UNION ALL
    SELECT id, substr(act, 9, instr(act, ',') - 9),
           substr(act, instr(act, ' now ') + 5, instr(act, '. Cancelled') - instr(act, ' now ') - 5)
    FROM admin_log WHERE act GLOB 'Removed *, who is now *'
), names (userid, player, before) AS (
    SELECT userid, id, NULL FROM players
    UNION SELECT old, player, renamings.id FROM names JOIN renamings
    ON new = userid AND renamings.id < coalesce(before, renamings.id + 1)
)
INSERT OR IGNORE INTO former_userids SELECT userid, player FROM names WHERE before NOT NULL;

CREATE TABLE logins (
    digest     TEXT PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players,
    expires_at INTEGER NOT NULL,
    code_at    INTEGER -- when a mailed code began it, if one did
);
CREATE INDEX logins_by_player ON logins (player);

CREATE TABLE former_addresses (
    player        INTEGER NOT NULL REFERENCES players,
    key           TEXT NOT NULL,
    was_confirmed INTEGER NOT NULL CHECK (was_confirmed IN (0, 1)),
    PRIMARY KEY (player, key)
) WITHOUT ROWID;

UPDATE player_groups SET chat = 0, hidden = 1;

-- A tournament goes to its maker's group, or to the one that half its people or more are in.
UPDATE tournaments SET group_id = coalesce(
    (SELECT group_id FROM group_members WHERE player = maker),
    (SELECT group_members.group_id FROM entrants JOIN group_members USING (player)
     WHERE tournament = tournaments.name GROUP BY 1
     HAVING 2 * count(*) >= (SELECT count(*) FROM entrants JOIN players ON id = player
                             WHERE tournament = tournaments.name AND userid NOT GLOB 'robot*')
     ORDER BY count(*) DESC)
);

CREATE TABLE topics (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player    INTEGER REFERENCES players,
    kind      TEXT NOT NULL CHECK (kind IN ('boards', 'exercise', 'preview', 'seeks', 'tournament')),
    detail    TEXT NOT NULL,
    mailed_at INTEGER NOT NULL
);
CREATE UNIQUE INDEX topics_by_detail ON topics (ifnull(player, 0), kind, detail);
CREATE INDEX topics_by_age ON topics (mailed_at);

CREATE TABLE tallies (
    subject    TEXT NOT NULL,
    kind       TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    amount     INTEGER NOT NULL,
    PRIMARY KEY (subject, kind, expires_at)
) WITHOUT ROWID;
INSERT INTO tallies
    SELECT subject, replace(kind, 'unconfirmed_percent', 'sent_per_day'), expires_at, count(*)
    FROM old_tallies GROUP BY subject, kind, expires_at;
INSERT INTO tallies SELECT payer, key, since + 3600, value FROM allowances, json_each(spent);
INSERT INTO tallies SELECT key, 'idle_mails', idle_at + 86400, idle_mails FROM mailboxes
    WHERE idle_mails AND idle_at;

CREATE TABLE notices (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    board    INTEGER NOT NULL REFERENCES boards,
    revision INTEGER NOT NULL,
    kind     TEXT NOT NULL
             CHECK (kind IN ('start', 'plan', 'swap', 'offer', 'undo', 'time', 'end', 'other')),
    text     TEXT NOT NULL
);
CREATE INDEX notices_by_board ON notices (board);
INSERT INTO notices (board, revision, kind, text)
    SELECT board, revision, iif(text GLOB '* the offer.*' OR text GLOB '*That ends *', 'offer', 'other'), text
    FROM old_notices WHERE text NOT GLOB 'A new game has begun.*';

UPDATE receipts SET result = json_array(json(result), 0, 0) WHERE result NOT NULL;

CREATE TABLE codes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    digest     TEXT NOT NULL UNIQUE,
    purpose    TEXT NOT NULL CHECK (purpose IN ('verify', 'reset', 'invite')),
    player     INTEGER NOT NULL REFERENCES players,
    address    TEXT COLLATE NOCASE CHECK (address NOT NULL OR purpose = 'reset'),
    game       TEXT CHECK ((game IS NOT NULL) = (purpose = 'invite')),
    expires_at INTEGER NOT NULL
);
INSERT INTO sqlite_sequence SELECT 'codes', seq FROM sqlite_sequence WHERE name = 'old_codes';
INSERT INTO codes SELECT id, digest, purpose, player, address, game, expires_at FROM old_codes;
CREATE INDEX codes_by_player ON codes (player);

CREATE TABLE lessons_done (
    player  INTEGER NOT NULL REFERENCES players,
    game    TEXT NOT NULL,
    lesson  TEXT NOT NULL,
    done_at INTEGER NOT NULL,
    PRIMARY KEY (player, game, lesson)
) WITHOUT ROWID;

CREATE TABLE teachers (
    player INTEGER PRIMARY KEY REFERENCES players
);

CREATE TABLE group_teachers (
    player   INTEGER NOT NULL REFERENCES teachers,
    group_id INTEGER NOT NULL REFERENCES player_groups,
    PRIMARY KEY (player, group_id)
) WITHOUT ROWID;

CREATE TABLE activities (
    group_id   INTEGER PRIMARY KEY REFERENCES player_groups,
    kind       TEXT NOT NULL CHECK (kind IN ('lessons', 'puzzle', 'play', 'tournament')),
    game       TEXT NOT NULL,
    options    TEXT NOT NULL CHECK (json_valid(options)),
    puzzle     TEXT,
    tournament TEXT REFERENCES tournaments,
    began_at   INTEGER NOT NULL,
    ended_at   INTEGER
);
REPLACE INTO activities (group_id, kind, game, options, tournament, began_at)
    SELECT group_id, 'tournament', game, '{}', name, opened_at FROM tournaments
    WHERE group_id NOT NULL AND status = 'running' AND format != 'ladder'
    AND coalesce(maker NOT IN (SELECT player FROM group_members), TRUE) ORDER BY rowid;
CREATE TABLE dropped_plans (
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    kind   TEXT NOT NULL CHECK (kind IN ('queue', 'if')),
    cause  TEXT NOT NULL CHECK (cause IN ('other_move', 'other_line', 'unplayable', 'outranked', 'board_changed')),
    PRIMARY KEY (board, player, kind)
) WITHOUT ROWID;

CREATE TABLE put_off_notices (
    id     INTEGER PRIMARY KEY,
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    text   TEXT NOT NULL
);
CREATE INDEX put_off_notices_by_board ON put_off_notices (board);

CREATE TABLE blunders (
    board    INTEGER PRIMARY KEY REFERENCES boards,
    revision INTEGER NOT NULL
);

CREATE INDEX players_guests ON players (created_at) WHERE is_guest;
CREATE INDEX boards_by_guest ON boards (guest) WHERE guest IS NOT NULL;
DROP TRIGGER events_never_change;
DROP TRIGGER events_never_go;
CREATE TRIGGER events_never_change BEFORE UPDATE ON events
WHEN (SELECT guest FROM boards WHERE number = old.board) IS NULL
BEGIN SELECT raise(ABORT, 'the log is only appended to'); END;
CREATE TRIGGER events_never_go BEFORE DELETE ON events
WHEN (SELECT guest FROM boards WHERE number = old.board) IS NULL
BEGIN SELECT raise(ABORT, 'the log is only appended to'); END;

CREATE TABLE puzzles_solved (
    player    INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    puzzle    TEXT NOT NULL,
    daily_of  TEXT NOT NULL,
    solved_on TEXT NOT NULL,
    PRIMARY KEY (player, game, puzzle, daily_of)
) WITHOUT ROWID;

CREATE TABLE missed_wins (
    board    INTEGER NOT NULL REFERENCES boards,
    move     INTEGER NOT NULL,
    player   INTEGER NOT NULL REFERENCES players,
    revision INTEGER NOT NULL,
    puzzle   TEXT NOT NULL CHECK (json_valid(puzzle)),
    PRIMARY KEY (board, move)
) WITHOUT ROWID;
CREATE INDEX missed_wins_by_player ON missed_wins (player);

CREATE TABLE keys (
    digest     TEXT PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (player, name)
);
