//! One headless Chromium with a profile of its own, through ChromeDriver.
//!
//! The few WebDriver commands are sent directly, because most of what the tests need is Chromium's own.

use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::{eventually, free_port};

/// A name that leads to this machine and is not `localhost`, so its pages are not a secure context.
pub const PLAIN_HOST: &str = "mancala.test";

const FLAGS: [&str; 10] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--mute-audio",
    // Proxies in tests sign their own.
    "--ignore-certificate-errors",
    // Chromium leaves when the pipe closes, so it cannot outlive its driver.
    "--remote-debugging-pipe",
];

pub struct Driver {
    http: reqwest::Client,
    session: String,
    _process: Child,
    _profile: TempDir,
}

impl Driver {
    pub async fn start() -> Driver {
        let (port, profile) = (free_port(), tempfile::tempdir().unwrap());
        let mut command = Command::new("chromedriver");
        command.arg(format!("--port={port}")).stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true);
        let process = command.spawn().expect("chromedriver is not installed: run tests/install");
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        let root = format!("http://127.0.0.1:{port}");
        eventually("ChromeDriver to start", async || http.get(format!("{root}/status")).send().await.ok()).await;

        let mut flags = FLAGS.map(String::from).to_vec();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        flags.push(format!("--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
        if is_root(&profile) {
            flags.push("--no-sandbox".to_owned());
        }
        let capabilities = json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        let mut driver = Driver { http, session: format!("{root}/session"), _process: process, _profile: profile };
        let session = driver.post("", json!({"capabilities": {"alwaysMatch": capabilities}})).await.unwrap();
        driver.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        driver
    }

    /// Sends a WebDriver command, and returns its value or its error's message.
    pub async fn post(&self, command: &str, body: Value) -> Result<Value, String> {
        answer(self.http.post(format!("{}{command}", self.session)).json(&body)).await
    }

    pub async fn get(&self, command: &str) -> Result<Value, String> {
        answer(self.http.get(format!("{}{command}", self.session))).await
    }
}

async fn answer(request: reqwest::RequestBuilder) -> Result<Value, String> {
    let response = request.send().await.unwrap();
    let succeeded = response.status().is_success();
    let value = response.json::<Value>().await.unwrap()["value"].take();
    if succeeded { Ok(value) } else { Err(value["message"].to_string()) }
}

/// Chromium's sandbox does not start for root.
#[cfg(unix)]
fn is_root(own_folder: &TempDir) -> bool {
    std::os::unix::fs::MetadataExt::uid(&own_folder.path().metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &TempDir) -> bool {
    false
}
