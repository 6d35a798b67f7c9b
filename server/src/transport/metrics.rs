//! Prometheus metrics, on an address of their own.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::routing::get;
use metrics::{counter, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::app::App;

const SECONDS_BUCKETS: [f64; 10] = [0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2.0];

/// Must come before anything registers a metric. Without it, recording one does nothing.
pub fn start_recording() -> anyhow::Result<PrometheusHandle> {
    let handle = PrometheusBuilder::new().set_buckets(&SECONDS_BUCKETS)?.install_recorder()?;
    let upkeep = handle.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(Duration::from_secs(5)).await;
            upkeep.run_upkeep();
        }
    });
    Ok(handle)
}

pub fn router(app: Arc<App>, handle: PrometheusHandle) -> Router {
    let render = move || async move {
        gauge!("mancala_sockets").set(app.sessions.len() as f64);
        gauge!("mancala_rooms").set(app.rooms.count() as f64);
        gauge!("mancala_computer_queue").set(app.computer.queue_len() as f64);
        counter!("mancala_moves_total").absolute(app.rooms.moves());
        handle.render()
    };
    Router::new().route("/metrics", get(render))
}
