//! The names in the templates, as types. The build script finds them.

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident in $module:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub(crate) u16);

        impl $name {
            /// The one with this name in the markup.
            pub fn parse(name: &str) -> Option<$name> {
                position($module::NAMES, name).map($name)
            }

            /// Its name in the markup.
            pub fn name(self) -> &'static str {
                nth($module::NAMES, self.0)
            }
        }
    )+};
}

names! {
    /// An element's `id`.
    Id in id;
    /// The `data-part` of an element inside a block that the page has more than one of.
    Part in part;
    /// What a control's `data-action` asks for.
    Action in action;
}

fn position(names: &str, name: &str) -> Option<u16> {
    names.split(' ').position(|known| known == name).map(|index| index as u16)
}

fn nth(names: &str, index: u16) -> &str {
    names.split(' ').nth(index.into()).unwrap_or_default()
}

include!(concat!(env!("OUT_DIR"), "/markup.rs"));
