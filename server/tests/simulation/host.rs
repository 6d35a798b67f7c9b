//! As little of a server as will carry the real rules: rooms in a map, and a session for each connection.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use engine::{Level, Side};
use fastrand::Rng;
use mancala::player::{Player, PlayerId, Secret};
use mancala::refusal::Refusal;
use mancala::room::{Action, Command, Context, Decision, Room, View};
use mancala::time::Now;
use protocol::{
    ClientMessage, DeviceGame, ErrorReason, FinishedGame, History, Record, RoomCode, ServerInfo, ServerMessage,
};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Host {
    /// Lost in a restart. All else is on disk.
    pub sessions: BTreeMap<usize, Session>,
    /// What is to be sent, and on which connection.
    pub outgoing: Vec<(usize, String)>,
    pub replaced_answers: usize,
    rooms: BTreeMap<u64, Room>,
    finished: BTreeMap<(u64, u32), (PlayerId, FinishedGame)>,
    erased: Vec<String>,
}

pub struct Session {
    token: String,
    room: Option<RoomCode>,
}

fn player(token: &str) -> Player {
    Player { id: Secret::parse(token).unwrap().player_id(), typed_name: None, bot: false }
}

fn code_for(owner: &Player, key: u64) -> RoomCode {
    let mut hasher = DefaultHasher::new();
    (owner.id, key).hash(&mut hasher);
    RoomCode::from_bits(hasher.finish())
}

impl Host {
    pub fn receive(&mut self, link: usize, text: &str, random: &mut Rng) {
        let id = serde_json::from_str::<Value>(text).unwrap()["id"].clone();
        let reply = self.answer(link, serde_json::from_str(text).unwrap(), random).unwrap_or_else(ServerMessage::from);
        let mut answer = json!(reply);
        answer["id"] = id;
        self.outgoing.push((link, answer.to_string()));
        if let ServerMessage::Entered { room, .. } = reply {
            self.push(room);
        }
    }

    fn answer(&mut self, link: usize, message: ClientMessage, random: &mut Rng) -> Result<ServerMessage, Refusal> {
        if let ClientMessage::Hello { token, .. } = message {
            if self.sessions.contains_key(&link) {
                return Err(Refusal::new(ErrorReason::SecondHello, ""));
            }
            let erased = token.as_ref().is_some_and(|token| self.is_erased(token));
            let token = token.filter(|_| !erased).unwrap_or(format!("{:032x}", random.u128(..)));
            self.sessions.insert(link, Session { token: token.clone(), room: None });
            return Ok(ServerMessage::Welcome {
                token,
                name: String::new(),
                server: ServerInfo::default(),
                profile: None,
                erased,
            });
        }
        let session = self.sessions.get(&link).filter(|session| !self.is_erased(&session.token));
        let token = session.ok_or(Refusal::new(ErrorReason::NoHello, ""))?.token.clone();
        let sender = player(&token);
        if message != ClientMessage::Ping && random.u8(..40) == 0 {
            return Err(Refusal::new(ErrorReason::StorageDown, ""));
        }
        let entered = match message {
            ClientMessage::Sync(game) => return self.sync(&sender, &game),
            ClientMessage::History { .. } => return Ok(ServerMessage::History(self.history(Some(&token)))),
            ClientMessage::Ping => return Ok(ServerMessage::Pong),
            ClientMessage::Keep { .. } => return Ok(ServerMessage::Done),
            ClientMessage::Erase { token } => return self.erase(token.unwrap()),
            ClientMessage::Retire { game, room } => {
                self.send(room.unwrap(), &Command::Act { player: sender.id, game, action: Action::Retire })?;
                return Ok(ServerMessage::Done);
            }
            ClientMessage::Leave => None,
            ClientMessage::Create(setup) => {
                let code = code_for(&sender, setup.key.unwrap());
                if !self.has_room(code) {
                    self.store(code, Room::create(&sender, setup, Side::South, Now::default())?);
                }
                Some(code)
            }
            ClientMessage::Resume { room } => {
                let code = room.parse().unwrap();
                self.room(code)?.seat_of(sender.id).ok_or_else(Refusal::not_seated)?;
                Some(code)
            }
            other => panic!("the page had no cause to send {other:?}"),
        };
        self.sessions.get_mut(&link).unwrap().room = entered;
        Ok(entered.map_or(ServerMessage::Left, |room| ServerMessage::Entered { room, seat: Some(Side::South) }))
    }

