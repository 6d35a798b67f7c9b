//! Finished games, and each player's history.

use engine::{BySide, Level, Moves, Outcome, Position, Reason, Side};
use protocol::{FinishedGame, PlayerLabel, Record, RoomCode, RoomKind, is_default};
use serde::{Deserialize, Serialize};

use super::rooms::indexed_player;
use super::schema::{FORMAT, or_skip, read_record};
use super::sql::{names, params, row};
use super::{Store, StoreResult};
use crate::json;
use crate::player::PlayerId;
use crate::room::Room;
use crate::time::WallTime;

row! {
    pub(super) struct GameKey { room: RoomCode, number: u32 }
}

row! {
    pub(super) struct GameRow {
        room: RoomCode,
        number: u32,
        ended_at: i64,
        south: Option<PlayerId>,
        north: Option<PlayerId>,
        south_name: String,
        north_name: String,
        south_result: Option<i64>,
        format: i64,
        record: String,
    }
}

/// The stored format of all about a game that has no column.
#[derive(Serialize, Deserialize)]
struct GameRecord {
    start: Position,
    moves: Moves,
    result: Outcome,
    #[serde(default, skip_serializing_if = "is_default")]
    computers: BySide<Option<Level>>,
    #[serde(default, skip_serializing_if = "is_default")]
    bots: BySide<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    assisted: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stand_in: Vec<u32>,
}

/// A finished game under the names that it was played by.
pub struct StoredGame {
    pub game: FinishedGame,
    pub players: BySide<Option<PlayerId>>,
}

impl GameRow {
    /// The row for a room's game, if it is over.
    pub fn of(code: RoomCode, room: &Room) -> Option<GameRow> {
        let FinishedGame { game, start, moves, south, north, result, ended_at, assisted, stand_in, .. } =
            room.finished_game(code)?;
        let on_one_device = room.kind() == RoomKind::Imported && north.computer.is_none();
        let counts = result.reason != Reason::Aborted && !on_one_device;
        let computers = BySide { south: south.computer, north: north.computer };
        let bots = BySide { south: south.bot, north: north.bot };
        Some(GameRow {
            room: code,
            number: game,
            ended_at: ended_at as i64,
            south: indexed_player(room, Side::South),
            north: indexed_player(room, Side::North),
            south_name: south.name,
            north_name: north.name,
            south_result: counts.then(|| result.winner.map_or(0, |winner| if winner == Side::South { 1 } else { -1 })),
            format: FORMAT,
            record: json::text(&GameRecord { start, moves, result, computers, bots, assisted, stand_in }),
        })
    }

    fn into_game(self) -> StoreResult<StoredGame> {
        let GameRecord { start, moves, result, computers, bots, assisted, stand_in } =
            read_record(self.format, &self.record)?;
        let label = |side: Side, name| PlayerLabel { name, computer: computers[side], bot: bots[side] };
        let (south, north) = (label(Side::South, self.south_name), label(Side::North, self.north_name));
        let (room, game, ended_at) = (self.room, self.number, self.ended_at as u64);
        Ok(StoredGame {
            game: FinishedGame {
                room,
                game,
                ended_at,
                south,
                north,
                start,
                moves,
                result,
                assisted,
                stand_in,
                seat: None,
            },
            players: BySide { south: self.south, north: self.north },
        })
    }
}

impl Store {
    pub async fn finished_game(&self, room: RoomCode, number: u32) -> StoreResult<Option<StoredGame>> {
        let sql = format!("SELECT {} FROM games WHERE room = $1 AND number = $2", names::<GameRow>(""));
        self.database.read(&sql, params![room, number]).await?.one()?.map(GameRow::into_game).transpose()
    }

    /// The games that count for a player, latest first.
    pub async fn games_of(&self, player: PlayerId, skip: u32, count: u32) -> StoreResult<Vec<StoredGame>> {
        let select = format!("SELECT {} FROM games WHERE south_result IS NOT NULL", names::<GameRow>(""));
        let sql = format!(
            "{select} AND south = $1 UNION ALL {select} AND north = $1
             ORDER BY ended_at DESC, number DESC LIMIT $2 OFFSET $3"
        );
        let rows = self.database.read(&sql, params![player, count, skip]).await?.all()?;
        Ok(rows.into_iter().map(GameRow::into_game).filter_map(or_skip).collect())
    }

    pub async fn record_of(&self, player: PlayerId) -> StoreResult<Record> {
        row! {
            struct Results { wins: u32, losses: u32, draws: u32 }
        }
        let sql = "SELECT count(*) FILTER (WHERE result > 0) AS wins, count(*) FILTER (WHERE result < 0) AS losses,
                          count(*) FILTER (WHERE result = 0) AS draws
                   FROM (SELECT south_result AS result FROM games WHERE south = $1 UNION ALL
                         SELECT -south_result FROM games WHERE north = $1) AS results";
        let results = self.database.read(sql, params![player]).await?.one()?;
        Ok(results.map(|Results { wins, losses, draws }| Record { wins, losses, draws }).unwrap_or_default())
    }

    /// Takes a player out of the games that stay in their opponents' histories.
    pub async fn erase_from_games(&self, player: PlayerId) -> StoreResult<()> {
        for side in Side::BOTH {
            let sql = format!("UPDATE games SET {side} = NULL, {side}_name = $2 WHERE {side} = $1");
            self.database.write(&sql, params![player, PlayerId::NOBODY.generated_name()]).await?;
        }
        Ok(())
    }

    /// Deletes some of the games that ended before this time, and says whether there were any.
    pub async fn delete_games_before(&self, time: WallTime) -> StoreResult<bool> {
        let sql = "DELETE FROM games WHERE (room, number) IN
                   (SELECT room, number FROM games WHERE ended_at < $1 ORDER BY ended_at LIMIT 200) RETURNING room";
        Ok(!self.database.write(sql, params![time]).await?.is_empty())
    }
}
