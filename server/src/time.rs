//! The two kinds of time that rooms are told.

use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

macro_rules! moment {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub i64);

        impl std::ops::Add<Duration> for $name {
            type Output = $name;

            fn add(self, wait: Duration) -> $name {
                $name(self.0 + wait.as_millis() as i64)
            }
        }
    };
}

moment! {
    /// Milliseconds since 1970, for what happens whether or not the server runs.
    WallTime
}

moment! {
    /// Milliseconds for which the service has been up. Game clocks run on it, so downtime costs nobody anything.
    ServiceTime
}

impl WallTime {
    /// The system's time. In a test that has paused tokio's clock, it stands still and jumps with that.
    pub fn now() -> WallTime {
        let (real, tokio) = (Instant::now(), tokio::time::Instant::now().into_std());
        let now = SystemTime::now() + tokio.duration_since(real) - real.duration_since(tokio);
        WallTime(0) + now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
    }

    /// The last whole multiple of `step`, for indexed columns that should not change with every move.
    pub fn rounded_down(self, step: Duration) -> WallTime {
        WallTime(self.0 - self.0 % step.as_millis() as i64)
    }
}

impl ServiceTime {
    /// The milliseconds from `earlier` to this, or 0 if it is not earlier.
    pub fn ms_since(self, earlier: ServiceTime) -> u32 {
        (self.0 - earlier.0).clamp(0, u32::MAX.into()) as u32
    }
}

/// One moment, in both kinds of time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    pub wall: WallTime,
    pub service: ServiceTime,
}
