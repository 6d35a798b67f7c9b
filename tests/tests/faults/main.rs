//! The real binary under crashes, a failing disk, rude clients and its own limits.

mod crashes;
mod limits;
mod operating;
mod rude_clients;
