//! Pending moves of a player to another browser.

use super::sql::params;
use super::{Store, StoreResult};
use crate::player::{PlayerId, Secret, transfer};
use crate::time::WallTime;

impl Store {
    /// Returns the secret for a new link.
    pub async fn offer_transfer(&self, token: &Secret, now: WallTime) -> StoreResult<Secret> {
        self.database.write("DELETE FROM transfers WHERE expires_at <= $1", params![now]).await?;
        let link = Secret::random();
        let sealed = transfer::seal(token, &link).reveal();
        let row = params![transfer::key(&link), token.player_id(), sealed, now + transfer::LIFETIME];
        self.database.write("INSERT INTO transfers VALUES ($1, $2, $3, $4)", row).await?;
        Ok(link)
    }

    /// Uses a link up, and returns the token that it carried.
    pub async fn redeem_transfer(&self, link: &Secret, now: WallTime) -> StoreResult<Option<Secret>> {
        let sql = "DELETE FROM transfers WHERE link_hash = $1 AND expires_at > $2 RETURNING sealed_token";
        let rows = self.database.write(sql, params![transfer::key(link), now]).await?;
        let sealed = rows.column::<String>("sealed_token")?.pop().as_deref().and_then(Secret::parse);
        Ok(sealed.map(|sealed| transfer::seal(&sealed, link)))
    }

    pub async fn cancel_transfers(&self, player: PlayerId) -> StoreResult<()> {
        self.database.write("DELETE FROM transfers WHERE player = $1", params![player]).await.map(drop)
    }
}
