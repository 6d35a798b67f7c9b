//! What is handed to hosts and to the authors of clients: the manual, the schema, the example bot and `deploy/`.

mod bot;
mod flags;
mod proxies;
mod proxy;
mod schema;

use std::path::Path;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}
