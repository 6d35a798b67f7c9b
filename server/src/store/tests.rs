//! One suite, run on both databases.

use std::time::Duration;

use engine::{Outcome, Reason, Side};
use protocol::{FinishedGame, Opponent, Record, RoomCode, RoomKind, Setup};

use super::events::LEASE;
use super::schema::FORMAT;
use super::sql::params;
use super::{Commit, Store, StoredRoom};
use crate::player::{Player, Secret};
use crate::room::{Action, Command, Context, Decision, Event, Room, SeekTerms};
use crate::time::{DAY, Now, ServiceTime, WallTime};

const NOW: Now = Now { wall: WallTime(1_800_000_000_000), service: ServiceTime(0) };

#[tokio::test]
async fn on_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    suite(&Store::sqlite(folder.path()).await.unwrap()).await;
}

#[tokio::test]
async fn on_postgres() {
    let postgres = mancala_tests::Postgres::start().await;
    suite(&Store::postgres(&postgres.url()).await.unwrap()).await;
}

async fn suite(store: &Store) {
    events_go_with_their_commit_and_to_one_claim_at_a_time(store).await;
    a_version_is_taken_only_on_top_of_the_last(store).await;
    one_batch_has_a_result_for_each_room(store).await;
    a_finished_game_goes_with_its_commit(store).await;
    rooms_are_found_by_what_they_wait_for(store).await;
    a_newer_record_is_left_alone(store).await;
    a_transfer_works_once_and_expires(store).await;
    service_time_stands_still_through_a_silence(store).await;
}

fn player(name: &str) -> Player {
    Player { id: Secret::random().player_id(), typed_name: Some(name.to_owned()), bot: false }
}

async fn insert(store: &Store, room: Room) -> StoredRoom {
    let stored = StoredRoom { code: RoomCode::from_bits(getrandom::u64().unwrap()), version: 1, room };
    assert!(store.commit(Commit::put(None, &stored)).taken().await.unwrap());
    stored
}

async fn create(store: &Store, creator: &Player, setup: Setup) -> StoredRoom {
    insert(store, Room::create(creator, setup, Side::South, NOW).unwrap()).await
}

/// The room after a command, and whether the store took it.
async fn advance(store: &Store, current: &StoredRoom, command: Command) -> (StoredRoom, bool) {
    let Ok(Decision::Next(room)) = current.room.decide(&command, &Context { now: NOW, ..Context::default() }) else {
        panic!()
    };
    let next = StoredRoom { code: current.code, version: current.version + 1, room };
    let taken = store.commit(Commit::put(Some(&current.room), &next)).taken().await.unwrap();
    (next, taken)
}

async fn finished(store: &Store, code: RoomCode) -> Option<FinishedGame> {
    store.finished_game(code, 1).await.unwrap().map(|stored| stored.game)
}

fn resign(player: &Player) -> Command {
    Command::Act { player: player.id, game: 1, action: Action::Resign }
}

async fn a_version_is_taken_only_on_top_of_the_last(store: &Store) {
    let first = create(store, &player("O'Ada \"$1\" {now} 李"), Setup::default()).await;
    assert!(!store.commit(Commit::put(None, &first)).taken().await.unwrap());
    let (winner, taken) = advance(store, &first, Command::Join(player("Bo"))).await;
    assert!(taken && !advance(store, &first, Command::Join(player("Cy"))).await.1);
    assert!(!store.commit(Commit::delete(&first)).taken().await.unwrap());
    assert_eq!(store.room(first.code).await.unwrap().as_ref(), Some(&winner));
    assert!(store.commit(Commit::delete(&winner)).taken().await.unwrap());
    assert_eq!(store.room(first.code).await.unwrap(), None);
}

async fn one_batch_has_a_result_for_each_room(store: &Store) {
    let mut commits = Vec::new();
    for index in 0..30 {
        let stored = create(store, &player("Ada"), Setup::default()).await;
        commits.push(match index % 3 {
            0 => Commit::put(Some(&stored.room.clone()), &StoredRoom { version: 2, ..stored }),
            1 => Commit::put(Some(&stored.room.clone()), &StoredRoom { version: 3, ..stored }),
            _ => Commit::delete(&stored),
        });
    }
    assert_eq!(store.database.commit(commits).await.unwrap(), [true, false, true].repeat(10));
}

async fn a_finished_game_goes_with_its_commit(store: &Store) {
    let (ada, bo) = (player("Ada"), player("Bo"));
    let (playing, _) = advance(store, &create(store, &ada, Setup::default()).await, Command::Join(bo.clone())).await;
    assert_eq!(store.unfinished_rooms(bo.id).await.unwrap(), std::slice::from_ref(&playing));
    let too_early = StoredRoom { version: 1, ..playing.clone() };
    assert!(!advance(store, &too_early, resign(&ada)).await.1);
    assert_eq!(finished(store, playing.code).await, None);

    let (over, _) = advance(store, &playing, resign(&bo)).await;
    assert_eq!(finished(store, over.code).await, over.room.finished_game(over.code));
    assert_eq!(store.unfinished_rooms(bo.id).await.unwrap(), []);
    assert_eq!(store.games_of(bo.id, 0, 10).await.unwrap()[0].players.north, Some(bo.id));
    assert_eq!(store.record_of(bo.id).await.unwrap(), Record { wins: 0, losses: 1, draws: 0 });
    assert_eq!(store.rooms_of(bo.id).await.unwrap(), [over.code]);

    store.erase_from_games(bo.id).await.unwrap();
    assert!(store.games_of(bo.id, 0, 10).await.unwrap().is_empty());
    assert_eq!(store.games_of(ada.id, 0, 10).await.unwrap()[0].game.north.name, "Former player");
    assert!(!store.delete_games_before(NOW.wall).await.unwrap());
    assert!(store.commit(Commit::delete(&over)).taken().await.unwrap());
    assert_eq!(finished(store, over.code).await, None);

    advance(store, &create(store, &ada, Setup { opponent: Opponent::Easy, ..Setup::default() }).await, resign(&ada))
        .await;
    assert!(store.delete_games_before(NOW.wall + DAY).await.unwrap());
    assert_eq!(store.record_of(ada.id).await.unwrap(), Record::default());
}

