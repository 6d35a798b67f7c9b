//! Where this server stands on the network: its addresses, its proxies, and the pages that may use it.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, header};
use ipnet::IpNet;
use url::Url;

use super::Visitor;
use super::visitor::own_url;

#[derive(clap::Args, Clone, Debug)]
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

/// Where links for other devices begin.
pub struct LinkBase {
    pub url: String,
    pub same_network: bool,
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

    /// `None` where the page's own address will do.
    pub fn link_base(&self, visitor: &Visitor) -> Option<LinkBase> {
        match self.public_url() {
            Some(url) => Some(LinkBase { url: url.to_string(), same_network: false }),
            None if visitor.on_localhost => self.network_url().map(|url| LinkBase { url, same_network: true }),
            None => None,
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
