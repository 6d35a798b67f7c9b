//! The schema's versions. A released migration is never edited: add the next one.

use anyhow::Context;

const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

pub const VERSION: i64 = MIGRATIONS.len() as i64;

/// The SQL that brings a database of this version up to date.
pub fn migrations_from(version: i64) -> anyhow::Result<&'static [&'static str]> {
    usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..)).with_context(|| {
        format!("it is from a newer release (schema {version}; this one knows {VERSION}), and was left untouched")
    })
}
