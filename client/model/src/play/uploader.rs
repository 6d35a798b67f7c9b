//! Tells the server of all that waits in storage, and takes each thing out only once the server has it.

use protocol::{ClientMessage, ErrorReason, RoomCode, ServerMessage};

use crate::connection::{self, Request};
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::id;
use crate::narration;
use crate::storage::{ComputerGame, Key, Storage};

enum Job {
    Erase(String),
    Cancel(RoomCode, u32),
    Save(ComputerGame),
}

/// The outbox and the current game each have a request of their own, so that a backlog holds up no move.
#[derive(Default)]
pub struct Uploader {
    requests: [(Request, Option<Job>); 2],
}

impl Uploader {
    pub fn update(&mut self, event: &Event, cx: &mut Context) {
        for (request, job) in &mut self.requests {
            match (request.reply(event, &cx.io), &*job) {
                (Some(Err(reason)), _) if connection::is_passing(reason) => {}
                (Some(reply), Some(Job::Erase(token))) => finish_erasure(token, reply.err(), cx),
                (Some(reply), Some(Job::Cancel(room, _))) => finish_cancelling(*room, reply.err(), cx),
                (Some(reply), Some(Job::Save(game))) => finish_saving(game, reply, &mut cx.storage),
                _ => {}
            }
        }
    }

    pub fn advance(&mut self, cx: &mut Context) {
        for ((request, job), next) in self.requests.iter_mut().zip([next_in_outbox, current_game]) {
            if cx.is_ready_for(*request)
                && let Some(next) = next(&cx.storage)
                && (matches!(next, Job::Erase(_)) || cx.keep_player())
            {
                *request = cx.send(&match &next {
                    Job::Erase(token) => ClientMessage::Erase { token: Some(token.clone()) },
                    Job::Cancel(room, game) => ClientMessage::Retire { game: *game, room: Some(*room) },
                    Job::Save(game) => game.message(),
                });
                *job = Some(next);
            }
        }
    }
}

fn next_in_outbox(storage: &Storage) -> Option<Job> {
    let outbox = &storage.outbox;
    (outbox.erasures.first().cloned().map(Job::Erase))
        .or(outbox.invitations.first().map(|&(room, game)| Job::Cancel(room, game)))
        .or_else(|| outbox.games.first().cloned().map(Job::Save))
}

/// A room takes its games in order.
fn current_game(storage: &Storage) -> Option<Job> {
    let game = &*storage.computer;
    (!game.is_synced() && storage.outbox.games.iter().all(|earlier| earlier.key != game.key))
        .then(|| Job::Save(game.clone()))
}

fn finish_erasure(token: &str, refusal: Option<ErrorReason>, cx: &mut Context) {
    // Its token is all that can ever erase a player, so no refusal makes the page let go of it.
    if refusal.is_none() {
        cx.storage.outbox.erasures.retain(|waiting| waiting != token);
        cx.notify(say!(erased));
    }
}

fn finish_cancelling(room: RoomCode, refusal: Option<ErrorReason>, cx: &mut Context) {
    cx.storage.outbox.invitations.retain(|&(waiting, _)| waiting != room);
    match refusal {
        None | Some(ErrorReason::UnknownRoom) => cx.notify(say!(invitation_cancelled)),
        Some(reason) => {
            cx.storage.remember_room(Key::UNFINISHED, room, true);
            cx.notify(narration::refusal(reason));
        }
    }
}

/// The game may have changed, or moved to the outbox, since it was sent.
fn finish_saving(sent: &ComputerGame, reply: Result<&ServerMessage, ErrorReason>, storage: &mut Storage) {
    let waiting = &mut storage.outbox.games;
    for game in waiting.iter_mut().chain([&mut *storage.computer]).filter(|game| game.is_same_game(sent)) {
        match reply {
            Ok(&(ServerMessage::Synced { room } | ServerMessage::Imported { room })) => game.confirm(sent.edit, room),
            Err(ErrorReason::Diverged) => game.fork(),
            _ => {}
        }
    }
    waiting.retain(|game| !game.is_synced());
    // A game that this server will not take is kept, but does not hold up the others.
    if reply.is_err_and(|reason| reason != ErrorReason::Diverged)
        && waiting.first().is_some_and(|game| game.is_same_game(sent))
    {
        let refused = waiting.remove(0);
        waiting.push(refused);
    }
}

pub fn view(cx: &Context, frame: &mut Frame) {
    let outbox = &cx.storage.outbox;
    if !outbox.erasures.is_empty() {
        frame.at(id::PENDING).text(say!(erasure_waits));
    } else if !outbox.invitations.is_empty() {
        frame.at(id::PENDING).text(say!(cancelling_waits));
    }
}
