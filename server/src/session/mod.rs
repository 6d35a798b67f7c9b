//! One client's conversation: typed messages in, and replies, states and notes out. It knows no transport.

mod connection;
mod entering;
mod identity;

use std::net::IpAddr;
use std::sync::Arc;

use protocol::{ClientMessage, ErrorReason, ServerInfo, ServerMessage};
use tokio_util::task::task_tracker::TaskTrackerToken;

pub use connection::{Close, Connection, HEARTBEAT, Incoming, MOST_MESSAGE_BYTES};

use self::identity::Identity;
use crate::app::App;
use crate::limits::{MessageRate, Party, Slot};
use crate::live::{Outbox, RequestId, RoomHandle, Visit};
use crate::lobby::Seek;
use crate::player::{Player, Secret};
use crate::refusal::Refusal;
use crate::room::{Action, Command};

/// A client that goes on sending after this many refusals for its rate is cut off.
const MOST_STRIKES: u32 = 200;

/// What the transport knows of a client.
pub struct Client {
    pub address: IpAddr,
    /// The token in the browser's cookie when it connected.
    pub cookie: Option<Secret>,
    /// The site as this client reaches it.
    pub site: ServerInfo,
}

pub struct Session {
    app: Arc<App>,
    outbox: Arc<Outbox>,
    identity: Option<Identity>,
    place: Place,
    /// The id of the message in hand, until it is answered.
    request: Option<RequestId>,
    rate: Option<Box<MessageRate>>,
    strikes: u32,
    /// Boxed, as all that a move has no use for.
    client: Box<Client>,
    _counted: Box<(TaskTrackerToken, Slot)>,
}

#[derive(Default)]
enum Place {
    #[default]
    Nowhere,
    Room(Visit),
    Seeking(Box<Seek>),
}

/// The direct reply to a message. Most are answered by the room's next state instead.
type Reply = Result<Option<ServerMessage>, Refusal>;

impl Session {
    /// Lets a client in, within the limits. It must then be [run](Session::run).
    pub fn open(app: &Arc<App>, client: Client) -> Result<Session, Refusal> {
        if app.sessions.len() >= app.settings.max_sockets {
            return Err(Refusal::new(ErrorReason::ServerBusy, "The server is full. Try again in a while."));
        }
        let _counted = Box::new((app.sessions.token(), app.limits.socket(Party::Address(client.address))?));
        let (outbox, identity, place, request, strikes) = Default::default();
        let (app, rate, client) = (app.clone(), app.limits.messages(), Box::new(client));
        Ok(Session { app, outbox, identity, place, request, rate, strikes, client, _counted })
    }

    fn is_flooding(&self) -> bool {
        self.strikes > MOST_STRIKES
    }

    async fn answer(&mut self, id: Option<RequestId>, message: Result<ClientMessage, Refusal>) {
        self.request = id;
        let message = match message {
            Ok(message) => message,
            Err(refusal) => return self.refuse(refusal),
        };
        let is_play =
            matches!(message, ClientMessage::Move { .. } | ClientMessage::Rematch { .. } | ClientMessage::Sync(_));
        if let Err(refusal) = self.check_rate(is_play) {
            return self.reply(Err(refusal));
        }
        let reply = match as_action(&message) {
            Some((game, action)) => self.act(game, action).await,
            None => Box::pin(self.dispatch(message)).await,
        };
        match reply {
            // Only play that goes through earns the wider rate.
            Err(refusal) if is_play => self.refuse(refusal),
            reply => self.reply(reply),
        }
    }

    fn reply(&mut self, reply: Reply) {
        let id = self.request.take();
        let message = reply.unwrap_or_else(|refusal| Some(refusal.into()));
        if let Some(message) = message.or(id.is_some().then_some(ServerMessage::Done)) {
            self.outbox.reply(id.as_ref(), &message);
        }
    }

    /// Answers a message that has not been counted against the socket's rate.
    fn refuse(&mut self, refusal: Refusal) {
        let refusal = self.check_rate(false).err().unwrap_or(refusal);
        self.reply(Err(refusal));
    }

    fn check_rate(&mut self, is_play: bool) -> Result<(), Refusal> {
        let checked = self.rate.as_ref().map_or(Ok(()), |rate| rate.check(is_play));
        self.strikes =
            if checked.is_ok() { self.strikes.saturating_sub(u32::from(!is_play)) } else { self.strikes + 1 };
        checked
    }

