use std::ffi::OsStr;

use mancala_tests::{Server, free_port, mancala};

/// The one line with which the server gives up.
async fn failure(listen: &str, data: impl AsRef<OsStr>) -> String {
    let output = mancala().args(["--listen", listen, "--data"]).arg(data).output().await.unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), stderr.lines().count()), (Some(1), 1), "{stderr}");
    stderr
}

#[tokio::test]
async fn a_port_in_use_or_an_unusable_folder_ends_with_one_line() {
    let server = Server::start().await;
    let (taken, free) = (server.address.to_string(), format!("127.0.0.1:{}", free_port()));
    assert!(failure(&taken, server.folder().join("other")).await.contains(&format!("cannot listen on {taken}")));
    assert!(failure(&free, server.data().join("mancala.db/below")).await.contains("cannot write to the data folder"));
    assert!(failure(&free, server.data()).await.contains("another mancala server is using"));
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused_untouched() {
    let mut server = Server::start().await;
    server.terminate().await;
    server.database().pragma_update(None, "user_version", 999).unwrap();
    let contents = || std::fs::read(server.data().join("mancala.db")).unwrap();
    let before = contents();
    assert!(failure(&server.address.to_string(), server.data()).await.contains("newer release"));
    assert!(before == contents());
}

#[tokio::test]
async fn the_database_is_private_to_its_user() {
    use std::os::unix::fs::MetadataExt;
    let server = Server::start().await;
    for file in ["mancala.db", "mancala.db-wal"] {
        assert_eq!(server.data().join(file).metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[tokio::test]
async fn the_health_command_follows_the_server() {
    let mut server = Server::start().await;
    let address = server.address.to_string();
    let is_healthy =
        async || mancala().arg("health").env("MANCALA_LISTEN", &address).output().await.unwrap().status.success();
    assert!(is_healthy().await);
    server.kill().await;
    assert!(!is_healthy().await);
}