async fn rooms_are_found_by_what_they_wait_for(store: &Store) {
    let (ada, bo, terms) = (player("Ada"), player("Bo"), SeekTerms::new(None, None).unwrap());
    let seek = insert(store, Room::seek(&ada, terms, Side::South, NOW)).await;
    assert_eq!(store.seeks(terms, ada.id).await.unwrap(), []);
    assert_eq!(store.seeks(terms, bo.id).await.unwrap(), [seek.code]);
    assert!(!store.has_deadlines().await.unwrap());

    let (paired, _) = advance(store, &seek, Command::Pair(bo.clone())).await;
    assert_eq!(store.seeks(terms, bo.id).await.unwrap(), []);
    assert_eq!(store.listed_rooms(0, 10).await.unwrap(), std::slice::from_ref(&paired));
    assert_eq!(store.listed_rooms(1, 10).await.unwrap(), []);
    assert!(store.has_deadlines().await.unwrap());
    assert_eq!(store.due_rooms(Now { service: ServiceTime(29_999), ..NOW }).await.unwrap(), []);
    assert_eq!(store.due_rooms(Now { service: ServiceTime(30_000), ..NOW }).await.unwrap(), [paired.code]);
    assert_eq!(store.idle_rooms(NOW.wall).await.unwrap(), []);
    assert!(store.idle_rooms(NOW.wall + DAY).await.unwrap().contains(&paired.code));
}

async fn events_go_with_their_commit_and_to_one_claim_at_a_time(store: &Store) {
    let (ada, bo) = (player("Ada"), player("Bo"));
    let invitation = create(store, &ada, Setup::default()).await;
    let (playing, _) = advance(store, &invitation, Command::Join(bo.clone())).await;
    assert!(!advance(store, &StoredRoom { version: 9, ..playing.clone() }, resign(&ada)).await.1);
    advance(store, &playing, resign(&bo)).await;

    let (game, kind, outcome) = (1, RoomKind::Friend, Outcome::win(Side::South, Reason::Resigned));
    let expected = [Event::GameStarted { game, kind }, Event::GameEnded { game, kind, outcome, plies: 0 }];
    let expected = expected.map(|event| (playing.code, event));
    let claims = futures_util::future::join_all((0..4).map(|_| store.claim_events(NOW.wall))).await;
    let claims: Vec<_> = claims.into_iter().filter_map(Result::unwrap).collect();
    assert_eq!(claims.iter().flat_map(|claim| claim.events.clone()).collect::<Vec<_>>(), expected);

    // The node that claimed them has stalled, and finishes too late to count.
    let again = store.claim_events(NOW.wall + LEASE).await.unwrap().unwrap();
    assert_eq!(again.events, expected);
    for late in claims {
        store.finish_events(late).await.unwrap();
    }
    let last = store.claim_events(NOW.wall + 2 * LEASE).await.unwrap().unwrap();
    assert_eq!(last.events, expected);
    store.finish_events(last).await.unwrap();
    assert!(store.claim_events(NOW.wall + DAY).await.unwrap().is_none());
}

async fn a_newer_record_is_left_alone(store: &Store) {
    let ada = player("Ada");
    let (newer, known) = (create(store, &ada, Setup::default()).await, create(store, &ada, Setup::default()).await);
    let upgrade = "UPDATE rooms SET version = 2, format = $2, wake_at = 0, active_day = 0 WHERE code = $1";
    store.database.write(upgrade, params![newer.code, FORMAT + 1]).await.unwrap();
    assert!(!advance(store, &newer, Command::Join(player("Bo"))).await.1);
    assert!(store.room(newer.code).await.unwrap_err().to_string().contains("newer release"));
    assert_eq!(store.unfinished_rooms(ada.id).await.unwrap(), [known]);
    assert_eq!(store.due_rooms(NOW).await.unwrap(), []);
    assert_eq!(store.idle_rooms(NOW.wall).await.unwrap(), []);
}

async fn a_transfer_works_once_and_expires(store: &Store) {
    let token = Secret::random();
    let link = store.offer_transfer(&token, NOW.wall).await.unwrap();
    assert!(store.redeem_transfer(&link, NOW.wall + DAY).await.unwrap().is_none());
    assert!(store.redeem_transfer(&link, NOW.wall).await.unwrap() == Some(token));
    assert!(store.redeem_transfer(&link, NOW.wall).await.unwrap().is_none());
}

async fn service_time_stands_still_through_a_silence(store: &Store) {
    let counter = async || {
        store
            .database
            .read("SELECT service_time FROM service_clock", vec![])
            .await
            .unwrap()
            .column::<i64>("service_time")
            .unwrap()[0]
    };
    let before = counter().await;
    tokio::time::sleep(Duration::from_millis(1600)).await;
    store.exact_now().await.unwrap();
    assert_eq!(counter().await, before);
    mancala_tests::eventually("service time to run", async || {
        store.keep_time().await.unwrap();
        (counter().await > before).then_some(())
    })
    .await;
}