    async fn dispatch(&mut self, message: ClientMessage) -> Reply {
        if let ClientMessage::Hello { version, token, name, bot, recall } = message {
            return self.hello(version, token.as_deref(), name.as_deref(), bot, recall).await;
        }
        self.check_not_erased().await?;
        let player = self.player()?.clone();
        let app = self.app.clone();
        match message {
            ClientMessage::Create(setup) => self.create(&player, setup).await,
            ClientMessage::Join { room } => self.take_seat(player, &room, true).await,
            ClientMessage::Resume { room } => self.take_seat(player, &room, false).await,
            ClientMessage::Watch { room } => self.watch(&room).await,
            ClientMessage::WatchFeatured => self.enter(app.listing.featured().await?.visit(None)).await,
            ClientMessage::Seek { seeds, clock } => self.seek(player, seeds, clock).await,
            ClientMessage::Leave => {
                self.leave().await;
                Ok(Some(ServerMessage::Left))
            }
            ClientMessage::FreeSeat => self.command(&Command::FreeSeat(player.id)).await,
            ClientMessage::React { phrase } => {
                let room = self.table()?;
                let side = room.read(|room| room.seat_of(player.id))?.ok_or_else(Refusal::not_seated)?;
                app.limits.reaction(player.id)?;
                room.react(side, phrase);
                Ok(None)
            }
            ClientMessage::History { page } => {
                Ok(Some(ServerMessage::History(app.histories.page(player.id, page).await?)))
            }
            ClientMessage::Import(import) => {
                app.limits.new_room(&self.parties()?)?;
                Ok(Some(ServerMessage::Imported { room: app.device_games.import(&player, &import).await? }))
            }
            ClientMessage::Rename { name } => self.rename(&name).await,
            ClientMessage::Transfer => self.offer_transfer().await,
            ClientMessage::Redeem { secret } => self.redeem(&secret).await,
            ClientMessage::Sync(game) => self.sync(&player, game).await,
            ClientMessage::Retire { game, room: Some(code) } => {
                let retire = Command::Act { player: player.id, game, action: Action::Retire };
                self.find(&code.to_string()).await?.send(&retire).await?;
                Ok(Some(ServerMessage::Done))
            }
            ClientMessage::Keep { profile } => self.keep(profile).await,
            ClientMessage::Recover { code } => self.recover(&code).await,
            ClientMessage::Erase { token } => self.erase(token.as_deref()).await,
            ClientMessage::Ping => Ok(Some(ServerMessage::Pong)),
            _ => unreachable!("hello and the actions are answered earlier"),
        }
    }

    async fn act(&self, game: u32, action: Action) -> Reply {
        self.command(&Command::Act { player: self.player()?.id, game, action }).await
    }

    async fn command(&self, command: &Command) -> Reply {
        if !self.table()?.send(command).await?
            && let Place::Room(visit) = &self.place
        {
            // Even a command that changes nothing gets an answer.
            visit.refresh(&self.outbox);
        }
        Ok(None)
    }

    fn player(&self) -> Result<&Player, Refusal> {
        self.identity().map(|identity| &identity.player)
    }

    fn identity(&self) -> Result<&Identity, Refusal> {
        self.identity.as_ref().ok_or_else(|| Refusal::new(ErrorReason::NoHello, "The first message must be hello."))
    }

    fn parties(&self) -> Result<[Party; 2], Refusal> {
        Ok([Party::Player(self.player()?.id), Party::Address(self.client.address)])
    }

    /// The room that this socket has entered as a player.
    fn table(&self) -> Result<&RoomHandle, Refusal> {
        match &self.place {
            Place::Room(visit) if !visit.is_spectator() => Ok(visit.room()),
            Place::Room(_) => {
                Err(Refusal::new(ErrorReason::NoSeat, "You are watching this game, and have no seat in it."))
            }
            _ => Err(Refusal::new(ErrorReason::NoRoom, "You are in no room. Create, join or resume one first.")),
        }
    }
}

/// What a message does at the table, and in which game.
fn as_action(message: &ClientMessage) -> Option<(u32, Action)> {
    Some(match *message {
        ClientMessage::Move { game, ply, pit, rev } => (game, Action::Move { ply, rev, pit }),
        ClientMessage::Resign { game } => (game, Action::Resign),
        ClientMessage::Rematch { game } => (game, Action::Rematch),
        ClientMessage::Draw { game } => (game, Action::Draw),
        ClientMessage::Takeback { game, rev } => (game, Action::Takeback { rev }),
        ClientMessage::Decline { game } => (game, Action::Decline),
        ClientMessage::Claim { game } => (game, Action::Claim),
        ClientMessage::Hint { game } => (game, Action::Hint),
        ClientMessage::Retire { game, room: None } => (game, Action::Retire),
        _ => return None,
    })
}
