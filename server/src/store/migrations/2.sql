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
