//! The mancala page.
