//! `mancala tournament`.

use std::num::NonZeroU32;

use engine::{Level, Seeds, Sparring};

const PAIRINGS: [(Level, Sparring); 6] = [
    (Level::Easy, Sparring::Random),
    (Level::Easy, Sparring::Greedy),
    (Level::Medium, Sparring::Greedy),
    (Level::Medium, Sparring::Level(Level::Easy)),
    (Level::Hard, Sparring::Greedy),
    (Level::Hard, Sparring::Level(Level::Medium)),
];

#[derive(clap::Args)]
pub struct Tournament {
    /// Games for each pairing. The first move alternates
    #[arg(long, env = "MANCALA_GAMES", value_name = "N", default_value = "1000")]
    games: NonZeroU32,
    /// Seeds a pit, from 3 to 6
    #[arg(long, env = "MANCALA_SEEDS", value_name = "N", default_value_t = 4)]
    seeds: u8,
    /// The same number plays the same games
    #[arg(long, env = "MANCALA_RANDOM_SEED", value_name = "N", default_value_t = 1)]
    random_seed: u64,
}

impl Tournament {
    pub fn run(self) -> anyhow::Result<()> {
        let seeds = Seeds::try_from(self.seeds)?;
        println!("| level  | against |    won |  drawn |   lost | ms a move |");
        println!("| ------ | ------- | -----: | -----: | -----: | --------: |");
        for (level, opponent) in PAIRINGS {
            let (started, player) = (std::time::Instant::now(), Sparring::Level(level));
            let (score, moves) = player.play_match(opponent, seeds, self.games.get(), self.random_seed);
            // The opponent's time is counted too, and is small beside the level's.
            let ms_a_move = started.elapsed().as_secs_f64() * 1000.0 / f64::from(moves);
            let percent = |games: u32| f64::from(games) * 100.0 / f64::from(self.games.get());
            let [won, drawn, lost] = [score.wins.south, score.draws, score.wins.north].map(percent);
            println!("| {player:6} | {opponent:7} | {won:5.1}% | {drawn:5.1}% | {lost:5.1}% | {ms_a_move:9.3} |");
        }
        Ok(())
    }
}
