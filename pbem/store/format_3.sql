-- Turns format 2 into format 3. schema.sql explains the tables.

ALTER TABLE boards ADD COLUMN cause TEXT CHECK (cause IN ('won', 'drawn', 'resigned', 'timed_out', 'lapsed',
                                       'cancelled', 'adjudicated', 'agreed', 'declined'));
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
    FROM events, (SELECT (SELECT text FROM notices WHERE board = number) AS told)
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
ALTER TABLE server ADD COLUMN boards_from INTEGER NOT NULL DEFAULT 101;
ALTER TABLE server ADD COLUMN players_from INTEGER NOT NULL DEFAULT 1;

CREATE TABLE held_talk (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    board  INTEGER NOT NULL REFERENCES boards,
    player INTEGER NOT NULL REFERENCES players,
    text   TEXT NOT NULL,
    UNIQUE (board, player)
);

ALTER TABLE seats ADD COLUMN asked INTEGER NOT NULL DEFAULT 0 CHECK (asked IN (0, 1));
ALTER TABLE tournaments ADD COLUMN vacation_days INTEGER NOT NULL DEFAULT 14;
ALTER TABLE entrants ADD COLUMN left_early INTEGER NOT NULL DEFAULT 0 CHECK (left_early IN (0, 1));
ALTER TABLE timekeeper ADD COLUMN needs_server INTEGER NOT NULL DEFAULT 0 CHECK (needs_server IN (0, 1));
ALTER TABLE clocks ADD COLUMN carried INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clocks ADD COLUMN extra INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clocks ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clocks ADD COLUMN away INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clocks ADD COLUMN is_excused INTEGER NOT NULL DEFAULT 0 CHECK (is_excused IN (0, 1));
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

ALTER TABLE deliveries ADD COLUMN blame TEXT
    CHECK (blame IN ('undecided', 'recipient', 'content', 'quota'));
ALTER TABLE deliveries ADD COLUMN reply_code TEXT;
CREATE INDEX deliveries_undecided ON deliveries (mailbox)
    WHERE state = 'waiting' AND blame = 'undecided';
