//! The client's side of a session over plain requests, written from `docs/protocol.md`.

use std::net::SocketAddr;

use reqwest::{Method, RequestBuilder};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::http_client;
use crate::link::Closed;

/// It keeps a request waiting in the background, as a browser would. Dropping it ends the session.
pub struct Polling {
    route: Route,
    /// The first, which will do for sending.
    cursor: String,
    received: mpsc::UnboundedReceiver<Result<String, Closed>>,
    waiting: JoinHandle<()>,
}

/// Sends each request to the next node, as a load balancer might.
#[derive(Clone)]
struct Route {
    http: reqwest::Client,
    nodes: Vec<SocketAddr>,
}

impl Route {
    fn request(&mut self, method: Method, body: String) -> RequestBuilder {
        let url = format!("http://{}/poll", self.nodes[0]);
        self.nodes.rotate_left(1);
        self.http.request(method, url).body(body)
    }

    async fn post(&mut self, body: String) -> Result<String, Closed> {
        let response = self.request(Method::POST, body).send().await.map_err(|_| None)?;
        let is_success = response.status().is_success();
        let text = response.text().await.map_err(|_| None)?;
        if is_success {
            return Ok(text);
        }
        Err(text.split_once(' ').and_then(|(code, reason)| Some((code.parse().ok()?, reason.to_owned()))))
    }

    async fn keep_waiting(&mut self, mut cursor: String, receive: impl Fn(String)) -> Closed {
        loop {
            let answer = match self.post(cursor).await {
                Ok(answer) => answer,
                Err(closed) => return closed,
            };
            let mut lines = answer.split('\n').map(str::to_owned);
            cursor = lines.next().unwrap();
            lines.for_each(&receive);
        }
    }
}

impl Polling {
    pub(crate) async fn open(nodes: &[SocketAddr]) -> Option<Polling> {
        let mut route = Route { http: http_client(), nodes: nodes.to_vec() };
        let cursor = route.post(String::new()).await.ok()?;
        let (sender, received) = mpsc::unbounded_channel();
        let (mut own_route, first) = (route.clone(), cursor.clone());
        let waiting = tokio::spawn(async move {
            let closed = own_route.keep_waiting(first, |message| drop(sender.send(Ok(message)))).await;
            let _ = sender.send(Err(closed));
        });
        Some(Polling { route, cursor, received, waiting })
    }

    pub(crate) async fn send(&mut self, lines: &str) -> Option<()> {
        self.route.post(format!("{}\n{lines}", self.cursor)).await.ok().map(drop)
    }

    pub(crate) async fn next(&mut self) -> Result<String, Closed> {
        self.received.recv().await.unwrap_or(Err(None))
    }

    pub(crate) async fn close(&mut self) {
        let _ = self.route.request(Method::DELETE, self.cursor.clone()).send().await;
    }
}

impl Drop for Polling {
    fn drop(&mut self) {
        // Between two requests there is none to abort.
        if !self.waiting.is_finished() {
            tokio::spawn(self.route.request(Method::DELETE, self.cursor.clone()).send());
        }
        self.waiting.abort();
    }
}
