//! Logs, which go to standard error.

use std::io::IsTerminal;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
pub struct LogOptions {
    /// How much to log: error, warn, info or debug
    #[arg(long, env = "MANCALA_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// Log as text, or as one JSON object a line
    #[arg(long, env = "MANCALA_LOG_FORMAT", value_name = "FORMAT", value_enum, ignore_case = true, default_value_t = Format::Text)]
    log_format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    Text,
    Json,
}

impl LogOptions {
    pub fn start(&self) {
        // Libraries stay at warnings: below that they print frames and query parameters, which hold secrets.
        // NATS logs every retry, so its trouble is reported through its events instead.
        let filter = Targets::new()
            .with_target("mancala", self.log_level)
            .with_target("async_nats", LevelFilter::OFF)
            .with_default(self.log_level.min(LevelFilter::WARN));
        let layer = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
        let layer = match self.log_format {
            Format::Text => layer.with_ansi(std::io::stderr().is_terminal()).boxed(),
            Format::Json => layer.json().boxed(),
        };
        tracing_subscriber::registry().with(layer).with(filter).init();
    }
}
