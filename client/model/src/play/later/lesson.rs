//! A one-minute lesson: sowing, the extra turn, a capture, and the end. The engine plays every example.

use engine::{Game, Pit, Side};

use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id};
use crate::narration::Players;
use crate::play::screen::{Screen, Table};

struct Step {
    position: &'static str,
    pit: Pit,
    task: &'static str,
    rule: &'static str,
    lesson: &'static str,
}

const STEPS: [Step; 4] = [
    Step {
        position: "4,4,4,4,4,4/0/4,4,4,4,4,4/0/s",
        pit: Pit::ALL[4],
        task: say!(lesson_sow_task),
        rule: say!(lesson_sow_rule),
        lesson: say!(lesson_sow_done),
    },
    Step {
        position: "2,1,5,3,0,2/6/3,2,4,1,3,2/4/s",
        pit: Pit::ALL[3],
        task: say!(lesson_again_task),
        rule: say!(lesson_again_rule),
        lesson: say!(lesson_again_done),
    },
    Step {
        position: "1,2,3,0,1,2/9/2,1,7,2,0,3/8/s",
        pit: Pit::ALL[1],
        task: say!(lesson_capture_task),
        rule: say!(lesson_capture_rule),
        lesson: say!(lesson_capture_done),
    },
    Step {
        position: "0,0,0,0,0,1/25/1,0,2,0,1,1/17/s",
        pit: Pit::ALL[5],
        task: say!(lesson_end_task),
        rule: say!(lesson_end_rule),
        lesson: say!(lesson_end_done),
    },
];

pub struct Lesson {
    step: usize,
    game: Game,
    /// Whether the step's move has been played and seen.
    is_done: bool,
}

impl Lesson {
    /// A step of the lesson, from 0.
    pub fn at(step: usize, cx: &mut Context) -> Lesson {
        cx.shell.announce(STEPS[step].rule);
        Lesson { step, game: Game::new(STEPS[step].position.parse().unwrap_or_default()), is_done: false }
    }

    /// The pit to play, until it has been played.
    fn pit(&self) -> Option<Pit> {
        self.game.moves().is_empty().then_some(STEPS[self.step].pit)
    }

    fn is_last(&self) -> bool {
        self.step + 1 == STEPS.len()
    }
}

impl Screen for Lesson {
    fn update(&mut self, event: &Event, cx: &mut Context) {
        match *event {
            Event::Chosen(pit) if self.pit() == Some(pit) => _ = self.game.play(pit),
            Event::Chosen(_) => cx.notify(say!(lesson_other_pit)),
            Event::Pressed(action::NEXT_STEP, _) if self.is_last() => cx.go(""),
            Event::Pressed(action::NEXT_STEP, _) => *self = Lesson::at(self.step + 1, cx),
            _ if !self.is_done && self.pit().is_none() && cx.board.is_settled() => {
                self.is_done = true;
                cx.shell.announce(STEPS[self.step].lesson);
                cx.io.emit(Effect::Focus(id::LESSON_NEXT.into()));
            }
            _ => {}
        }
    }

    fn table(&self, _: &Context) -> Table<'_> {
        let mut table = Table::new(&self.game, Players::new(say!(you), say!(opponent), Some(Side::South)));
        (table.seating.suggested, table.seating.plays.south) = (self.pit(), self.pit().is_some());
        table
    }

    fn view(&self, _: &Table, _: &Context, frame: &mut Frame) {
        let step = &STEPS[self.step];
        let (headline, explanation) =
            if self.is_done { (say!(lesson_well_done), step.lesson) } else { (step.task, step.rule) };
        frame.at(id::APP).attribute("data-screen", "lesson");
        frame.at(id::STATUS).text(headline).at(id::STORY).text(explanation);
        frame.at(id::LESSON_CONTROLS).show(true);
        frame.at(id::LESSON_PROGRESS).text(&say!(lesson_progress, step = self.step + 1, total = STEPS.len()));
        frame.at(id::LESSON_NEXT).enable(self.is_done).text(if self.is_last() {
            say!(lesson_finish)
        } else {
            say!(lesson_next)
        });
    }
}

#[cfg(test)]
mod tests {
    use engine::{Hole, Side};

    use super::*;

    #[test]
    fn each_step_shows_the_rule_that_it_names() {
        let [sow, again, capture, end] =
            STEPS.map(|step| step.position.parse::<engine::Position>().unwrap().play(step.pit).unwrap());
        assert!(matches!(sow.last_hole(), Hole::Pit(Side::North, _)) && sow.after.store(Side::South) == 1);
        assert!(again.extra_turn && again.seeds == 3);
        assert_eq!(capture.capture.map(|capture| capture.seeds), Some(7));
        assert!(end.sweep.is_some() && end.after.margin(Side::South) > 0);
    }
}
