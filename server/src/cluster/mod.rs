//! NATS, which carries messages between nodes. It delivers at most once, so it is never the record.

mod forward;

use std::collections::HashSet;
use std::time::Duration;

use anyhow::anyhow;
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use engine::Side;
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use protocol::{Phrase, RoomCode};
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::AbortOnDropHandle;

/// Messages beyond this many are dropped while NATS or their reader is slow, so that it never holds up a move.
const MOST_WAITING: usize = 4096;
const SUBSCRIBE_WAIT: Duration = Duration::from_millis(100);

/// What one node tells the others that hold a room.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Committed { version: i64 },
    Presence,
    Reaction { side: Side, phrase: Phrase },
}

#[derive(Clone)]
pub struct Bus {
    client: Client,
    unsent: mpsc::Sender<(RoomCode, Notice)>,
}

/// Dropping it unsubscribes.
pub type Subscription = AbortOnDropHandle<()>;

fn subject(code: RoomCode) -> String {
    format!("mancala.room.{code}")
}

impl Bus {
    /// Takes one or more addresses between commas. It keeps trying to connect in the background.
    pub async fn connect(urls: &str) -> anyhow::Result<Bus> {
        let servers: Vec<ServerAddr> = (urls.split(',').map(|url| url.trim().parse()).collect::<Result<_, _>>())
            .map_err(|_| anyhow!("--nats is not an address like nats://user:password@host:4222"))?;
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let options = match (servers[0].username(), servers[0].password()) {
            (Some(user), Some(password)) => ConnectOptions::with_user_and_password(decode(user), decode(password)),
            (Some(token), None) => ConnectOptions::with_token(decode(token)),
            _ => ConnectOptions::new(),
        };
        let options = options
            .name("mancala")
            .custom_inbox_prefix("mancala.inbox")
            .no_echo()
            .retry_on_initial_connect()
            .subscription_capacity(MOST_WAITING);
        let reported = parking_lot::Mutex::new(HashSet::new());
        let options = options.ping_interval(Duration::from_secs(5)).event_callback(move |event| {
            // Each retry brings the same events again, and each is logged once an outage.
            if event == Event::Connected {
                reported.lock().clear();
                tracing::info!("connected to NATS");
            } else if reported.lock().insert(std::mem::discriminant(&event)) {
                tracing::warn!(%event, "trouble with NATS, so moves reach other nodes more slowly");
            }
            async {}
        });
        let client = options.connect(servers).await?;
        let (unsent, mut queue) = mpsc::channel::<(RoomCode, Notice)>(MOST_WAITING);
        let publisher = client.clone();
        tokio::spawn(async move {
            while let Some((code, notice)) = queue.recv().await {
                let _ = publisher.publish(subject(code), crate::json::text(&notice).into()).await;
            }
        });
        Ok(Bus { client, unsent })
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    pub fn publish(&self, code: RoomCode, notice: Notice) {
        let _ = self.unsent.try_send((code, notice));
    }

    /// Hands a room's notices to `hear`, one at a time.
    pub async fn subscribe<Hearing: Future<Output = ()> + Send>(
        &self,
        code: RoomCode,
        hear: impl Fn(Notice) -> Hearing + Send + 'static,
    ) -> Subscription {
        let (subscribed, when_subscribed) = oneshot::channel();
        let client = self.client.clone();
        let subscription = AbortOnDropHandle::new(tokio::spawn(async move {
            let Ok(mut messages) = client.subscribe(subject(code)).await else { return };
            let _ = subscribed.send(());
            while let Some(message) = messages.next().await {
                if let Ok(notice) = serde_json::from_slice(&message.payload) {
                    Box::pin(hear(notice)).await;
                }
            }
        }));
        if self.is_connected() {
            let _ = tokio::time::timeout(SUBSCRIBE_WAIT, when_subscribed).await;
        }
        subscription
    }
}
