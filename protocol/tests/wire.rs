//! The JSON that outside programs rely on.

use mancala_protocol::{ClientMessage, RoomCode, ServerMessage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn round_trip<T: serde::Serialize + serde::de::DeserializeOwned>(message: &Value) -> Value {
    serde_json::to_value(serde_json::from_value::<T>(message.clone()).unwrap()).unwrap()
}

#[test]
fn client_messages_keep_their_shape() {
    for message in [
        json!({"type":"hello","version":1,"token":"secret","name":"Ada"}),
        json!({"type":"create","opponent":"friend"}),
        json!({"type":"create","opponent":"hard","seeds":6,"first":"random","public":true,
               "clock":{"initial_ms":180000,"increment_ms":2000}}),
        json!({"type":"create","opponent":"easy","position":"0,0,0,0,2,1/20/1,0,0,0,0,0/24/n"}),
        json!({"type":"join","room":"K7QM2XPD"}),
        json!({"type":"resume","room":"K7QM2XPD"}),
        json!({"type":"watch","room":"K7QM2XPD"}),
        json!({"type":"resign","game":1}),
        json!({"type":"rematch","game":1}),
        json!({"type":"seek"}),
        json!({"type":"erase"}),
        json!({"type":"retire","game":1}),
        json!({"type":"ping"}),
    ] {
        assert_eq!(round_trip::<ClientMessage>(&message), message);
    }
}

#[test]
fn server_messages_keep_their_shape() {
    for message in [
        json!({"type":"entered","room":"K7QM2XPD","seat":null}),
        json!({"type":"error","code":"not_your_turn","reason":"opponents_turn","message":"It is north's turn."}),
        json!({"type":"pong"}),
        json!({"type":"state","room":"K7QM2XPD","game":1,"ply":1,"rev":1,"turn":"south",
               "start":"4,4,4,4,4,4/0/4,4,4,4,4,4/0/s","moves":"3",
               "south":{"pits":[4,4,0,5,5,5],"store":1,"name":"Ada","online":true,"wins":0},
               "north":{"pits":[4,4,4,4,4,4],"store":0,"name":null,"online":false,"wins":0},
               "draws":0,"spectators":0,"result":null}),
    ] {
        assert_eq!(round_trip::<ServerMessage>(&message), message);
    }
}

#[test]
fn unknown_fields_are_ignored() {
    assert_eq!(round_trip::<ClientMessage>(&json!({"type":"ping","at":1})), json!({"type":"ping"}));
}

#[test]
fn room_codes_are_read_as_typed_or_pasted() {
    for typed in ["k7q1-0xpd", " K7QI OXPD\r\n", "k7ql–oxpd", "https://example.org/games/r/K7Q10XPD?watch"] {
        assert_eq!(typed.parse::<RoomCode>().unwrap().to_string(), "K7Q10XPD");
    }
    for wrong in ["", "K7Q10XP", "K7Q10XPDD", "K7Q10XPU", "K7Q10XPé"] {
        assert!(wrong.parse::<RoomCode>().is_err(), "{wrong}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn messages_round_trip(bits: u64, game: u32, ply: u32, pit: u8, rev: Option<u32>, name: Option<String>) {
        for sent in [
            ClientMessage::Move { game, ply, pit, rev },
            ClientMessage::Hello { version: game, token: name.clone(), name, bot: rev.is_some(), recall: pit > 6 },
        ] {
            prop_assert_eq!(serde_json::from_str::<ClientMessage>(&serde_json::to_string(&sent).unwrap()).unwrap(), sent);
        }
        let sent = ServerMessage::Entered { room: RoomCode::from_bits(bits), seat: None };
        prop_assert_eq!(serde_json::from_str::<ServerMessage>(&serde_json::to_string(&sent).unwrap()).unwrap(), sent);
    }
}
