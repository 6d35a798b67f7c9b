//! `mancala serve`.

use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use tokio::runtime::Builder;

use super::logging::LogOptions;
use super::{DataFolder, listen_address, private_address};
use crate::app::{App, Settings};
use crate::cluster::Bus;
use crate::computer::{Computer, ComputerOptions, cores};
use crate::store::Store;
use crate::time::DAY;
use crate::transport::{self, Site, SiteOptions, Web};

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
    /// Threads that serve clients [default: one for each core, less one]
    #[arg(long, env = "MANCALA_WORKERS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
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
        let workers = self.workers.map_or(cores().max(2) - 1, usize::from);
        let mut builder = if workers > 1 { Builder::new_multi_thread() } else { Builder::new_current_thread() };
        let runtime = builder.worker_threads(workers).enable_all().build()?;
        let served = runtime.block_on(self.serve());
        runtime.shutdown_timeout(Duration::from_secs(1));
        served
    }

    async fn serve(self) -> anyhow::Result<()> {
        let stop_signal = stop_signal()?;
        let listener = transport::bind(self.listen, "--listen")?;
        let metrics = match self.metrics {
            Some(address) => Some((transport::bind(address, "--metrics")?, transport::metrics::start_recording()?)),
            None => None,
        };
        let data = self.data.path()?;
        let store = match &self.database {
            Some(url) => Store::postgres(url).await?,
            None => Store::sqlite(&data).await?,
        };
        let bus = match &self.nats {
            Some(urls) => Some(Bus::connect(urls).await?),
            None => None,
        };
        let files = rlimit::increase_nofile_limit(u64::from(self.max_sockets) + SPARE_FILES)?;
        let max_sockets = (files - SPARE_FILES.min(files / 4)).min(self.max_sockets.into()) as usize;
        let (rate_limits, retention) = (self.rate_limits == Switch::On, self.retention_days.map(|days| DAY * days));
        let settings = Settings { classroom: self.classroom, rate_limits, max_sockets, retention };
        let app = App::start(store, bus, Computer::start(&self.computer, &data)?, settings);
        let web = Arc::new(Web { app: app.clone(), site: Site::new(self.site, listener.local_addr()?) });
        if let Some((listener, handle)) = metrics {
            tokio::spawn(transport::serve(listener, transport::metrics::router(app.clone(), handle), web.clone()));
        }
        tokio::spawn(transport::serve(listener, transport::router(web.clone()), web.clone()));
        print_addresses(&web.site);
        let workers = tokio::runtime::Handle::current().metrics().num_workers();
        tracing::info!(data = %data.display(), max_sockets, workers, "serving");

        stop_signal.await;
        tracing::info!(sockets = app.sessions.len(), "stopping");
        app.shutdown.cancel();
        app.sessions.close();
        let _ = tokio::time::timeout(SHUTDOWN_WAIT, app.sessions.wait()).await;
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
