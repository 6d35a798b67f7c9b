use std::collections::BTreeSet;

use mancala_tests::{Client, Server};
use protocol::{Analysis, ClientMessage, Puzzle, Review, ServerMessage};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::read;

/// What `/api/schema` serves.
struct Schema {
    json: Value,
    compiled: boon::Schemas,
    any: boon::SchemaIndex,
    from_client: boon::SchemaIndex,
    from_server: boon::SchemaIndex,
}

impl Schema {
    async fn of(server: &Server) -> Schema {
        let (_, json) = server.get("/api/schema").await;
        let (mut compiler, mut compiled) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("schema.json", json.clone()).unwrap();
        let [any, from_client, from_server] = ["", "#/$defs/ClientMessage", "#/$defs/ServerMessage"]
            .map(|part| compiler.compile(&format!("schema.json{part}"), &mut compiled).unwrap());
        Schema { json, compiled, any, from_client, from_server }
    }

    fn allows(&self, part: boon::SchemaIndex, message: &Value) -> bool {
        self.compiled.validate(message, part).is_ok()
    }

    fn types(&self, direction: &str) -> BTreeSet<String> {
        let variants = self.json["$defs"][direction]["oneOf"].as_array().unwrap();
        variants.iter().map(|variant| variant["properties"]["type"]["const"].as_str().unwrap().to_owned()).collect()
    }
}

fn types_of<'a>(messages: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    messages.into_iter().map(|message| message["type"].as_str().unwrap().to_owned()).collect()
}

/// The JSON in the manual's code spans and blocks that begins with this field.
fn examples(first_field: &str) -> Vec<Value> {
    let page = read("docs/protocol.md");
    let code = page.split('`').map(|code| code.trim_start_matches("json\n"));
    code.filter(|code| code.starts_with(&format!(r#"{{"{first_field}""#)))
        .map(|code| serde_json::from_str(code).expect(code))
        .collect()
}

/// Unknown fields are ignored, so a misspelt one shows only when the example is written out again.
fn assert_reads_as<T: Serialize + DeserializeOwned>(example: &Value) {
    assert_eq!(&json!(T::deserialize(example).unwrap()), example);
}

/// Every field's name and every fixed value in a schema.
fn vocabulary(schema: &Value) -> Vec<&str> {
    match schema {
        Value::Array(items) => items.iter().flat_map(vocabulary).collect(),
        Value::Object(keywords) => {
            let fields = schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys());
            let values = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
            let own = fields.map(String::as_str).chain(values.filter_map(Value::as_str));
            own.chain(keywords.values().flat_map(vocabulary)).collect()
        }
        _ => Vec::new(),
    }
}

#[tokio::test]
async fn the_manual_has_a_valid_example_of_every_message_and_names_every_field() {
    let schema = Schema::of(&Server::start().await).await;
    let (mut from_client, mut from_server) = (Vec::new(), Vec::new());
    for example in examples("type") {
        assert!(schema.allows(schema.any, &example), "{example}");
        if schema.allows(schema.from_server, &example) {
            assert_reads_as::<ServerMessage>(&example);
            from_server.push(example);
        } else {
            assert_reads_as::<ClientMessage>(&example);
            from_client.push(example);
        }
    }
    assert_eq!(types_of(&from_client), schema.types("ClientMessage"));
    assert_eq!(types_of(&from_server), schema.types("ServerMessage"));

    let page = read("docs/protocol.md");
    let mut unnamed = vocabulary(&schema.json);
    unnamed.retain(|word| !page.contains(&format!("`{word}`")) && !page.contains(&format!("\"{word}\"")));
    assert_eq!(unnamed, [""; 0]);
}

#[test]
fn the_manual_shows_the_answers_over_http_as_they_are() {
    assert_reads_as::<Analysis>(&examples("position")[0]);
    assert_reads_as::<Review>(&examples("plies")[0]);
    assert_reads_as::<Puzzle>(&examples("id")[0]);
}

#[tokio::test]
async fn the_schema_and_the_server_refuse_the_same_malformed_messages() {
    let server = Server::start().await;
    let (schema, mut ada) = (Schema::of(&server).await, server.player("Ada").await);
    for message in [
        json!({"type": "dance"}),
        json!({"type": "move", "game": 1, "pit": 3}),
        json!({"type": "move", "game": 1, "ply": 0, "pit": "3"}),
        json!({"type": "create"}),
        json!({"type": "create", "opponent": "grandmaster"}),
        json!({"type": "create", "opponent": "easy", "seeds": 7}),
        json!({"type": "react", "phrase": "any text"}),
    ] {
        assert!(!schema.allows(schema.any, &message), "{message}");
        ada.refused(message, protocol::ErrorCode::Malformed).await;
    }
}

#[tokio::test]
async fn real_traffic_of_every_kind_fits_the_schema() {
    let server = Server::start().await;
    let schema = Schema::of(&server).await;
    let mut ada = server.player("Ada").await;
    let mut bot = Client::greet(server.address, json!({"bot": true})).await;

    let room = ada.create(json!({"clock": {"initial_ms": 600_000}, "public": true})).await.room;
    bot.enter("join", room).await;
    ada.play(1).await;
    bot.play(1).await;
    bot.act("draw").await;
    ada.until(|state| state.offer.is_some()).await;
    bot.ask(json!({"type": "leave"})).await;
    ada.until(|state| state.north.claimable_in_ms.is_some()).await;
    ada.ask(json!({"type": "react", "phrase": "thinking"})).await;
    ada.create(json!({"opponent": "easy"})).await;
    ada.play_out(1).await;
    ada.create(json!({})).await;
    ada.ask(json!({"type": "history"})).await;
    ada.ask(json!({"type": "seek"})).await;
    bot.send(json!({"type": "seek"})).await;
    tokio::join!(ada.entered(), bot.entered());

    // Whatever the server makes of the manual's examples, it must be able to read them.
    let mut reader = server.player("Eve").await;
    for example in examples("type").into_iter().filter(|example| schema.allows(schema.from_client, example)) {
        reader.send(example).await;
    }
    while reader.next().await != ServerMessage::Pong {}
    assert!(!reader.received.iter().any(|frame| frame.contains("cannot be read")), "{:?}", reader.received);

    let frames = [ada, bot, reader].into_iter().flat_map(|client| client.received);
    let mut traffic: Vec<Value> = frames.map(|frame| serde_json::from_str(&frame).unwrap()).collect();
    for path in [format!("/api/rooms/{room}"), "/api/rooms/K7QM2XPD".to_owned()] {
        traffic.push(server.get(&path).await.1);
    }
    for message in &traffic {
        assert!(schema.allows(schema.from_server, message), "{message}");
    }
    assert_eq!(types_of(&traffic), schema.types("ServerMessage"));
}
