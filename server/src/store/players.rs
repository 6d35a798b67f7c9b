//! What is kept of a player apart from their games: a profile, or the mark of an erasure.

use super::sql::{params, row};
use super::{Store, StoreResult};
use crate::player::PlayerId;
use crate::time::{DAY, WallTime};

row! {
    pub(super) struct ProfileRow { player: PlayerId, profile: String, saved_day: WallTime }
}

row! {
    pub(super) struct ErasureRow { mark: String, erased_at: WallTime }
}

impl Store {
    /// The same profile on the same day writes nothing.
    pub async fn save_profile(&self, player: PlayerId, profile: String, now: WallTime) -> StoreResult<()> {
        let sql = "INSERT INTO profiles VALUES ($1, $2, $3)
                   ON CONFLICT (player) DO UPDATE SET profile = $2, saved_day = $3
                   WHERE profiles.profile <> $2 OR profiles.saved_day <> $3";
        self.database.write(sql, params![player, profile, now.rounded_down(DAY)]).await.map(drop)
    }

    pub async fn profile(&self, player: PlayerId) -> StoreResult<Option<String>> {
        let rows = self.database.read("SELECT profile FROM profiles WHERE player = $1", params![player]).await?;
        Ok(rows.column("profile")?.pop())
    }

    pub async fn delete_profile(&self, player: PlayerId) -> StoreResult<()> {
        self.database.write("DELETE FROM profiles WHERE player = $1", params![player]).await.map(drop)
    }

    pub async fn mark_erased(&self, mark: String, now: WallTime) -> StoreResult<()> {
        let sql = "INSERT INTO erasures VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.database.write(sql, params![mark, now]).await.map(drop)
    }

    pub async fn is_erased(&self, mark: String) -> StoreResult<bool> {
        Ok(!self.database.read("SELECT mark FROM erasures WHERE mark = $1", params![mark]).await?.is_empty())
    }

    pub async fn erased_since(&self, time: WallTime) -> StoreResult<Vec<String>> {
        self.database.read("SELECT mark FROM erasures WHERE erased_at >= $1", params![time]).await?.column("mark")
    }

    /// Deletes the profiles that were last saved, and the marks that were made, before this time.
    pub async fn delete_players_before(&self, time: WallTime) -> StoreResult<()> {
        self.database.write("DELETE FROM profiles WHERE saved_day < $1", params![time.rounded_down(DAY)]).await?;
        self.database.write("DELETE FROM erasures WHERE erased_at < $1", params![time]).await.map(drop)
    }
}
