//! Rooms: versioned writes, and the ways of finding them.

use engine::{BySide, Side};
use protocol::RoomCode;

use super::sql::{Row, Value, codes, params};
use super::{Receipt, Store, StoreResult, games};
use crate::player::PlayerId;
use crate::room::{Room, SeekTerms};
use crate::time::{DAY, Now, ServiceTime, WallTime};
use crate::wire::json;

/// The most rooms that one search returns, where the caller comes back for more.
const HANDFUL: u32 = 200;

pub(super) const ROOM_COLUMNS: [(&str, &str); 3] = [("code", "BIGINT"), ("version", "BIGINT"), ("record", "TEXT")];

/// The columns by which rooms are found, in the order of [`Index::values`].
pub(super) const INDEX_COLUMNS: [(&str, &str); 8] = [
    ("south", "TEXT"),
    ("north", "TEXT"),
    ("unfinished", "BIGINT"),
    ("due_at", "BIGINT"),
    ("wake_at", "BIGINT"),
    ("listed_at", "BIGINT"),
    ("seek_terms", "TEXT"),
    ("active_day", "BIGINT"),
];

/// What those columns hold, in a form that is cheap to compare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Index {
    players: BySide<Option<PlayerId>>,
    unfinished: bool,
    due_at: Option<ServiceTime>,
    wake_at: Option<WallTime>,
    listed_at: Option<WallTime>,
    seek_terms: Option<SeekTerms>,
    active_day: WallTime,
}

impl Index {
    pub fn of(room: &Room) -> Index {
        Index {
            players: BySide::from_fn(|side| indexed_player(room, side)),
            unfinished: !room.is_over() && room.seek_terms().is_none(),
            due_at: room.due_at(),
            wake_at: room.wake_at(),
            listed_at: room.listed_at(),
            seek_terms: room.seek_terms(),
            active_day: room.active_at().rounded_down(DAY),
        }
    }

    pub fn values(&self) -> Vec<Value> {
        let Index { players, unfinished, due_at, wake_at, listed_at, seek_terms, active_day } = *self;
        let seek_terms = seek_terms.map(|terms| terms.to_string());
        params![players.south, players.north, unfinished, due_at, wake_at, listed_at, seek_terms, active_day]
    }
}

