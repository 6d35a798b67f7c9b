//! Caddy and nginx with the configurations in `deploy/`, moved to a loopback port and a certificate of their own.

use std::fs::{self, File};
use std::net::SocketAddr;

use mancala_tests::browser::PLAIN_HOST;
use mancala_tests::{Server, eventually, free_port, program};
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::read;

/// Keeps Caddy to itself: no certificate authority, admin port, trusted root or redirect from port 80.
const CADDY_OPTIONS: &str = "{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
}
";

/// It is killed when dropped, and prints its log if the test is failing.
pub struct Proxy {
    port: u16,
    folder: TempDir,
    process: Option<Child>,
}

impl Proxy {
    pub async fn caddy(file: &str, nodes: &[Server]) -> Proxy {
        let mut proxy = Proxy::stopped();
        proxy.write("Caddyfile", &[CADDY_OPTIONS, &read(format!("deploy/caddy/{file}"))].concat());
        let upstreams: Vec<_> = nodes.iter().map(|node| node.address.to_string()).collect();
        let mut caddy = Command::new(program("caddy"));
        caddy.args(["run", "--config", "Caddyfile"]).env_clear().env("HOME", proxy.folder.path());
        caddy.env("DOMAIN", format!("{PLAIN_HOST}:{}", proxy.port)).env("UPSTREAM", upstreams.join(" "));
        proxy.start(caddy).await;
        eventually("a certificate", async || proxy.log().contains("certificate obtained").then_some(())).await;
        assert!(!proxy.log().contains("acme"));
        proxy
    }

    /// `site` is what a host would put in `sites-enabled`.
    pub async fn nginx(site: &str, upstream: SocketAddr) -> Proxy {
        let mut proxy = Proxy::stopped();
        let signed = rcgen::generate_simple_self_signed([PLAIN_HOST.to_owned()]).unwrap();
        proxy.write("fullchain.pem", &signed.cert.pem());
        proxy.write("privkey.pem", &signed.signing_key.serialize_pem());
        let site = site
            .replace("127.0.0.1:8080", &upstream.to_string())
            .replace("/etc/letsencrypt/live/mancala.example.org/", "")
            .replace("listen [::]", "# listen [::]")
            .replace("listen 80", &format!("listen 127.0.0.1:{}", free_port()))
            .replace("listen 443", &format!("listen 127.0.0.1:{}", proxy.port));
        assert!(site.lines().filter_map(|line| line.trim().strip_prefix("listen ")).all(|on| on.starts_with("127.")));
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path tmp;"));
        let http = [&scratch.concat(), "access_log off;\n", &site].concat();
        // With no master process, killing nginx leaves no worker behind.
        let main = "daemon off; master_process off; pid pid; error_log stderr; events {}";
        proxy.write("nginx.conf", &format!("{main} http {{ {http} }}"));
        let mut nginx = Command::new(program("nginx"));
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(proxy.folder.path());
        proxy.start(nginx).await;
        proxy
    }

    pub fn url(&self, path: &str) -> String {
        format!("https://{PLAIN_HOST}:{}{path}", self.port)
    }

    pub fn address(&self) -> SocketAddr {
        ([127, 0, 0, 1], self.port).into()
    }

    fn stopped() -> Proxy {
        Proxy { port: free_port(), folder: tempfile::tempdir().unwrap(), process: None }
    }

    async fn start(&mut self, mut command: Command) {
        let log = File::create(self.folder.path().join("log")).unwrap();
        self.process = Some(command.current_dir(self.folder.path()).stderr(log).kill_on_drop(true).spawn().unwrap());
        eventually("the proxy", async || tokio::net::TcpStream::connect(("127.0.0.1", self.port)).await.ok()).await;
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The proxy's log:\n{}", self.log());
        }
    }
}
