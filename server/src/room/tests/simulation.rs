//! Rooms under random commands, duplicates, disconnects and restarts.

use engine::{Reason, Seeds};
use fastrand::Rng;
use protocol::{Opponent, RoomKind};

use super::*;
use crate::room::SeekTerms;

fn random_table(random: &mut Rng) -> Table {
    let clock = random.bool().then_some(TimeControl { initial_ms: 60_000, increment_ms: 1_000 });
    let opponent = if random.bool() { Opponent::Friend } else { Opponent::Easy };
    let seeds = random.choice(Seeds::ALL);
    let mut table = Table::open(Setup { opponent, seeds, clock, public: random.bool(), ..Setup::default() });
    if random.u8(..4) == 0 {
        table.room = Room::seek(&player(1), SeekTerms::new(seeds, clock).unwrap(), Side::North, table.context.now);
    }
    table
}

fn random_command(room: &Room, random: &mut Rng) -> Command {
    let (sender, game, rev) = (player(random.u8(1..=3)), room.game_number(), room.rev());
    let pit = random.choice(engine::Pit::ALL).unwrap();
    let act = |action| Command::Act { player: sender.id, game, action };
    match random.u32(..1000) {
        0..500 => act(Action::Move { ply: room.ply(), rev: Some(rev), pit: pit.number() }),
        500..650 => Command::ComputerMove { game, rev, pit, proven: true },
        650..720 => act(Action::Rematch),
        720..740 => act(Action::Draw),
        740..780 => act(Action::Takeback { rev: Some(rev) }),
        780..800 => act(Action::Decline),
        800..815 => act(Action::Claim),
        815..820 => act(Action::Resign),
        820..822 => act(Action::Retire),
        822..830 => act(Action::Hint),
        830..860 => Command::Join(sender),
        860..890 => Command::Pair(sender),
        890..900 => Command::FreeSeat(sender.id),
        900..910 => Command::Relabel(sender),
        910 => Command::Withdraw(sender.id),
        911 => Command::Erase(sender.id),
        _ => Command::Tick,
    }
}

fn check_step(before: &Table, after: &Table, command: &Command) {
    let (old, new) = (before.state(), after.state());
    let same_game = old.game == new.game;
    assert_eq!(after.room.game().position().total_seeds(), old.start.total_seeds());
    assert_eq!(new.replay().unwrap(), *after.room.game());
    assert_eq!(new.rev, old.rev + u32::from(same_game && old.moves != new.moves));
    assert!(same_game || (new.game == old.game + 1 && old.result.is_some() && new.ply == 0));
    assert!(new.result.is_none() || (new.turn, new.offer, after.room.due_at()) == (None, None, None));
    if same_game && old.result.is_some() {
        assert_eq!((new.result, &new.moves), (old.result, &old.moves));
    }
    if same_game && new.ply > old.ply {
        assert_eq!(new.moves[..new.moves.len() - 1], old.moves[..]);
        let sender = if let Command::Act { player, .. } = *command { Some(player) } else { None };
        assert_eq!(sender, before.room.player(old.turn.unwrap()));
    }
    if !matches!(command, Command::FreeSeat(_) | Command::Erase(_)) {
        let scored = old.result.is_none() && new.result.is_some_and(|result| result.reason != Reason::Aborted);
        let games = |state: &State| state.south.wins + state.north.wins + state.draws;
        assert_eq!(games(&new), games(&old) + u32::from(scored));
        for side in Side::BOTH {
            assert!(before.room.player(side).is_none_or(|seated| after.room.player(side) == Some(seated)));
        }
    }
    assert!(!new.public || !crate::json::text(&after.room).contains("Typed"));
    assert!(new.kind == RoomKind::Quick || new.abort_in_ms.is_none());
}

#[test]
fn the_invariants_hold() {
    let mut endings = Vec::new();
    for seed in 0..120 {
        let random = &mut Rng::with_seed(seed);
        let mut table = random_table(random);
        for _ in 0..600 {
            let longest_wait = if random.u8(..150) == 0 { 90_000 } else { 300 };
            table.wait(random.u64(..longest_wait));
            if random.u8(..20) == 0 {
                table.context.presence.away =
                    BySide::from_fn(|_| random.bool().then(|| Duration::from_secs(random.u64(..90))));
                let restarted: Room = serde_json::from_str(&crate::json::text(&table.room)).unwrap();
                assert_eq!(restarted, table.room);
            }
            let command = random_command(&table.room, random);
            let before = Table { room: table.room.clone(), players: table.players.clone(), context: table.context };
            if table.send(&command) == Ok(false) {
                break;
            }
            check_step(&before, &table, &command);
            let again = table.room.decide(&command, &table.context);
            assert!(matches!(again, Ok(Decision::Unchanged) | Err(_)), "seed {seed}: {command:?} worked twice");
            if matches!(command, Command::Tick) {
                let now = table.context.now;
                assert!(
                    table.room.due_at().is_none_or(|at| at > now.service)
                        && table.room.wake_at().is_none_or(|at| at > now.wall)
                );
            }
            endings.extend(table.state().result.map(|result| result.reason).filter(|reason| !endings.contains(reason)));
        }
    }
    assert_eq!(endings.len(), 6, "the simulation reached only {endings:?}");
}
