//! NATS, which carries hints between nodes. It delivers at most once, so it is never the record.

use std::collections::HashSet;
use std::sync::Arc;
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

use super::{RoomHandle, Rooms};

/// Notices beyond this many are dropped while NATS is slow or away, so that it never holds up a move.
const MOST_UNSENT: usize = 4096;
const SUBSCRIBE_WAIT: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Committed { version: i64 },
    Presence,
    Reaction { side: Side, phrase: Phrase },
}

pub struct News {
    client: Client,
    unsent: mpsc::Sender<(RoomCode, Notice)>,
}

/// Dropping it ends the news of one room.
pub type Subscription = AbortOnDropHandle<()>;

fn subject(code: RoomCode) -> String {
    format!("mancala.room.{code}")
}

impl News {
    /// Takes one or more addresses between commas. It keeps trying to connect in the background.
    pub async fn connect(urls: &str) -> anyhow::Result<News> {
        let servers: Vec<ServerAddr> = (urls.split(',').map(|url| url.trim().parse()).collect::<Result<_, _>>())
            .map_err(|_| anyhow!("--nats is not an address like nats://user:password@host:4222"))?;
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let options = match (servers[0].username(), servers[0].password()) {
            (Some(user), Some(password)) => ConnectOptions::with_user_and_password(decode(user), decode(password)),
            (Some(token), None) => ConnectOptions::with_token(decode(token)),
            _ => ConnectOptions::new(),
        };
        let options = options.name("mancala").no_echo().retry_on_initial_connect().subscription_capacity(32);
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
        let (unsent, mut queue) = mpsc::channel::<(RoomCode, Notice)>(MOST_UNSENT);
        let publisher = client.clone();
        tokio::spawn(async move {
            while let Some((code, notice)) = queue.recv().await {
                let _ = publisher.publish(subject(code), crate::wire::json(&notice).into()).await;
            }
        });
        Ok(News { client, unsent })
    }

    pub(super) async fn subscribe(&self, rooms: Arc<Rooms>, code: RoomCode) -> Subscription {
        let (subscribed, when_subscribed) = oneshot::channel();
        let client = self.client.clone();
        let subscription = AbortOnDropHandle::new(tokio::spawn(async move {
            let Ok(mut messages) = client.subscribe(subject(code)).await else { return };
            let _ = subscribed.send(());
            while let Some(message) = messages.next().await {
                if let Ok(notice) = serde_json::from_slice(&message.payload)
                    && let Some(room) = RoomHandle::if_live(&rooms, code)
                {
                    Box::pin(room.hear(notice)).await;
                }
            }
        }));
        if self.client.connection_state() == State::Connected {
            let _ = tokio::time::timeout(SUBSCRIBE_WAIT, when_subscribed).await;
        }
        subscription
    }
}

impl Rooms {
    pub(super) fn tell_other_nodes(&self, code: RoomCode, notice: Notice) {
        if let Some(news) = &self.news {
            let _ = news.unsent.try_send((code, notice));
        }
    }
}

impl RoomHandle {
    async fn hear(&self, notice: Notice) {
        let known = self.contents().stored.as_ref().map_or(0, |stored| stored.version);
        match notice {
            Notice::Reaction { side, phrase } => self.show_reaction(side, phrase),
            Notice::Committed { version } if version <= known => {}
            // A read that fails is made up for by the next survey.
            Notice::Committed { .. } | Notice::Presence => drop(self.catch_up().await),
        }
    }
}
