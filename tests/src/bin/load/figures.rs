//! Reading a process's cost, and summing up times.

use std::time::{Duration, Instant};

/// The CPU time of a process, and of its children both running and ended.
pub fn cpu_time(process: u32) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    let ticks: u64 = fields.skip(11).take(4).map(|field| field.parse::<u64>().unwrap()).sum();
    let children = std::fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    Duration::from_millis(ticks * 10) + children.split_whitespace().map(|child| cpu_time(child.parse().unwrap())).sum()
}

pub fn resident_mib(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kib = status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap();
    kib.parse::<f64>().unwrap() / 1024.0
}

/// The median, the 99th percentile and the worst.
pub fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let ms = |share: f64| times[((times.len() - 1) as f64 * share).round() as usize].as_secs_f64() * 1000.0;
    format!("p50 {:.2} ms, p99 {:.2} ms, worst {:.2} ms", ms(0.5), ms(0.99), ms(1.0))
}

/// Prints how long something takes over many runs, each of which is told its number.
pub async fn time(label: &str, runs: u32, mut run: impl AsyncFnMut(u32)) {
    let mut times = Vec::new();
    for number in 0..runs {
        let started = Instant::now();
        run(number).await;
        times.push(started.elapsed());
    }
    println!("  {label:<44} {}", spread(times));
}
