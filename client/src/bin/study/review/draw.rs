//! Draws the review page.

use engine::{Pit, Position, Side};
use mancala_client::browser::{address, dom};
use mancala_client::inquiry::Progress;
use mancala_client::{coach, story, words};
use protocol::{FinishedGame, PlyReview};

use super::comment::{self, number};
use super::findings;
use super::list::MoveList;
use super::{GameReview, graph, path, source};
use crate::screen::{self, hindrance};
use crate::tags::{self, Tag};

const BUTTONS: [&str; 4] = ["key-move", "from-start", "show-best", "try-again"];

impl GameReview {
    pub(super) fn draw_absence(&self) {
        dom::show("absent", self.absence.is_some());
        dom::flag(&dom::by_id("board"), "inert", self.absence.is_some());
        let waiting = hindrance(self.progress).unwrap_or(words::LOADING);
        let unsent = self.importing.is_some() && self.progress == Progress::Offline;
        dom::text("story", if unsent { words::REVIEW_UNSENT } else { "" });
        dom::text("status", if self.absence.is_some() { "" } else { waiting });
        if let Some((title, explanation)) = &self.absence {
            dom::text("absent-title", title);
            dom::text("absent-text", explanation);
        }
    }

    pub(super) fn draw_game(&mut self, game: &FinishedGame) {
        let near = self.stepper.seating.near;
        if self.listed_for.replace(near) != Some(near) {
            (self.list, self.has_news) = (MoveList::new(&self.stepper), true);
        }
        if std::mem::take(&mut self.has_news) {
            let deciding = self.findings.deciding(game.result).map(|ply| ply.ply as usize);
            self.list.mark(&self.stepper, &self.findings, deciding);
            graph::draw(&self.findings, near);
            self.draw_player(game, near, "near");
            self.draw_player(game, !near, "far");
        }
        let index = self.stepper.focus();
        let before = self.stepper.line().truncated(index).position();
        self.list.point_at(index);
        match before.turn().zip(game.moves.get(index)) {
            Some((side, &pit)) => self.draw_move(&before, side, pit),
            None => self.draw_end(game),
        }
        self.draw_progress();
        dom::enable("next-mistake", self.next_mistake().is_some());
        dom::attribute(&dom::by_id("analyse"), "href", Some(&crate::analysis::path(&before, near)));

        let at = self.stepper.at();
        let query = if at < game.moves.len() { format!("?move={}", number(at)) } else { String::new() };
        let here = path(game.room, game.game) + &query;
        if address::current() != here {
            address::replace(&here);
        }
    }

    fn draw_player(&self, game: &FinishedGame, side: Side, place: &str) {
        let id = |part| [place, "-", part].concat();
        let (player, name) = (source::player(game, side), &self.stepper.seating.cast.names[side]);
        let yours = self.stepper.seating.cast.you == Some(side);
        dom::text(&id("name"), &story::labelled(name, None, player.bot && !yours));
        dom::text(&id("level"), player.computer.filter(|_| name == words::COMPUTER).map_or("", story::level));
        dom::text(&["leader-", place].concat(), name);
        let Some(accuracy) = self.findings.accuracy(self.stepper.line(), side) else { return };
        let lost = match accuracy.seeds_lost {
            1 => words::ONE_SEED.to_owned(),
            count => words::many_seeds(&count.to_string()),
        };
        let note = match accuracy.seeds_lost {
            _ if !accuracy.proven => words::gave_away_about(&lost),
            0 => words::GAVE_NOTHING.to_owned(),
            _ => words::gave_away(&lost),
        };
        dom::text(&id("note"), &note);
        dom::text(&id("figure"), &tags::marked(words::percent(&accuracy.percent().to_string()), accuracy.proven));
        let explained = words::accuracy_explained(&accuracy.best.to_string(), &accuracy.choices.to_string());
        dom::attribute(&dom::by_id(&id("player")), "title", Some(&explained));
    }

