//! The solver in the real binary: its commands, its table file, Perfect, and study.

mod commands;
mod perfect;
mod study;
mod table_file;

use std::path::Path;
use std::process::Stdio;
use std::sync::LazyLock;

use engine::Position;
use engine::solver::{Effort, Solver, Table};
use tokio::io::AsyncWriteExt;

const START: &str = "4,4,4,4,4,4/0/4,4,4,4,4,4/0/s";
/// North wins by 4, with pit 3 or 4.
const ENDING: &str = "0,5,1,1,1,1/15/3,0,2,1,0,0/18/n";

/// Each pit's value, by a solver of the test's own.
fn true_values(position: &Position) -> [Option<i8>; 6] {
    static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(Table::build(14, 1, |_| ()), 1 << 24));
    SOLVER.pit_values(position, &Effort::unlimited(1)).unwrap()
}

struct Ran {
    succeeded: bool,
    out: String,
    errors: String,
}

async fn run(data: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = mancala_tests::mancala();
    command.args(arguments).env("MANCALA_DATA", data);
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(input.as_ref()).await.unwrap();
    let output = process.wait_with_output().await.unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { succeeded: output.status.success(), out, errors }
}
