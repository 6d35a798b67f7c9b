//! Who sent a request, and at which address they reached us.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Once};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use url::{Host, Url};

use super::site::own_url;
use super::{Site, Web};
use crate::refusal::Refusal;

/// The other end of the TCP connection.
#[derive(Clone, Copy)]
pub struct Peer(pub SocketAddr);

/// Extracting one counts the request against its address's limit.
pub struct Visitor {
    /// The address that limits count.
    pub address: IpAddr,
    /// The absolute address of the front page, ending in a slash.
    pub base: String,
    /// Whether the visitor sits at the server's own machine, on an address that no other device can use.
    pub on_localhost: bool,
    pub uses_https: bool,
}

impl FromRequestParts<Arc<Web>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, web: &Arc<Web>) -> Result<Visitor, Refusal> {
        let Peer(peer) = request.extensions.get().expect("the listener names each request's peer");
        let (peer, headers) = (peer.ip().to_canonical(), &request.headers);
        let address = network_of(client_address(&web.site, peer, headers));
        web.app.limits.request(address)?;
        let own = own_url(headers);
        let on_localhost =
            peer.is_loopback() && !headers.contains_key("x-forwarded-for") && own.as_ref().is_some_and(is_localhost);
        let base = web.site.public_url().or(own.as_ref()).map_or_else(|| "/".to_owned(), Url::to_string);
        Ok(Visitor { address, base, on_localhost, uses_https: own.is_some_and(|own| own.scheme() == "https") })
    }
}

/// Extracting one turns away the pages of other sites.
pub struct AllowedOrigin;

impl FromRequestParts<Arc<Web>> for AllowedOrigin {
    type Rejection = (StatusCode, &'static str);

    async fn from_request_parts(request: &mut Parts, web: &Arc<Web>) -> Result<AllowedOrigin, Self::Rejection> {
        let cause =
            "Pages from another origin may not open a socket here. The host can name one with --allow-origin.\n";
        web.site.allows_origin(&request.headers).then_some(AllowedOrigin).ok_or((StatusCode::FORBIDDEN, cause))
    }
}

/// Walks `X-Forwarded-For` back from the peer, for as long as each hop is a proxy that the host has named.
fn client_address(site: &Site, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().map(|line| line.to_str().unwrap_or_default());
    let mut address = peer;
    for hop in lines.flat_map(|line| line.split(',')).map(str::trim).rev() {
        if !site.trusts(address) {
            if address == peer {
                static WARNING: Once = Once::new();
                WARNING.call_once(|| tracing::warn!(%peer, "ignoring X-Forwarded-For: if this is your proxy, name it with --trusted-proxy"));
            }
            break;
        }
        match hop.parse::<IpAddr>().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())) {
            Ok(hop) => address = hop.to_canonical(),
            Err(_) => break,
        }
    }
    address
}

/// One IPv6 subscriber has a whole /64.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

fn is_localhost(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    }
}
