use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use mancala_tests::load::{Load, Plan};
use mancala_tests::{Nats, Postgres, Server, eventually, free_port, mancala};
use protocol::ServerMessage;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::seated;

/// Passes traffic to PostgreSQL, but cuts the connection instead of answering every `nth` commit of a room.
async fn forgetful_relay(postgres_port: u16, nth: u32, commits: Arc<AtomicU32>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    let relay = move |mut node: TcpStream, commits: Arc<AtomicU32>| async move {
        let mut postgres = TcpStream::connect(("127.0.0.1", postgres_port)).await?;
        let (mut question, mut answer, mut doomed) = (vec![0; 1 << 16], vec![0; 1 << 16], false);
        loop {
            tokio::select! {
                read = node.read(&mut question) => {
                    let question = &question[..read?];
                    if question.is_empty() {
                        return std::io::Result::Ok(());
                    }
                    if String::from_utf8_lossy(question).contains("\"round\":") {
                        doomed |= (commits.fetch_add(1, Ordering::Relaxed) + 1).is_multiple_of(nth);
                    }
                    postgres.write_all(question).await?;
                }
                read = postgres.read(&mut answer) => match read? {
                    length if length == 0 || doomed => return Ok(()),
                    length => node.write_all(&answer[..length]).await?,
                },
            }
        }
    };
    tokio::spawn(async move {
        while let Ok((node, _)) = listener.accept().await {
            tokio::spawn(relay(node, commits.clone()));
        }
    });
    port
}

#[tokio::test]
async fn a_commit_whose_answer_is_lost_counts_once() {
    let postgres = Postgres::start().await;
    for nth in [1, 7] {
        let commits = Arc::new(AtomicU32::new(0));
        let relay = forgetful_relay(postgres.port, nth, commits.clone()).await;
        let url = postgres.url().replace(&format!(":{}/", postgres.port), &format!(":{relay}/")) + "?sslmode=disable";
        let node = Server::with_flags(&["--database", &url, "--rate-limits", "off"]).await;
        if nth == 1 {
            let (mut ada, mut bo) = (node.player("Ada").await, node.player("Bo").await);
            bo.enter("join", ada.create(json!({})).await.room).await;
            assert_eq!(ada.play(3).await.moves.to_string(), "3");
            assert_eq!(commits.load(Ordering::Relaxed), 3);
        } else {
            let mut load = Load::start(Plan::mixed(std::slice::from_ref(&node), 9)).await;
            eventually("many lost answers", async || (commits.load(Ordering::Relaxed) > 20 * nth).then_some(())).await;
            load.every_table_moves().await;
            load.stop_and_verify(&node).await;
        }
    }
}

#[tokio::test]
async fn both_connections_take_tls_and_no_log_shows_a_password() {
    let signed = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let mut postgres = Postgres::start().await;
    let certificate = postgres.write_private("server.crt", signed.cert.pem().as_bytes());
    let key = postgres.write_private("server.key", signed.signing_key.serialize_pem().as_bytes());
    postgres.settings = vec![
        "ssl=on".into(),
        format!("ssl_cert_file={}", certificate.display()),
        format!("ssl_key_file={}", key.display()),
    ];
    postgres.restart().await;
    let mut nats = Nats::with_tls(&certificate, &key).await;

    let (database, news) = (postgres.url() + "?sslmode=require", nats.url().replace("nats://", "tls://"));
    let mut nodes =
        [(); 2].map(|()| Server::stopped(&["--database", &database, "--nats", &news, "--log-level", "trace"]));
    for node in &mut nodes {
        node.env.push(("SSL_CERT_FILE".into(), certificate.display().to_string()));
        node.restart().await;
        eventually("NATS", async || node.log().contains("connected to NATS").then_some(())).await;
    }
    let (mut ada, mut bo) = seated(&nodes, json!({})).await;
    ada.send(json!({"type": "react", "phrase": "hello"})).await;
    assert!(matches!(bo.reply().await, ServerMessage::Reaction { .. }));
    let encrypted =
        "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'mancala'";
    assert!(postgres.client().await.query_one(encrypted, &[]).await.unwrap().get::<_, bool>(0));
    nats.kill().await;
    eventually("a warning", async || nodes[0].log().contains("trouble with NATS").then_some(())).await;

    let mut logs = nodes[0].log();
    for (url, cause) in [
        (database.clone(), "certificate"),
        (postgres.url().replace("mancala:", "nobody:"), "password authentication failed"),
        (postgres.url() + "?sslmode=sometimes", "not an address"),
    ] {
        let listen = format!("127.0.0.1:{}", free_port());
        let output = mancala()
            .args(["--listen", &listen, "--database", &url, "--data"])
            .arg(nodes[0].data())
            .output()
            .await
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && stderr.contains(cause), "{stderr}");
        logs += &stderr;
    }
    let help =
        mancala().arg("--help").env("MANCALA_DATABASE", &database).env("MANCALA_NATS", &news).output().await.unwrap();
    logs += &String::from_utf8(help.stdout).unwrap();
    assert!(!logs.contains(Postgres::PASSWORD) && !logs.contains(Nats::PASSWORD), "{logs}");

    let unverified = Server::with_flags(&["--database", &postgres.url()]).await;
    assert!(unverified.log().contains("without TLS"));
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused() {
    let postgres = Postgres::start().await;
    let node = Server::with_flags(&["--database", &postgres.url()]).await;
    postgres.client().await.execute("INSERT INTO schema_version VALUES (999)", &[]).await.unwrap();
    let listen = format!("127.0.0.1:{}", free_port());
    let output = mancala()
        .args(["--listen", &listen, "--database", &postgres.url(), "--data"])
        .arg(node.data())
        .output()
        .await
        .unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("newer release"));
}
