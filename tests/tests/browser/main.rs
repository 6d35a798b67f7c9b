//! The page in real Chromium, against the real binary.

mod friend;
