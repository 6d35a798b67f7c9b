//! Where this server stands on the network: its addresses, its proxies, and the pages that may use it.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, header};
use ipnet::IpNet;
use protocol::ServerInfo;
use url::Url;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SiteOptions {
    /// The address that invitations carry, such as https://mancala.example.org [default: the page's own]
    #[arg(long, env = "MANCALA_PUBLIC_URL", value_name = "URL", value_parser = web_address)]
    public_url: Option<Url>,
    /// A reverse proxy whose X-Forwarded-For is believed: an address or a network, such as 10.0.0.0/8
    #[arg(long, env = "MANCALA_TRUSTED_PROXY", value_name = "NETWORK", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Another site whose pages may open sockets, such as https://example.org
    #[arg(long, env = "MANCALA_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = web_address)]
    allow_origin: Vec<Url>,
}

fn web_address(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or("it must be an address that starts with http:// or https://")?;
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    url.set_query(None);
    url.set_fragment(None);
    Ok(url)
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "it must be an IP address or a network")
}

pub struct Site {
    options: SiteOptions,
    listening: SocketAddr,
}

impl Site {
    pub fn new(options: SiteOptions, listening: SocketAddr) -> Site {
        Site { options, listening }
    }

    pub fn public_url(&self) -> Option<&Url> {
        self.options.public_url.as_ref()
    }

    pub fn trusts(&self, proxy: IpAddr) -> bool {
        self.options.trusted_proxy.iter().any(|network| network.contains(&proxy))
    }

    /// Programs send no `Origin`. Browsers always do, and their pages can forge neither it nor the host.
    pub fn allows_origin(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let Some(origin) = origin.to_str().ok().and_then(|origin| Url::parse(origin).ok()) else { return false };
        // A proxy that ends TLS may not say so, which is why the scheme is left out.
        let is_own = own_url(headers).is_some_and(|own| (own.host(), own.port()) == (origin.host(), origin.port()));
        is_own || self.options.allow_origin.iter().chain(self.public_url()).any(|url| url.origin() == origin.origin())
    }

    /// What a client is told of links, which need a base only where the page's own address will not do.
    pub fn info(&self, on_localhost: bool) -> ServerInfo {
        let on_network = (on_localhost && self.public_url().is_none()).then(|| self.network_url()).flatten();
        ServerInfo {
            same_network: on_network.is_some(),
            link_base: on_network.or(self.public_url().map(Url::to_string)),
            ..ServerInfo::default()
        }
    }

    /// The address to open on the server's own machine.
    pub fn local_url(&self) -> String {
        if self.listening.ip().is_unspecified() {
            return format!("http://localhost:{}/", self.listening.port());
        }
        format!("http://{}/", self.listening)
    }

    /// The address for other devices on the local network. It is looked up each time, since a laptop's changes.
    pub fn network_url(&self) -> Option<String> {
        if !self.listening.ip().is_unspecified() {
            return None;
        }
        let interfaces = if_addrs::get_if_addrs().ok()?.into_iter().filter(|interface| interface.is_oper_up());
        let address = best_address(interfaces.map(|interface| (interface.ip(), interface.name)))?;
        Some(format!("http://{address}:{}/", self.listening.port()))
    }
}

/// The address that the visitor typed. Forging these headers changes nothing but the forger's own answer.
pub fn own_url(headers: &HeaderMap) -> Option<Url> {
    let first = |name: &str| headers.get(name)?.to_str().ok()?.split(',').next().map(str::trim);
    let scheme = if matches!(first("x-forwarded-proto"), Some("https" | "wss")) { "https" } else { "http" };
    let host = first("x-forwarded-host").or(first(header::HOST.as_str()))?;
    let mut url = Url::parse(&Url::parse(&format!("{scheme}://{host}")).ok()?.origin().ascii_serialization()).ok()?;
    url.set_path(&format!("{}/", first("x-forwarded-prefix").unwrap_or_default().trim_end_matches('/')));
    Some(url)
}

/// Prefers Wi-Fi and Ethernet to the adapters of containers, virtual machines and VPNs.
fn best_address(interfaces: impl Iterator<Item = (IpAddr, String)>) -> Option<IpAddr> {
    const VIRTUAL: [&str; 13] = [
        "docker",
        "br-",
        "bridge",
        "veth",
        "virbr",
        "vmnet",
        "vmware",
        "vbox",
        "virtualbox",
        "tun",
        "utun",
        "wg",
        "tailscale",
    ];
    let ranked = interfaces.filter_map(|(address, name)| match address {
        IpAddr::V4(v4) if !v4.is_loopback() && !v4.is_link_local() => {
            let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
            Some(((is_virtual, !v4.is_private()), address))
        }
        _ => None,
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, address)| address)
}

#[cfg(test)]
mod tests {
    #[test]
    fn invitations_carry_the_address_that_a_phone_can_reach() {
        let interfaces =
            [("127.0.0.1", "lo"), ("172.17.0.1", "docker0"), ("169.254.3.4", "eth0"), ("192.168.1.20", "wlan0")];
        let best = super::best_address(interfaces.into_iter().map(|(ip, name)| (ip.parse().unwrap(), name.to_owned())));
        assert_eq!(best, "192.168.1.20".parse().ok());
    }
}
