//! What the page should look like, as its differences from the markup. What a view leaves out is as the markup has it.

use crate::markup::{Id, Part};

/// An element: one with an id, or one that is reached from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u64);

/// The last step on the way to a [`Node`].
pub enum Step {
    /// From the document.
    Id(Id),
    /// To a descendant in the markup.
    Part(Node, Part),
    /// To a child that was copied from a template.
    Item(Node),
}

// A node is up to four steps of 16 bits, the last one lowest. So a parent sorts before its children.
const PART: u64 = 0x8000;

impl From<Id> for Node {
    fn from(id: Id) -> Node {
        Node(u64::from(id.0) + 1)
    }
}

impl Node {
    pub(crate) fn part(self, part: Part) -> Node {
        Node(self.0 << 16 | PART | u64::from(part.0))
    }

    pub(crate) fn item(self, key: usize) -> Node {
        Node(self.0 << 16 | (key as u64 % PART))
    }

    /// How it is found.
    pub fn step(self) -> Step {
        match (Node(self.0 >> 16), self.0 & 0xffff) {
            (Node(0), id) => Step::Id(Id(id as u16 - 1)),
            (parent, part @ PART..) => Step::Part(parent, Part((part - PART) as u16)),
            (parent, _) => Step::Item(parent),
        }
    }
}

/// Something about an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    /// It exists, as a copy of this `<template>` at its parent's end.
    Template(Id),
    /// An attribute.
    Attribute(&'static str),
    /// Its text.
    Text,
    /// Its markup, which never holds anybody's own text.
    Html,
    /// Its inline style.
    Style,
    /// A field's value.
    Value,
    /// Whether a switch is on.
    Checked,
    /// Whether a dialog is open.
    Open,
    /// The link that it shows as a QR code.
    QrCode,
}

/// One property of one element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Which.
    pub key: (Node, Property),
    /// `None` for absent, or off.
    pub value: Option<String>,
}

/// One picture of the page. A view points at an element with `at`, `item` or `part`, and then describes it.
#[derive(Default)]
pub struct Frame {
    /// In the order of their keys.
    pub settings: Vec<Setting>,
    /// Where the focus goes if its element is hidden.
    pub spare_focus: Option<Node>,
    /// Whether the screen must stay on.
    pub keeps_awake: bool,
    block: Node,
    current: Node,
}

impl Frame {
    /// What the frame says of a property, if anything.
    pub fn get(&self, node: Node, property: Property) -> Option<&Setting> {
        self.find((node, property)).ok().map(|index| &self.settings[index])
    }

    fn find(&self, key: (Node, Property)) -> Result<usize, usize> {
        self.settings.binary_search_by(|setting| setting.key.cmp(&key))
    }

    pub(crate) fn at(&mut self, id: Id) -> &mut Frame {
        self.at_node(id.into())
    }

    pub(crate) fn at_node(&mut self, node: Node) -> &mut Frame {
        (self.block, self.current) = (node, node);
        self
    }

    /// Gives the current element a child. One with the same key stays the same element from frame to frame.
    pub(crate) fn item(&mut self, key: usize, template: Id) -> &mut Frame {
        self.at_node(self.current.item(key)).set(Property::Template(template), None)
    }

    /// Points at a part of the last element that `at` or `item` pointed at.
    pub(crate) fn part(&mut self, part: Part) -> &mut Frame {
        self.current = self.block.part(part);
        self
    }

    /// The last word on a property stands.
    pub(crate) fn set(&mut self, property: Property, value: Option<&str>) -> &mut Frame {
        let setting = Setting { key: (self.current, property), value: value.map(str::to_owned) };
        match self.find(setting.key) {
            Ok(index) => self.settings[index] = setting,
            Err(index) => self.settings.insert(index, setting),
        }
        self
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Frame {
        self.set(Property::Text, Some(text))
    }

    pub(crate) fn number(&mut self, number: usize) -> &mut Frame {
        self.text(&number.to_string())
    }

    pub(crate) fn html(&mut self, html: &str) -> &mut Frame {
        self.set(Property::Html, Some(html))
    }

    pub(crate) fn value(&mut self, value: &str) -> &mut Frame {
        self.set(Property::Value, Some(value))
    }

    pub(crate) fn checked(&mut self, on: bool) -> &mut Frame {
        self.set(Property::Checked, on.then_some(""))
    }

    pub(crate) fn attribute(&mut self, name: &'static str, value: &str) -> &mut Frame {
        self.attribute_if(true, name, value)
    }

    pub(crate) fn attribute_if(&mut self, present: bool, name: &'static str, value: &str) -> &mut Frame {
        self.set(Property::Attribute(name), present.then_some(value))
    }

    pub(crate) fn flag(&mut self, name: &'static str, on: bool) -> &mut Frame {
        self.attribute_if(on, name, "")
    }

    pub(crate) fn show(&mut self, shown: bool) -> &mut Frame {
        self.flag("hidden", !shown)
    }

    /// A disabled button keeps the focus if it has it.
    pub(crate) fn enable(&mut self, enabled: bool) -> &mut Frame {
        self.attribute_if(!enabled, "aria-disabled", "true")
    }

    /// Sets the style to custom properties that hold plain numbers.
    pub(crate) fn numbers(&mut self, numbers: &[(&str, i32)]) -> &mut Frame {
        self.set(Property::Style, Some(&style(numbers)))
    }

    pub(crate) fn show_all(&mut self, elements: &[Id]) {
        elements.iter().for_each(|&id| _ = self.at(id).show(true));
    }

    /// Shows or hides each of these.
    pub(crate) fn show_each(&mut self, elements: &[(Id, bool)]) {
        for &(id, shown) in elements {
            self.at(id).show(shown);
        }
    }
}

pub fn style(numbers: &[(&str, i32)]) -> String {
    let mut css = String::new();
    for (name, number) in numbers {
        css += &["--", name, ":", &number.to_string(), ";"].concat();
    }
    css
}
