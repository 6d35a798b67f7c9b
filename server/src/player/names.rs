//! Names: generated ones, and the cleaning of typed ones.

use protocol::{MAX_NAME_CHARS, PlayerLabel};

use super::PlayerId;

const QUALITIES: [&str; 48] = [
    "Agile", "Amber", "Bold", "Brave", "Breezy", "Bright", "Brisk", "Calm", "Cheery", "Clever", "Cosmic", "Cosy",
    "Curious", "Dapper", "Daring", "Eager", "Fair", "Fleet", "Friendly", "Gentle", "Glad", "Golden", "Grand", "Happy",
    "Honest", "Jolly", "Keen", "Kind", "Lively", "Loyal", "Lucky", "Mellow", "Merry", "Mighty", "Nimble", "Noble",
    "Patient", "Plucky", "Polite", "Quick", "Quiet", "Silver", "Snowy", "Steady", "Sunny", "Swift", "Wise", "Witty",
];

const ANIMALS: [&str; 48] = [
    "Alpaca", "Badger", "Bison", "Cheetah", "Condor", "Crane", "Dolphin", "Dove", "Eagle", "Elk", "Falcon", "Finch",
    "Fox", "Gazelle", "Gecko", "Giraffe", "Hare", "Hawk", "Hedgehog", "Heron", "Ibis", "Impala", "Jaguar", "Kestrel",
    "Koala", "Lark", "Leopard", "Lion", "Llama", "Lynx", "Marten", "Meerkat", "Moose", "Orca", "Osprey", "Otter",
    "Owl", "Panda", "Pelican", "Penguin", "Puffin", "Raven", "Robin", "Seal", "Sparrow", "Tiger", "Turtle", "Wren",
];

impl PlayerId {
    /// The name that strangers see. It is the same on every device of this player.
    pub fn generated_name(self) -> String {
        if self == PlayerId::NOBODY {
            return "Former player".to_owned();
        }
        let number = self.short() as u32 as usize;
        [QUALITIES[number % QUALITIES.len()], ANIMALS[number / QUALITIES.len() % ANIMALS.len()]].join(" ")
    }
}

/// A classroom hides even the names that were typed before the host made it one.
pub fn mask(label: PlayerLabel, player: Option<PlayerId>, classroom: bool) -> PlayerLabel {
    match player.filter(|&player| classroom && player != PlayerId::NOBODY) {
        Some(player) => PlayerLabel { name: player.generated_name(), ..label },
        None => label,
    }
}

/// Trims a name, folds its spaces, drops control characters and cuts it to length. `None` if nothing visible is left.
pub fn typed_name(text: &str) -> Option<String> {
    let words = text.split_whitespace().map(|word| word.replace(is_forbidden, "")).filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join(" ").chars().take(MAX_NAME_CHARS).collect();
    name.contains(|letter| !is_joiner(letter) && letter != ' ').then(|| name.trim_end().to_owned())
}

/// Control characters, and the invisible ones that reorder or blank out the text around a name.
fn is_forbidden(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{061c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(letter, '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}')
}

/// Persian, Indic scripts and emoji need these between letters.
fn is_joiner(letter: char) -> bool {
    matches!(letter, '\u{200c}' | '\u{200d}')
}

#[cfg(test)]
mod tests {
    use super::typed_name;

    #[test]
    fn typed_names_are_cleaned_in_any_script() {
        for (typed, shown) in [
            ("  Ada \r\n Lovelace\t", Some("Ada Lovelace")),
            ("李小龙", Some("李小龙")),
            ("علی\u{200c}رضا", Some("علی\u{200c}رضا")),
            ("A\u{0}d\u{1b}a\u{202e}", Some("Ada")),
            ("<b>Ada</b>", Some("<b>Ada</b>")),
            (" \u{200b} \u{200d}", None),
        ] {
            assert_eq!(typed_name(typed).as_deref(), shown);
        }
        assert_eq!(typed_name(&"é".repeat(100)), Some("é".repeat(24)));
    }
}
