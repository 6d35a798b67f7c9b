//! All that sockets and requests share.

use std::sync::Arc;

use protocol::ServerInfo;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::http::{LinkBase, Site};
use crate::limits::Limits;
use crate::live::Rooms;
use crate::lobby::erasures::Erasures;
use crate::lobby::{Listing, Matchmaker};
use crate::study::Studies;

pub struct App {
    pub rooms: Arc<Rooms>,
    pub matchmaker: Matchmaker,
    pub listing: Listing,
    pub erasures: Arc<Erasures>,
    pub studies: Studies,
    pub limits: Arc<Limits>,
    pub site: Site,
    pub max_sockets: usize,
    pub sockets: TaskTracker,
    pub shutdown: CancellationToken,
}

impl App {
    pub fn info(&self, link_base: Option<&LinkBase>) -> ServerInfo {
        ServerInfo {
            link_base: link_base.map(|base| base.url.clone()),
            same_network: link_base.is_some_and(|base| base.same_network),
            classroom: self.rooms.classroom,
            preparing: !self.rooms.computer.is_ready(),
            page_version: crate::http::PAGE_VERSION.to_owned(),
        }
    }
}