pub(super) fn indexed_player(room: &Room, side: Side) -> Option<PlayerId> {
    room.player(side).filter(|&player| player != PlayerId::NOBODY)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredRoom {
    pub code: RoomCode,
    /// From 1. The store takes a version only on top of the one before.
    pub version: i64,
    pub room: Room,
}

impl StoredRoom {
    pub(super) fn from_row(row: &Row) -> StoreResult<StoredRoom> {
        Ok(StoredRoom { code: row.code(0)?, version: row.int(1)?, room: row.json(2)? })
    }
}

/// The next version of one room.
pub struct Commit {
    pub(super) code: RoomCode,
    pub(super) version: i64,
    pub(super) change: Change,
}

#[expect(clippy::large_enum_variant, reason = "nearly every change is a put")]
pub(super) enum Change {
    Put {
        record: Value,
        index: Index,
        /// What the index columns held before. `None` for a new room.
        previous_index: Option<Index>,
        /// A game that ends with this version, and is stored in the same transaction.
        game: Option<Box<[Value; games::COLUMNS.len()]>>,
        /// The number of a stored game whose ending this version takes back, since its player never saw it.
        reopened: Option<u32>,
    },
    Delete,
}

impl Commit {
    pub fn put(previous: Option<&Room>, next: &StoredRoom) -> Commit {
        let StoredRoom { code, version, ref room } = *next;
        let index = Index::of(room);
        let ended = previous.filter(|previous| previous.is_over());
        let is_stored = ended.is_some_and(|ended| ended.has_same_ending(room));
        let change = Change::Put {
            record: json(room).into(),
            previous_index: previous.map(Index::of),
            index,
            game: if is_stored { None } else { games::row(code, room).map(Box::new) },
            reopened: ended.map(Room::game_number).filter(|&number| number == room.game_number() && !is_stored),
        };
        Commit { code, version, change }
    }

    pub fn delete(current: &StoredRoom) -> Commit {
        Commit { code: current.code, version: current.version + 1, change: Change::Delete }
    }
}

impl Store {
    pub fn commit(&self, commit: Commit) -> Receipt {
        self.batcher.commit(commit)
    }

    pub async fn room(&self, code: RoomCode) -> StoreResult<Option<StoredRoom>> {
        Ok(self.rooms("SELECT code, version, record FROM rooms WHERE code = $1", params![code]).await?.pop())
    }

    /// Public games in play, newest first.
    pub async fn listed_rooms(&self, skip: u32, count: u32) -> StoreResult<Vec<StoredRoom>> {
        let sql = "SELECT code, version, record FROM rooms WHERE listed_at IS NOT NULL
                   ORDER BY listed_at DESC, code DESC LIMIT $1 OFFSET $2";
        self.rooms(sql, params![count, skip]).await
    }

    /// The invitations and unfinished games of a player, latest first.
    pub async fn unfinished_rooms(&self, player: PlayerId) -> StoreResult<Vec<StoredRoom>> {
        let sql = "SELECT code, version, record, active_day FROM rooms WHERE south = $1 AND unfinished = 1 UNION ALL
                   SELECT code, version, record, active_day FROM rooms WHERE north = $1 AND unfinished = 1
                   ORDER BY active_day DESC LIMIT $2";
        let mut rooms = self.rooms(sql, params![player, HANDFUL]).await?;
        rooms.sort_by_key(|stored| std::cmp::Reverse(stored.room.active_at()));
        Ok(rooms)
    }

    /// Some of the rooms in which a player has a seat.
    pub async fn rooms_of(&self, player: PlayerId) -> StoreResult<Vec<RoomCode>> {
        let sql = "SELECT code FROM rooms WHERE south = $1 UNION ALL SELECT code FROM rooms WHERE north = $1 LIMIT $2";
        codes(&self.database.read(sql, params![player, HANDFUL]).await?)
    }

    /// The rooms in which others wait for a quick match on these terms.
    pub async fn seeks(&self, terms: SeekTerms, except: PlayerId) -> StoreResult<Vec<RoomCode>> {
        let sql = "SELECT code FROM rooms WHERE seek_terms = $1 AND south <> $2 LIMIT $3";
        codes(&self.database.read(sql, params![terms.to_string(), except, HANDFUL]).await?)
    }

    /// Whether any game's clock is running.
    pub async fn has_deadlines(&self) -> StoreResult<bool> {
        let sql = "SELECT due_at FROM rooms WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1";
        Ok(!self.database.read(sql, params![]).await?.is_empty())
    }

    /// Some of the rooms that need a `Tick`, those with a deadline first.
    pub async fn due_rooms(&self, now: Now) -> StoreResult<Vec<RoomCode>> {
        let sql =
            "SELECT code FROM (SELECT code FROM rooms WHERE due_at <= $1 ORDER BY due_at LIMIT $3) AS due UNION ALL
                   SELECT code FROM (SELECT code FROM rooms WHERE wake_at <= $2 ORDER BY wake_at LIMIT $3) AS waking";
        codes(&self.database.read(sql, params![now.service, now.wall, HANDFUL]).await?)
    }

    /// Some of the rooms in which nothing has happened since the day before this time's.
    pub async fn idle_rooms(&self, since: WallTime) -> StoreResult<Vec<RoomCode>> {
        let sql = "SELECT code FROM rooms WHERE active_day < $1 ORDER BY active_day LIMIT $2";
        codes(&self.database.read(sql, params![since.rounded_down(DAY), HANDFUL]).await?)
    }

    async fn rooms(&self, sql: &str, params: Vec<Value>) -> StoreResult<Vec<StoredRoom>> {
        self.database.read(sql, params).await?.iter().map(StoredRoom::from_row).collect()
    }
}
