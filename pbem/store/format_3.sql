-- Turns format 2 into format 3. schema.sql explains the tables.

ALTER TABLE boards ADD COLUMN cause TEXT CHECK (cause IN ('won', 'drawn', 'resigned', 'timed_out', 'lapsed',
                                       'cancelled', 'adjudicated', 'agreed'));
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
