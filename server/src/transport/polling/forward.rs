//! Passing a request to the node that holds its session. It crosses NATS as its method, a space and its body.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{Method, StatusCode};

use super::connection::{Answer, Sessions};
use super::cursor::Cursor;
use crate::cluster::Bus;
use crate::session::HEARTBEAT;

/// While a request waits, the other node is asked this often whether it is still there, and has as long to say so.
const PROBE_INTERVAL: Duration = Duration::from_secs(3);
const ANSWER_WAIT: Duration = HEARTBEAT.saturating_add(Duration::from_secs(10));

/// Answers the requests that other nodes pass to this one.
pub async fn serve(bus: Bus, sessions: Arc<Sessions>) {
    let node = sessions.node;
    let answer = move |request: Bytes| {
        let sessions = sessions.clone();
        async move {
            let (method, body) = split_word(&request)?;
            let Answer(status, body) = sessions.answer(&Method::from_bytes(method).ok()?, body).await;
            Some(join_word(status.as_str(), &body))
        }
    };
    bus.serve_requests(node, answer).await;
}

pub async fn ask(bus: &Bus, cursor: Cursor, method: &Method, body: &[u8]) -> Answer {
    let mut unanswered = EndsSession(Some((bus.clone(), cursor)));
    let node_is_lost = async {
        loop {
            tokio::time::sleep(PROBE_INTERVAL).await;
            let probe = request(bus, cursor, &Method::HEAD, &cursor.reveal(), PROBE_INTERVAL).await;
            if !probe.is_some_and(|Answer(status, _)| status.is_success()) {
                return None;
            }
        }
    };
    let answer = tokio::select! {
        biased;
        answer = request(bus, cursor, method, body, ANSWER_WAIT) => answer,
        nothing = node_is_lost => nothing,
    };
    unanswered.0.take_if(|_| answer.is_some());
    answer.unwrap_or(Answer::GONE)
}

/// The other node cannot see that a client has gone from this one, or that its answer was lost, so it is told.
struct EndsSession(Option<(Bus, Cursor)>);

impl Drop for EndsSession {
    fn drop(&mut self) {
        if let Some((bus, cursor)) = self.0.take() {
            tokio::spawn(async move { request(&bus, cursor, &Method::DELETE, &cursor.reveal(), PROBE_INTERVAL).await });
        }
    }
}

async fn request(bus: &Bus, cursor: Cursor, method: &Method, body: &[u8], wait: Duration) -> Option<Answer> {
    let answer = bus.request(cursor.node, join_word(method.as_str(), body), wait).await?;
    let (status, body) = split_word(&answer)?;
    Some(Answer(StatusCode::from_bytes(status).ok()?, body))
}

fn join_word(word: &str, rest: &[u8]) -> Bytes {
    [word.as_bytes(), b" ", rest].concat().into()
}

fn split_word(bytes: &Bytes) -> Option<(&[u8], Bytes)> {
    let space = bytes.iter().position(|&byte| byte == b' ')?;
    Some((&bytes[..space], bytes.slice(space + 1..)))
}
