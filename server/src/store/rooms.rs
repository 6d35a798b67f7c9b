//! Rooms: versioned writes, and the ways of finding them.

use engine::Side;
use protocol::RoomCode;

use super::events::EventRow;
use super::games::{GameKey, GameRow};
use super::schema::{FORMAT, or_skip, read_record};
use super::sql::{Value, params, row};
use super::{Store, StoreResult};
use crate::json;
use crate::player::PlayerId;
use crate::room::{Room, SeekTerms};
use crate::time::{DAY, Now, ServiceTime, WallTime};

/// The most rooms that one search returns, where the caller comes back for more.
const MOST_FOUND: u32 = 200;

row! {
    pub(super) struct RoomRow {
        code: RoomCode,
        version: i64,
        format: i64,
        /// `None` only in a commit that deletes the room.
        record: Option<String>,
    }
}

row! {
    /// The columns by which rooms are found.
    #[derive(Clone, Default, PartialEq, Eq)]
    pub(super) struct Index {
        south: Option<PlayerId>,
        north: Option<PlayerId>,
        unfinished: bool,
        due_at: Option<ServiceTime>,
        wake_at: Option<WallTime>,
        listed_at: Option<WallTime>,
        seek_terms: Option<String>,
        active_day: WallTime,
    }
}

impl Index {
    pub fn of(room: &Room) -> Index {
        Index {
            south: indexed_player(room, Side::South),
            north: indexed_player(room, Side::North),
            unfinished: !room.is_over() && room.seek_terms().is_none(),
            due_at: room.due_at(),
            wake_at: room.wake_at(),
            listed_at: room.listed_at(),
            seek_terms: room.seek_terms().map(|terms| terms.to_string()),
            active_day: room.active_at().rounded_down(DAY),
        }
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
    pub(super) fn from_row(RoomRow { code, version, format, record }: RoomRow) -> StoreResult<StoredRoom> {
        Ok(StoredRoom { code, version, room: read_record(format, &record.unwrap_or_default())? })
    }

    pub(super) fn to_row(&self) -> RoomRow {
        RoomRow { code: self.code, version: self.version, format: FORMAT, record: Some(json::text(&self.room)) }
    }
}

/// The next version of one room, and the rows that are written with it or not at all.
pub struct Commit {
    pub(super) room: RoomRow,
    pub(super) index: Index,
    /// What the index columns held before. `None` for a new room.
    pub(super) previous_index: Option<Index>,
    /// A stored game whose ending this version takes back, since its player never saw it.
    pub(super) reopened: Option<GameKey>,
    /// A game that ends with this version.
    pub(super) game: Option<Box<GameRow>>,
    pub(super) events: Option<Box<EventRow>>,
}

impl Commit {
    pub fn put(previous: Option<&Room>, next: &StoredRoom) -> Commit {
        let StoredRoom { code, ref room, .. } = *next;
        let ended = previous.filter(|previous| previous.is_over());
        let is_stored = ended.is_some_and(|ended| ended.has_same_ending(room));
        let reopened = ended.map(Room::game_number).filter(|&number| number == room.game_number() && !is_stored);
        Commit {
            room: next.to_row(),
            index: Index::of(room),
            previous_index: previous.map(Index::of),
            reopened: reopened.map(|number| GameKey { room: code, number }),
            game: if is_stored { None } else { GameRow::of(code, room).map(Box::new) },
            events: EventRow::of(previous, next).map(Box::new),
        }
    }

    pub fn delete(current: &StoredRoom) -> Commit {
        let room = RoomRow { code: current.code, version: current.version + 1, format: FORMAT, record: None };
        Commit { room, index: Index::default(), previous_index: None, reopened: None, game: None, events: None }
    }
}

const SELECT: &str = "SELECT code, version, format, record, active_day FROM rooms";

impl Store {
    pub async fn room(&self, code: RoomCode) -> StoreResult<Option<StoredRoom>> {
        let rows = self.database.read(&format!("{SELECT} WHERE code = $1"), params![code]).await?;
        rows.one()?.map(StoredRoom::from_row).transpose()
    }

    /// Public games in play, newest first.
    pub async fn listed_rooms(&self, skip: u32, count: u32) -> StoreResult<Vec<StoredRoom>> {
        let sql = format!("{SELECT} WHERE listed_at IS NOT NULL ORDER BY listed_at DESC, code DESC LIMIT $1 OFFSET $2");
        self.rooms(&sql, params![count, skip]).await
    }

    /// The invitations and unfinished games of a player, latest first.
    pub async fn unfinished_rooms(&self, player: PlayerId) -> StoreResult<Vec<StoredRoom>> {
        let sql = format!(
            "{SELECT} WHERE south = $1 AND unfinished = 1 UNION ALL {SELECT} WHERE north = $1 AND unfinished = 1
             ORDER BY active_day DESC LIMIT $2"
        );
        let mut rooms = self.rooms(&sql, params![player, MOST_FOUND]).await?;
        rooms.sort_by_key(|stored| std::cmp::Reverse(stored.room.active_at()));
        Ok(rooms)
    }

    /// Some of the rooms in which a player has a seat.
    pub async fn rooms_of(&self, player: PlayerId) -> StoreResult<Vec<RoomCode>> {
        let sql = "SELECT code FROM rooms WHERE south = $1 UNION ALL SELECT code FROM rooms WHERE north = $1 LIMIT $2";
        self.database.read(sql, params![player, MOST_FOUND]).await?.column("code")
    }

    /// The rooms in which others wait for a quick match on these terms.
    pub async fn seeks(&self, terms: SeekTerms, except: PlayerId) -> StoreResult<Vec<RoomCode>> {
        let sql = "SELECT code FROM rooms WHERE seek_terms = $1 AND south <> $2 LIMIT $3";
        self.database.read(sql, params![terms.to_string(), except, MOST_FOUND]).await?.column("code")
    }

    /// Whether any game's clock is running.
    pub async fn has_deadlines(&self) -> StoreResult<bool> {
        let sql = "SELECT due_at FROM rooms WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1";
        Ok(!self.database.read(sql, params![]).await?.is_empty())
    }

    /// Some of the rooms that need a `Tick` from this release, those with a deadline first.
    pub async fn due_rooms(&self, now: Now) -> StoreResult<Vec<RoomCode>> {
        let due = |column, time| {
            let rooms = format!("SELECT code FROM rooms WHERE {column} <= {time} AND format <= $3");
            format!("SELECT code FROM ({rooms} ORDER BY {column} LIMIT $4) AS due")
        };
        let sql = format!("{} UNION ALL {}", due("due_at", "$1"), due("wake_at", "$2"));
        self.database.read(&sql, params![now.service, now.wall, FORMAT, MOST_FOUND]).await?.column("code")
    }

    /// Some of the rooms in which nothing has happened since the day before this time's.
    pub async fn idle_rooms(&self, since: WallTime) -> StoreResult<Vec<RoomCode>> {
        let sql = "SELECT code FROM rooms WHERE active_day < $1 AND format <= $2 ORDER BY active_day LIMIT $3";
        self.database.read(sql, params![since.rounded_down(DAY), FORMAT, MOST_FOUND]).await?.column("code")
    }

    async fn rooms(&self, sql: &str, params: Vec<Value>) -> StoreResult<Vec<StoredRoom>> {
        let rows = self.database.read(sql, params).await?.all()?;
        Ok(rows.into_iter().map(StoredRoom::from_row).filter_map(or_skip).collect())
    }
}
