//! Carries a token to another browser without the server ever storing it in a readable form.

use std::time::Duration;

use super::Secret;

pub const LIFETIME: Duration = Duration::from_secs(10 * 60);

/// What a transfer is filed under. The link's secret cannot be worked out from it.
pub fn key(link: &Secret) -> String {
    hex::encode(link.derive("transfer key"))
}

/// Seals a token with a pad that only the link's holder can make, and that is used once. Sealing again opens it.
pub fn seal(token: &Secret, link: &Secret) -> Secret {
    let pad = link.derive("transfer pad");
    Secret(std::array::from_fn(|index| token.0[index] ^ pad[index]))
}
