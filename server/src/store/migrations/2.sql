-- What a player's next device is handed: the page's name, scores and streaks.
CREATE TABLE profiles (
    player TEXT PRIMARY KEY,
    profile TEXT NOT NULL,
    saved_day BIGINT NOT NULL
);

-- Another hash of each erased token, which leads to nothing but tells the player's other devices to forget.
CREATE TABLE erasures (
    mark TEXT PRIMARY KEY,
    erased_at BIGINT NOT NULL
);
CREATE INDEX erasures_by_age ON erasures (erased_at);

-- The version of each record's format, so that a node leaves alone what a newer release has written.
ALTER TABLE rooms ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN format BIGINT NOT NULL DEFAULT 1;

-- What is still to follow from the commit of one version of a room.
CREATE TABLE events (
    room BIGINT NOT NULL,
    version BIGINT NOT NULL,
    format BIGINT NOT NULL,
    record TEXT NOT NULL,
    claim BIGINT,
    claimed_until BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (room, version)
);
