//! Facts on which the server and the page must agree.

/// The paths that the page for playing is served at, beside a room's `r/CODE`.
pub const PLAY_PATHS: [&str; 4] = ["", TWO_PLAYERS_PATH, LESSON_PATH, WATCH_PATH];
/// Two players on one device.
pub const TWO_PLAYERS_PATH: &str = "two";
/// The lesson.
pub const LESSON_PATH: &str = "learn";
/// The public games.
pub const WATCH_PATH: &str = "watch";

/// Where plain requests carry the messages, on a network that blocks WebSockets.
pub const POLL_PATH: &str = "poll";

/// The header that names the player of an HTTP request, and leaves `Authorization` to a proxy's login.
pub const TOKEN_HEADER: &str = "mancala-token";

/// How many games a page of `/api/rooms` has.
pub const GAMES_A_PAGE: u32 = 24;

/// How long a clock waits at the start of a turn, for lag and for watching the other side's seeds travel.
pub fn turn_allowance_ms(seeds_to_watch: u32) -> u32 {
    (400 + 120 * seeds_to_watch).min(1_800)
}