    fn draw_move(&self, before: &Position, side: Side, pit: Pit) {
        let (stepper, cast, index) = (&self.stepper, &self.stepper.seating.cast, self.stepper.focus());
        let (key, ply) = (stepper.key(side, pit), self.findings.ply(index));
        let headline = match stepper.detour() {
            Some(best) => words::showing_best(&stepper.key(side, best)),
            None if cast.you == Some(side) => words::you_play(&key, &number(index)),
            None => words::other_plays(&key, &cast.names[side], &number(index)),
        };
        let outlook = ply.map(|ply| coach::outlook(cast, side, ply.value, ply.proven));
        let told = match (ply, &outlook) {
            (Some(ply), Some(outlook)) if stepper.detour().is_some() => {
                words::best_explained(outlook, &coach::reason(before, ply.best, Some(pit)).unwrap_or_default())
            }
            (Some(ply), _) => comment::on_move(before, ply, &stepper.key(side, ply.best)),
            _ => words::MOVE_AWAITED.to_owned(),
        };
        dom::text("status", &headline);
        dom::text("story", &told);
        let spoken = words::graph_point(&number(index), outlook.as_deref().unwrap_or(words::MOVE_AWAITED));
        graph::point_at(index, self.findings.total(), &spoken);

        let at_rest = stepper.board.is_settled() && stepper.detour().is_none();
        tags::draw(at_rest.then_some(side), |tagged| tag(tagged, pit, ply));
        screen::offer_only(&BUTTONS, &["show-best", "try-again"]);
        dom::enable("show-best", ply.is_some_and(|ply| ply.loss > 0));
        dom::text("show-best", if stepper.detour().is_some() { words::SHOW_PLAYED } else { words::SHOW_BEST });
        screen::offer_game("try-again", *before, cast.you.unwrap_or(side));
    }

    fn draw_end(&self, game: &FinishedGame) {
        let cast = &self.stepper.seating.cast;
        let cause = cast.cause(game.result, &self.stepper.position());
        dom::text("status", &words::game_over(&cause, &cast.verdict(game.result)));
        let waiting = if self.findings.is_complete() { "" } else { words::GAME_AWAITED };
        dom::text("story", comment::on_game(cast, &self.findings, game.result).as_deref().unwrap_or(waiting));
        graph::point_at(self.findings.total(), self.findings.total(), words::GRAPH_END);
        tags::draw(None, |_| None);
        screen::offer_only(&BUTTONS, &["key-move", "from-start"]);
        let undecided = self.findings.is_complete() && self.findings.deciding(game.result).is_none();
        dom::text("key-move", if undecided { words::SEE_COSTLIEST_MOVE } else { words::SEE_DECIDING_MOVE });
        dom::enable("key-move", self.key_move().is_some());
        dom::enable("from-start", !game.moves.is_empty());
    }

    fn draw_progress(&self) {
        let (total, proven) = (self.findings.total(), self.findings.known().filter(|ply| ply.proven).count());
        let (working, all) = (self.progress == Progress::Working, total.to_string());
        let text = match hindrance(self.progress) {
            _ if proven == total => words::review_proven(&all),
            Some(hindrance) => hindrance.to_owned(),
            None if working => words::review_working(&proven.to_string(), &all),
            None => words::review_estimated(&proven.to_string(), &all),
        };
        dom::text("progress-text", &text);
        dom::set_numbers(&dom::by_id("progress"), &[("done", (100 * proven).checked_div(total).unwrap_or(100) as i32)]);
        dom::flag(&dom::by_id("progress"), "data-working", working && proven < total);
        dom::show("prove-again", self.progress == Progress::Done && proven < total);
    }
}

/// Marks the pit that was played with its cost, and the better one.
fn tag(tagged: Pit, played: Pit, ply: Option<&PlyReview>) -> Option<Tag> {
    let (text, spoken, tone) = match ply {
        Some(ply) if tagged == ply.best => (words::TAG_BEST.to_owned(), words::TAG_BEST, "good"),
        _ if tagged != played => return None,
        Some(ply) => (tags::signed(-i16::from(ply.loss)), words::TAG_PLAYED, findings::tone(ply)),
        None => (words::TAG_PLAYED.to_owned(), words::TAG_PLAYED, "level"),
    };
    let text = tags::marked(text, ply.is_none_or(|ply| ply.proven));
    Some(Tag { text, spoken: spoken.to_owned(), tone, best: tone == "good" })
}
