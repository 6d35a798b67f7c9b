-- A database as schema version 1 wrote it. Never edit it: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE copied_rooms (
    code BIGINT PRIMARY KEY,
    version BIGINT NOT NULL
);
CREATE TABLE games (
    room BIGINT NOT NULL,
    number BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    south TEXT,
    north TEXT,
    south_name TEXT NOT NULL,
    north_name TEXT NOT NULL,
    south_result BIGINT,
    record TEXT NOT NULL,
    PRIMARY KEY (room, number)
);
INSERT INTO "games" VALUES(903795207997,1,1798903058451,'3b77e2599e0901165505e96c984956c9',NULL,'Ada','Computer (Hard)',1,'{"start":"0,0,0,0,0,1/24/1,0,0,0,0,0/22/s","moves":"6","result":{"winner":"south","reason":"played_out"},"computers":{"south":null,"north":"hard"},"assisted":true}');
INSERT INTO "games" VALUES(89996798970,1,1798903059256,'3b77e2599e0901165505e96c984956c9','99710768e2a9c5cc59277b7f23d0b525','Ada','李',-1,'{"start":"4,4,4,4,4,4/0/4,4,4,4,4,4/0/s","moves":"3","result":{"winner":"north","reason":"resigned"}}');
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
CREATE TABLE proofs (
    board TEXT PRIMARY KEY,
    proof TEXT NOT NULL
);
CREATE TABLE rooms (
    code BIGINT PRIMARY KEY,
    version BIGINT NOT NULL,
    record TEXT NOT NULL,
    south TEXT,
    north TEXT,
    unfinished BIGINT NOT NULL,
    due_at BIGINT,
    wake_at BIGINT,
    listed_at BIGINT,
    seek_terms TEXT,
    active_day BIGINT NOT NULL
);
INSERT INTO "rooms" VALUES(903795207997,1,'{"kind":"imported","seats":{"south":{"person":{"id":"3b77e2599e0901165505e96c984956c9","name":"Ada"}},"north":{"computer":"hard"}},"score":{"wins":{"south":1,"north":0},"draws":0},"rev":1,"round":{"number":1,"game":{"start":"0,0,0,0,0,1/24/1,0,0,0,0,0/22/s","moves":"6"},"started_at":1798903058451,"outcome":{"winner":"south","reason":"played_out"},"assisted":true},"active_at":1798903058451}','3b77e2599e0901165505e96c984956c9',NULL,0,NULL,NULL,NULL,NULL,1798848000000);
INSERT INTO "rooms" VALUES(89996798970,9,'{"seats":{"south":{"person":{"id":"3b77e2599e0901165505e96c984956c9","name":"Ada"}},"north":{"person":{"id":"99710768e2a9c5cc59277b7f23d0b525","name":"李"}}},"score":{"wins":{"south":0,"north":1},"draws":0},"rev":3,"round":{"number":2,"game":{"start":"4,4,4,4,4,4/0/4,4,4,4,4,4/0/n","moves":"11"},"started_at":1798903059659,"clock":{"control":{"initial_ms":600000,"increment_ms":2000},"left_ms":{"south":600000,"north":600000},"running":{"side":"north","charged_from":2087},"sown_this_turn":0},"offers":{"open":{"kind":"draw","by":"south"},"rematch":null,"since_move":[{"kind":"draw","by":"south"}],"in_vain":{"south":1,"north":0}}},"active_at":1798903060063,"guest_has_moved":true}','3b77e2599e0901165505e96c984956c9','99710768e2a9c5cc59277b7f23d0b525',1,602087,NULL,NULL,NULL,1798848000000);
CREATE TABLE service_clock (
    service_time BIGINT NOT NULL,
    beat_at BIGINT NOT NULL
);
INSERT INTO "service_clock" VALUES(1207,1798903060061);
CREATE TABLE transfers (
    link_hash TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    sealed_token TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX rooms_of_south ON rooms (south) WHERE south IS NOT NULL;
CREATE INDEX rooms_of_north ON rooms (north) WHERE north IS NOT NULL;
CREATE INDEX rooms_due ON rooms (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX rooms_waking ON rooms (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX rooms_listed ON rooms (listed_at, code) WHERE listed_at IS NOT NULL;
CREATE INDEX rooms_seeking ON rooms (seek_terms) WHERE seek_terms IS NOT NULL;
CREATE INDEX rooms_by_day ON rooms (active_day);
CREATE INDEX games_of_south ON games (south, ended_at, south_result) WHERE south IS NOT NULL;
CREATE INDEX games_of_north ON games (north, ended_at, south_result) WHERE north IS NOT NULL;
CREATE INDEX games_by_age ON games (ended_at);
COMMIT;
PRAGMA user_version = 1;