    fn sync(&mut self, sender: &Player, sent: &DeviceGame) -> Result<ServerMessage, Refusal> {
        let code = sent.room.filter(|&room| self.has_room(room)).unwrap_or(code_for(sender, sent.key));
        if !self.has_room(code) {
            self.store(code, Room::from_device(sender, sent, Now::default())?);
        }
        let before = self.room(code)?.clone();
        match self.send(code, &Command::Sync(sender.id, sent.clone())) {
            Err(refusal) if refusal.reason == ErrorReason::Outdated => {
                Room::check_earlier(sent, self.finished.get(&(code.bits(), sent.game)).map(|(_, game)| game))?;
            }
            result => result?,
        }
        let after = self.room(code)?;
        let is_rewritten =
            after.game_number() == before.game_number() && !after.game().moves().starts_with(before.game().moves());
        self.replaced_answers += usize::from(is_rewritten && !sent.assisted);
        Ok(ServerMessage::Synced { room: code })
    }

    fn erase(&mut self, token: String) -> Result<ServerMessage, Refusal> {
        let id = player(&token).id;
        self.rooms.retain(|_, room| room.seat_of(id).is_none());
        self.finished.retain(|_, (owner, _)| *owner != id);
        self.erased.push(token);
        Ok(ServerMessage::Done)
    }

    fn room(&self, code: RoomCode) -> Result<&Room, Refusal> {
        self.rooms.get(&code.bits()).ok_or_else(Refusal::no_such_room)
    }

    fn send(&mut self, code: RoomCode, command: &Command) -> Result<(), Refusal> {
        match self.room(code)?.decide(command, &Context::default())? {
            Decision::Unchanged => {}
            Decision::Next(room) => self.store(code, room),
            Decision::Delete => {
                self.rooms.remove(&code.bits());
                for (&link, session) in self.sessions.iter_mut().filter(|(_, session)| session.room == Some(code)) {
                    session.room = None;
                    self.outgoing.push((link, json!(ServerMessage::Left).to_string()));
                }
            }
        }
        Ok(())
    }

    fn store(&mut self, code: RoomCode, room: Room) {
        let key = (code.bits(), room.game_number());
        match room.finished_game(code) {
            Some(game) => self.finished.insert(key, (room.player(Side::South).unwrap(), game)),
            None => self.finished.remove(&key),
        };
        self.rooms.insert(code.bits(), room);
        self.push(code);
    }

    fn push(&mut self, code: RoomCode) {
        let state = json!(ServerMessage::State(self.rooms[&code.bits()].state(code, &View::default()))).to_string();
        let inside = self.sessions.iter().filter(|(_, session)| session.room == Some(code));
        self.outgoing.extend(inside.map(|(&link, _)| (link, state.clone())));
    }

    /// Makes the computer's move wherever it has one. Any legal move will do.
    pub fn think(&mut self, random: &mut Rng) {
        for (bits, room) in self
            .rooms
            .iter()
            .filter(|(_, room)| room.computer_to_move().is_some())
            .map(|(&bits, room)| (bits, room.clone()))
            .collect::<Vec<_>>()
        {
            let pit = Level::Easy.choose(&room.game().position(), random.u64(..)).unwrap();
            let command = Command::ComputerMove { game: room.game_number(), rev: room.rev(), pit, proven: true };
            self.send(RoomCode::from_bits(bits), &command).unwrap();
        }
    }

    pub fn history(&self, token: Option<&str>) -> History {
        let id = token.map_or(PlayerId::NOBODY, |token| player(token).id);
        let own = self.finished.values().filter(|(owner, _)| *owner == id);
        let finished: Vec<_> = own.map(|(_, game)| FinishedGame { seat: Some(Side::South), ..game.clone() }).collect();
        let scored = finished.iter().filter(|game| game.result != engine::Outcome::ABORTED);
        let count = |winner| scored.clone().filter(|game| game.result.winner == winner).count() as u32;
        let record = Record { wins: count(Some(Side::South)), losses: count(Some(Side::North)), draws: count(None) };
        let open = self
            .rooms
            .iter()
            .filter(|(_, room)| !room.is_over())
            .filter_map(|(&bits, room)| room.open_game(RoomCode::from_bits(bits), id, false))
            .collect();
        History { open, finished, more: false, record }
    }

    pub fn finished_game(&self, code: RoomCode, number: u32) -> Option<&FinishedGame> {
        self.finished.get(&(code.bits(), number)).map(|(_, game)| game)
    }

    pub fn has_room(&self, code: RoomCode) -> bool {
        self.room(code).is_ok()
    }

    pub fn is_erased(&self, token: &str) -> bool {
        self.erased.iter().any(|erased| erased == token)
    }
}
