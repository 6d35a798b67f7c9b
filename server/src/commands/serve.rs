//! `mancala serve`.

use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::logging::LogOptions;
use super::{DataFolder, listen_address, private_address};
use crate::app::App;
use crate::computer::{Computer, ComputerOptions, cores};
use crate::http::{self, Site, SiteOptions};
use crate::limits::Limits;
use crate::live::{self, News, Rooms};
use crate::store::{Store, rest_while_gathering};
use crate::time::DAY;

pub const DEFAULT_LISTEN: &str = "0.0.0.0:8080";
/// Files that sockets leave for the database and for page loads.
const SPARE_FILES: u64 = 1000;
const SHUTDOWN_WAIT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Serve {
    /// The address and port to listen on. The default is open to the local network
    #[arg(long, env = "MANCALA_LISTEN", value_name = "ADDR:PORT", default_value = DEFAULT_LISTEN, value_parser = listen_address)]
    listen: SocketAddr,
    #[command(flatten)]
    data: DataFolder,
    /// For a class: generated names only, and every game on the Watch page
    #[arg(long, env = "MANCALA_CLASSROOM", value_parser = BoolishValueParser::new())]
    classroom: bool,
    #[command(flatten)]
    site: SiteOptions,
    #[command(flatten)]
    computer: ComputerOptions,
    /// Delete games this many days after they end, and rooms after as many idle days [default: keep them]
    #[arg(long, env = "MANCALA_RETENTION_DAYS", value_name = "DAYS", value_parser = clap::value_parser!(u32).range(1..))]
    retention_days: Option<u32>,
    /// The limits on each socket, player and address. Turn them off only for a load test
    #[arg(long, env = "MANCALA_RATE_LIMITS", value_enum, ignore_case = true, default_value_t = Switch::On)]
    rate_limits: Switch,
    /// The most sockets to hold open. The system's limit on open files may lower it
    #[arg(long, env = "MANCALA_MAX_SOCKETS", value_name = "N", default_value_t = 100_000)]
    max_sockets: u32,
    /// Keep games in PostgreSQL, which several nodes can share, instead of the data folder
    #[arg(long, env = "MANCALA_DATABASE", value_name = "postgres://…", hide_env_values = true)]
    database: Option<String>,
    /// The NATS servers, between commas, that carry moves between nodes
    #[arg(long, env = "MANCALA_NATS", value_name = "nats://…", hide_env_values = true, requires = "database")]
    nats: Option<String>,
    /// Serve Prometheus metrics at /metrics on this separate address [default: off]
    #[arg(long, env = "MANCALA_METRICS", value_name = "ADDR:PORT", value_parser = private_address)]
    metrics: Option<SocketAddr>,
    #[command(flatten)]
    log: LogOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Switch {
    On,
    Off,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<()> {
        self.log.start();
        // One core is left for the disk's writer and the computer.
        let cores = cores();
        let mut builder = if cores > 2 { Builder::new_multi_thread() } else { Builder::new_current_thread() };
        let runtime =
            builder.worker_threads(cores.max(2) - 1).on_thread_park(rest_while_gathering).enable_all().build()?;
        let served = runtime.block_on(self.serve());
        runtime.shutdown_timeout(Duration::from_secs(1));
        served
    }

    async fn serve(self) -> anyhow::Result<()> {
        let stop_signal = stop_signal()?;
        let listener = http::bind(self.listen, "--listen")?;
        let metrics = match self.metrics {
            Some(address) => Some((http::bind(address, "--metrics")?, http::metrics::start_recording()?)),
            None => None,
        };
        let data = self.data.path()?;
        let mut store = match &self.database {
            Some(url) => Store::postgres(url).await?,
            None => Store::sqlite(&data).await?,
        };
        store.generated_names_only = self.classroom;
        let news = match &self.nats {
            Some(urls) => Some(News::connect(urls).await?),
            None => None,
        };
        let files = rlimit::increase_nofile_limit(u64::from(self.max_sockets) + SPARE_FILES)?;
        let app = Arc::new(App {
            rooms: Rooms::start(store, news, Computer::start(&self.computer, &data)?, self.classroom),
            matchmaker: Default::default(),
            listing: Default::default(),
            erasures: Default::default(),
            studies: Default::default(),
            limits: Limits::start(self.rate_limits == Switch::On),
            site: Site::new(self.site, listener.local_addr()?),
            max_sockets: (files - SPARE_FILES.min(files / 4)).min(self.max_sockets.into()) as usize,
            sockets: TaskTracker::new(),
            shutdown: CancellationToken::new(),
        });
        if app.rooms.store.is_shared() {
            tokio::spawn(app.erasures.clone().follow(app.rooms.clone()));
        }
        if let Some(days) = self.retention_days {
            tokio::spawn(live::discard_old_games(app.rooms.clone(), DAY * days));
        }
        if let Some((listener, handle)) = metrics {
            tokio::spawn(http::serve(listener, http::metrics::router(app.clone(), handle), app.clone()));
        }
        tokio::spawn(http::serve(listener, http::router(app.clone()), app.clone()));
        print_addresses(&app.site);
        tracing::info!(data = %data.display(), max_sockets = app.max_sockets, "serving");

        stop_signal.await;
        tracing::info!(sockets = app.sockets.len(), "stopping");
        app.shutdown.cancel();
        app.sockets.close();
        let _ = tokio::time::timeout(SHUTDOWN_WAIT, app.sockets.wait()).await;
        Ok(())
    }
}

fn print_addresses(site: &Site) {
    let addresses = [
        ("Play on this computer:", Some(site.local_url())),
        ("On the same network:  ", site.network_url()),
        ("Invitations carry:    ", site.public_url().map(ToString::to_string)),
    ];
    for (label, url) in addresses {
        if let Some(url) = url {
            // A closed standard output is no reason to stop serving.
            let _ = writeln!(std::io::stdout(), "{label} {url}");
        }
    }
}

/// Listens from the moment it is called, so that an early signal is not missed.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Past a limit on file size, a write should fail as on a full disk, and not end the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
