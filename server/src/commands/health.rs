//! `mancala health`, for images that have no curl.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{Context, ensure};

const WAIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Health {
    /// The address and port that the server listens on
    #[arg(long, env = "MANCALA_LISTEN", value_name = "ADDR:PORT", default_value = super::serve::DEFAULT_LISTEN, value_parser = super::listen_address)]
    listen: SocketAddr,
}

impl Health {
    pub fn run(self) -> anyhow::Result<()> {
        let mut address = self.listen;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        let status = status_line(address).with_context(|| format!("no answer from {address}"))?;
        ensure!(status.split(' ').nth(1) == Some("200"), "the server answered {}", status.trim());
        println!("ok");
        Ok(())
    }
}

fn status_line(address: SocketAddr) -> std::io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, WAIT)?;
    stream.set_read_timeout(Some(WAIT))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}
