//! A game's short text, written and read back.

use mancala_engine::{Game, Level, Position, Seeds, Side};

fn read(text: &str) -> Result<String, String> {
    text.parse::<Game>().map(|game| game.to_string()).map_err(|error| error.to_string())
}

#[test]
fn every_stage_of_a_game_reads_back_the_same() {
    let starts = Seeds::ALL.into_iter().flat_map(|seeds| Side::BOTH.map(|first| Position::start(seeds, first)));
    for (start, seed) in starts.chain(["0,5,1,1,1,1/15/3,0,2,1,0,0/18/n".parse().unwrap()]).zip(0..) {
        let mut game = Game::new(start);
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        while let Some(pit) = Level::Easy.choose(&game.position(), seed) {
            game.play(pit).unwrap();
            assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        }
    }
}

#[test]
fn text_is_read_as_people_type_it() {
    for typed in ["36251", " 3-6, 2, 5, 1.\r\n", "3 6\n2 5\n1", "4 Seeds, South first : 36 25 1"] {
        assert_eq!(read(typed).unwrap(), "36 25 1", "{typed:?}");
    }
    assert_eq!(read("NORTH first,5seeds:23").unwrap(), "5 seeds, north first: 23");
    assert_eq!(read("1,0,0,0,2,0/3/1,1,1,1,1,1/0/S").unwrap(), "1,0,0,0,2,0/3/1,1,1,1,1,1/0/s: ");
}

#[test]
fn a_fault_is_named() {
    for (typed, cause) in [
        ("33", "move 2 cannot be played: pit 3 is empty"),
        ("36 7", "move 3 cannot be played: there is no pit 7"),
        ("36 x", "move 3 is \"x\""),
        ("0,0,0,0,0,1/0/1,0,0,0,0,0/0/s: 6 1", "move 2 cannot be played: the game is over"),
        ("9 seeds: 1", "not 9"),
        ("chess: 1", "\"chess\" does not say how the game starts"),
        ("1,2/0/1,2/0/s: 1", "south's row needs 6 pits"),
        (" \n", "there is no game here"),
    ] {
        assert!(read(typed).unwrap_err().contains(cause), "{typed:?}: {:?}", read(typed));
    }
}
