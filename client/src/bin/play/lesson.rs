//! A one-minute lesson: sowing, the extra turn, a capture, and the end. The engine plays every example.

use engine::{Game, Pit};
use mancala_client::words;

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
        task: words::LESSON_SOW_TASK,
        rule: words::LESSON_SOW_RULE,
        lesson: words::LESSON_SOW_DONE,
    },
    Step {
        position: "2,1,5,3,0,2/6/3,2,4,1,3,2/4/s",
        pit: Pit::ALL[3],
        task: words::LESSON_AGAIN_TASK,
        rule: words::LESSON_AGAIN_RULE,
        lesson: words::LESSON_AGAIN_DONE,
    },
    Step {
        position: "1,2,3,0,1,2/9/2,1,7,2,0,3/8/s",
        pit: Pit::ALL[1],
        task: words::LESSON_CAPTURE_TASK,
        rule: words::LESSON_CAPTURE_RULE,
        lesson: words::LESSON_CAPTURE_DONE,
    },
    Step {
        position: "0,0,0,0,0,1/25/1,0,2,0,1,1/17/s",
        pit: Pit::ALL[5],
        task: words::LESSON_END_TASK,
        rule: words::LESSON_END_RULE,
        lesson: words::LESSON_END_DONE,
    },
];

pub struct Lesson {
    step: usize,
    pub game: Game,
}

impl Lesson {
    /// A step of the lesson, from 0, if there is one.
    pub fn at(step: usize) -> Option<Lesson> {
        Some(Lesson { step, game: Game::new(STEPS.get(step)?.position.parse().ok()?) })
    }

    pub fn next(&self) -> Option<Lesson> {
        Lesson::at(self.step + 1)
    }

    pub fn step(&self) -> usize {
        self.step
    }

    pub fn progress(&self) -> String {
        words::lesson_progress(&(self.step + 1).to_string(), &STEPS.len().to_string())
    }

    /// The pit to play, until it has been played.
    pub fn pit(&self) -> Option<Pit> {
        self.game.moves().is_empty().then_some(STEPS[self.step].pit)
    }

    /// Plays the pit if it is the one asked for, and says whether it was.
    pub fn play(&mut self, pit: Pit) -> bool {
        self.pit() == Some(pit) && self.game.play(pit).is_ok()
    }

    /// A headline and an explanation, before or after the move has been seen.
    pub fn words(&self, settled: bool) -> (&'static str, &'static str) {
        let step = &STEPS[self.step];
        if self.pit().is_none() && settled { (words::LESSON_WELL_DONE, step.lesson) } else { (step.task, step.rule) }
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
