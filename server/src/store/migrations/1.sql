-- Both SQLite and PostgreSQL run this text as it is. Times are in milliseconds.

CREATE TABLE rooms (
    code BIGINT PRIMARY KEY,
    version BIGINT NOT NULL,
    record TEXT NOT NULL,
    -- The columns below repeat what the record says, so that rooms can be found.
    south TEXT,
    north TEXT,
    unfinished BIGINT NOT NULL,
    due_at BIGINT,
    wake_at BIGINT,
    listed_at BIGINT,
    seek_terms TEXT,
    active_day BIGINT NOT NULL
);
CREATE INDEX rooms_of_south ON rooms (south) WHERE south IS NOT NULL;
CREATE INDEX rooms_of_north ON rooms (north) WHERE north IS NOT NULL;
CREATE INDEX rooms_due ON rooms (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX rooms_waking ON rooms (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX rooms_listed ON rooms (listed_at, code) WHERE listed_at IS NOT NULL;
CREATE INDEX rooms_seeking ON rooms (seek_terms) WHERE seek_terms IS NOT NULL;
CREATE INDEX rooms_by_day ON rooms (active_day);

CREATE TABLE games (
    room BIGINT NOT NULL,
    number BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    south TEXT,
    north TEXT,
    -- Names stand outside the record, so that one statement erases them.
    south_name TEXT NOT NULL,
    north_name TEXT NOT NULL,
    -- 1 if south won, -1 if north did, 0 for a draw, and null if the game counts for nobody.
    south_result BIGINT,
    record TEXT NOT NULL,
    PRIMARY KEY (room, number)
);
CREATE INDEX games_of_south ON games (south, ended_at, south_result) WHERE south IS NOT NULL;
CREATE INDEX games_of_north ON games (north, ended_at, south_result) WHERE north IS NOT NULL;
CREATE INDEX games_by_age ON games (ended_at);

-- What the solver has proven about a board.
CREATE TABLE proofs (
    board TEXT PRIMARY KEY,
    proof TEXT NOT NULL
);

CREATE TABLE transfers (
    link_hash TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    sealed_token TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE service_clock (
    service_time BIGINT NOT NULL,
    beat_at BIGINT NOT NULL
);
INSERT INTO service_clock VALUES (0, 0);

-- What `mancala migrate` has brought, so that a second run undoes no later play or erasure.
CREATE TABLE copied_rooms (
    code BIGINT PRIMARY KEY,
    version BIGINT NOT NULL
);

-- Only servers that share a database use these two.
CREATE TABLE nodes (
    id BIGINT PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

CREATE TABLE presence (
    room BIGINT NOT NULL,
    node BIGINT NOT NULL,
    south BIGINT NOT NULL,
    north BIGINT NOT NULL,
    spectators BIGINT NOT NULL,
    PRIMARY KEY (room, node)
);
