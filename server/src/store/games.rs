//! Finished games, and each player's history.

use engine::{BySide, Level, Moves, Outcome, Position, Reason, Side};
use protocol::{FinishedGame, PlayerLabel, Record, RoomCode, RoomKind, is_default};
use serde::{Deserialize, Serialize};

use super::rooms::indexed_player;
use super::sql::{Row, Value, params};
use super::{Store, StoreResult};
use crate::player::PlayerId;
use crate::room::Room;
use crate::time::WallTime;
use crate::wire::json;

/// The table's columns, in the order of [`row`].
pub(super) const COLUMNS: [(&str, &str); 9] = [
    ("room", "BIGINT"),
    ("number", "BIGINT"),
    ("ended_at", "BIGINT"),
    ("south_name", "TEXT"),
    ("north_name", "TEXT"),
    ("record", "TEXT"),
    ("south", "TEXT"),
    ("north", "TEXT"),
    ("south_result", "BIGINT"),
];

const SELECT: &str = "SELECT room, number, ended_at, south_name, north_name, record, south, north FROM games";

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

/// The row for a room's game, if it is over.
pub(super) fn row(code: RoomCode, room: &Room) -> Option<[Value; COLUMNS.len()]> {
    let FinishedGame { game, start, moves, south, north, result, ended_at, assisted, stand_in, .. } =
        room.finished_game(code)?;
    let on_one_device = room.kind() == RoomKind::Imported && north.computer.is_none();
    let counts = result.reason != Reason::Aborted && !on_one_device;
    let south_result: i64 = result.winner.map_or(0, |winner| if winner == Side::South { 1 } else { -1 });
    let computers = BySide { south: south.computer, north: north.computer };
    let bots = BySide { south: south.bot, north: north.bot };
    Some([
        code.into(),
        game.into(),
        (ended_at as i64).into(),
        south.name.into(),
        north.name.into(),
        json(&GameRecord { start, moves, result, computers, bots, assisted, stand_in }).into(),
        indexed_player(room, Side::South).into(),
        indexed_player(room, Side::North).into(),
        counts.then_some(south_result).into(),
    ])
}

fn finished_game(row: &Row, generated_names_only: bool) -> StoreResult<FinishedGame> {
    let GameRecord { start, moves, result, computers, bots, assisted, stand_in } = row.json(5)?;
    let label = |side: Side, name: &str, player_column: usize| {
        let player = row.text(player_column).ok().filter(|_| generated_names_only);
        let player = player.and_then(|id| PlayerId::try_from(id.to_owned()).ok());
        let name = player.map_or_else(|| name.to_owned(), PlayerId::generated_name);
        PlayerLabel { name, computer: computers[side], bot: bots[side] }
    };
    Ok(FinishedGame {
        room: row.code(0)?,
        game: row.int(1)? as u32,
        ended_at: row.int(2)? as u64,
        south: label(Side::South, row.text(3)?, 6),
        north: label(Side::North, row.text(4)?, 7),
        start,
        moves,
        result,
        assisted,
        stand_in,
        seat: None,
    })
}

impl Store {
    pub async fn finished_game(&self, room: RoomCode, number: u32) -> StoreResult<Option<FinishedGame>> {
        let rows =
            self.database.read(&format!("{SELECT} WHERE room = $1 AND number = $2"), params![room, number]).await?;
        rows.first().map(|row| finished_game(row, self.generated_names_only)).transpose()
    }

    /// The games that count for a player, latest first.
    pub async fn games_of(&self, player: PlayerId, skip: u32, count: u32) -> StoreResult<Vec<FinishedGame>> {
        let sql = format!(
            "{SELECT} WHERE south = $1 AND south_result IS NOT NULL UNION ALL
             {SELECT} WHERE north = $1 AND south_result IS NOT NULL
             ORDER BY ended_at DESC, number DESC LIMIT $2 OFFSET $3"
        );
        let with_seat = |row: &Row| {
            let seat = if row.0[6] == player.into() { Side::South } else { Side::North };
            Ok(FinishedGame { seat: Some(seat), ..finished_game(row, self.generated_names_only)? })
        };
        self.database.read(&sql, params![player, count, skip]).await?.iter().map(with_seat).collect()
    }

    pub async fn record_of(&self, player: PlayerId) -> StoreResult<Record> {
        let sql = "SELECT count(*) FILTER (WHERE result > 0), count(*) FILTER (WHERE result < 0),
                          count(*) FILTER (WHERE result = 0)
                   FROM (SELECT south_result AS result FROM games WHERE south = $1 UNION ALL
                         SELECT -south_result FROM games WHERE north = $1) AS results";
        let rows = self.database.read(sql, params![player]).await?;
        let count = |column| rows.first().map_or(Ok(0), |row| row.int(column).map(|count| count as u32));
        Ok(Record { wins: count(0)?, losses: count(1)?, draws: count(2)? })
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
