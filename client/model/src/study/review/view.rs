//! Draws a game under review.

use engine::{Pit, Position, Side};
use protocol::PlyReview;

use crate::context::Context;
use crate::frame::Frame;
use crate::markup::{id, part};
use crate::poll::Progress;
use crate::study::review::reviewed::{self, Reviewed};
use crate::study::review::{comment, findings, graph, list};
use crate::study::screen;
use crate::study::stepper::Stepper;
use crate::study::tags::{self, Tag};
use crate::words::sentences;
use crate::{coach, narration};

pub fn view(review: &Reviewed, stepper: &Stepper, cx: &Context, frame: &mut Frame) {
    let (Reviewed { game, findings, .. }, near, current) = (review, stepper.seating.near, stepper.focus(cx));
    let deciding = findings.deciding(game.result).map(|ply| ply.ply as usize);
    frame.at(id::APP).flag("data-empty", false);
    list::view(stepper.line(), &stepper.seating, findings, current, deciding, frame);
    graph::view(findings, near, current, frame);
    Side::BOTH.into_iter().for_each(|side| view_player(review, stepper, side, frame));
    let before = stepper.line().truncated(current).position();
    match before.turn().zip(game.moves.get(current)) {
        Some((side, &pit)) => view_move(review, stepper, (&before, side, pit), cx, frame),
        None => view_end(review, stepper, frame),
    }
    view_progress(review, frame);
    frame.at(id::NEXT_MISTAKE).enable(review.next_mistake(stepper, cx).is_some());
    frame.at(id::ANALYSE).attribute("href", &screen::analysis_address(&before, near));
}

fn view_player(review: &Reviewed, stepper: &Stepper, side: Side, frame: &mut Frame) {
    let (players, player) = (&stepper.seating.players, reviewed::player(&review.game, side));
    let (block, leader) =
        if side == stepper.seating.near { (id::NEAR, id::LEADER_NEAR) } else { (id::FAR, id::LEADER_FAR) };
    let name = &players.names[side];
    frame.at(leader).text(name);
    frame.at(block).part(part::NAME).text(&narration::labelled(name, None, player.bot && players.you != Some(side)));
    frame.part(part::LEVEL).text(player.computer.filter(|_| name == say!(computer)).map_or("", narration::level));
    let Some(accuracy) = review.findings.accuracy(stepper.line(), side) else { return };
    frame.part(part::NOTE).text(&say!(gave_away, proven = accuracy.proven, count = accuracy.seeds_lost));
    frame.part(part::FIGURE).text(&tags::marked(say!(percent, number = accuracy.percent()), accuracy.proven));
    frame.at(block).attribute("title", &say!(accuracy_explained, best = accuracy.best, count = accuracy.choices));
}

fn view_move(
    review: &Reviewed,
    stepper: &Stepper,
    (before, side, pit): (&Position, Side, Pit),
    cx: &Context,
    frame: &mut Frame,
) {
    let (seating, index) = (&stepper.seating, stepper.focus(cx));
    let (players, number, key, ply) = (&seating.players, index + 1, seating.key(side, pit), review.findings.ply(index));
    let is_stand_in = review.game.stand_in.contains(&(index as u32));
    let headline = match stepper.detour() {
        Some(best) => say!(showing_best, key = seating.key(side, best)),
        None if players.you == Some(side) => say!(you_play, number, key),
        None if is_stand_in => say!(stand_in_plays, number, key),
        None => say!(other_plays, number, name = players.names[side], key),
    };
    let outlook = ply.map_or(say!(move_awaited).to_owned(), |ply| coach::outlook(players, side, ply.value, ply.proven));
    let told = match ply {
        Some(ply) if stepper.detour().is_some() => {
            sentences(&[&coach::reason(before, ply.best, Some(pit)).unwrap_or_default(), &outlook])
        }
        Some(ply) => comment::on_move(before, ply, seating.key(side, ply.best)),
        None => outlook.clone(),
    };
    frame.at(id::STATUS).text(&headline).at(id::STORY).text(&told);
    frame.at(id::SCRUBBER).attribute("aria-valuetext", &say!(graph_point, number, outlook));
    if stepper.detour().is_some() {
        frame.at(id::SHOW_BEST).text(say!(show_played));
    } else if cx.board.is_settled() {
        tags::view(side, |tagged| tag(tagged, pit, ply), cx, frame);
    }
    screen::offer(&[id::SHOW_BEST, id::TRY_AGAIN], frame);
    frame.at(id::SHOW_BEST).enable(ply.is_some_and(|ply| ply.loss > 0));
    frame.at(id::TRY_AGAIN).attribute("href", &screen::game_address(*before, players.you.unwrap_or(side)));
}

fn view_end(review: &Reviewed, stepper: &Stepper, frame: &mut Frame) {
    let (Reviewed { game, findings, .. }, players) = (review, &stepper.seating.players);
    let waiting = if findings.is_complete() { "" } else { say!(game_awaited) };
    let (comment, stand_in) = (
        comment::on_game(players, findings, game.result),
        narration::stand_in(game.north.computer, game.stand_in.len()),
    );
    frame.at(id::STATUS).text(&players.ending(game.result, &stepper.position()));
    frame.at(id::STORY).text(&sentences(&[comment.as_deref().unwrap_or(waiting), &stand_in]));
    frame.at(id::SCRUBBER).attribute("aria-valuetext", say!(graph_end));
    screen::offer(&[id::KEY_MOVE, id::FROM_START], frame);
    frame.at(id::FROM_START).enable(!game.moves.is_empty()).at(id::KEY_MOVE).enable(review.key_move(stepper).is_some());
    if findings.is_complete() && findings.deciding(game.result).is_none() {
        frame.text(say!(see_costliest_move));
    }
}

fn view_progress(Reviewed { findings, poll, .. }: &Reviewed, frame: &mut Frame) {
    let (total, proven) = (findings.total(), findings.known().filter(|ply| ply.proven).count());
    let is_working = poll.progress == Progress::Working && proven < total;
    let text = match poll.progress.hindrance() {
        _ if proven == total => say!(review_proven, total),
        Some(hindrance) => hindrance.to_owned(),
        None if is_working => say!(review_working, proven, total),
        None => say!(review_estimated, proven, total),
    };
    frame
        .at(id::PROGRESS)
        .flag("data-working", is_working)
        .numbers(&[("done", (100 * proven).checked_div(total).unwrap_or(100) as i32)]);
    frame.at(id::PROGRESS_TEXT).text(&text).at(id::PROVE_AGAIN).show(poll.progress == Progress::Done && proven < total);
}

/// Marks the pit that was played with its cost, and the better one.
fn tag(tagged: Pit, played: Pit, ply: Option<&PlyReview>) -> Option<Tag> {
    let (text, spoken, tone) = match ply {
        Some(ply) if tagged == ply.best => (say!(tag_best).to_owned(), say!(tag_best), "good"),
        _ if tagged != played => return None,
        Some(ply) => (tags::signed(-i16::from(ply.loss)), say!(tag_played), findings::tone(ply)),
        None => (say!(tag_played).to_owned(), say!(tag_played), "level"),
    };
    let text = tags::marked(text, ply.is_none_or(|ply| ply.proven));
    Some(Tag { text, spoken: spoken.to_owned(), tone, best: tone == "good" })
}
