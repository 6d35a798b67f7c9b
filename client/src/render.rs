//! Brings the document up to a frame. It touches only what has changed, so screen readers are not woken for nothing.

use model::{Frame, Node, Property, Setting, Step};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlDialogElement, HtmlElement, HtmlInputElement, HtmlTemplateElement};

use crate::{device, dom};

#[wasm_bindgen]
extern "C" {
    /// In `scripts/start.js`, which fetches the `qr` bundle when it is first needed.
    #[wasm_bindgen(js_name = drawQrCode)]
    fn draw_qr_code(element: &HtmlElement, link: &str);
}

#[derive(Default)]
pub struct Renderer {
    /// In the order of their keys.
    drawn: Vec<Drawn>,
}

struct Drawn {
    setting: Setting,
    element: HtmlElement,
    /// What the markup had, which comes back when a frame says nothing.
    original: Option<String>,
}

impl Renderer {
    pub fn draw(&mut self, frame: Frame) {
        let mut earlier = std::mem::take(&mut self.drawn).into_iter().peekable();
        let (focused, mut dialog) = (dom::document().active_element(), None);
        for setting in frame.settings {
            while let Some(gone) = earlier.next_if(|drawn| drawn.setting.key < setting.key) {
                gone.undo();
            }
            let mut drawn =
                earlier.next_if(|drawn| drawn.setting.key == setting.key).unwrap_or_else(|| self.begin(setting.key));
            let property = setting.key.1;
            // The visitor changes these too.
            if matches!(property, Property::Value | Property::Checked) {
                drawn.setting.value = read(&drawn.element, property);
            }
            if drawn.setting != setting {
                write(&drawn.element, property, setting.value.as_deref());
                dialog = dialog.or((property == Property::Open).then(|| drawn.element.clone()));
            }
            self.drawn.push(Drawn { setting, ..drawn });
        }
        earlier.for_each(Drawn::undo);
        // Only now does it have the content that takes the focus.
        if let Some(dialog) = dialog {
            let _ = dialog.unchecked_ref::<HtmlDialogElement>().show_modal();
        } else if let Some(spare) =
            frame.spare_focus.filter(|_| focused.is_some_and(|it| matches!(it.closest("[hidden]"), Ok(Some(_)))))
        {
            let _ = self.element(spare).focus();
        }
        device::keep_awake(frame.keeps_awake);
    }

    /// An element of the markup, or of the latest frame.
    pub fn element(&self, node: Node) -> HtmlElement {
        let found = match node.step() {
            Step::Id(id) => dom::document().get_element_by_id(id.name()),
            Step::Part(parent, part) => {
                self.element(parent).query_selector(&["[data-part=", part.name(), "]"].concat()).ok().flatten()
            }
            Step::Item(_) => {
                self.drawn.iter().rfind(|drawn| drawn.setting.key.0 == node).map(|drawn| drawn.element.clone().into())
            }
        };
        found.expect_throw("the markup lacks an element").unchecked_into()
    }

    fn begin(&self, key: (Node, Property)) -> Drawn {
        let element = match (key.0.step(), key.1) {
            (Step::Item(parent), Property::Template(id)) => {
                let template = self.element(id.into()).unchecked_into::<HtmlTemplateElement>().content();
                let copy = template.first_element_child().unwrap_throw().clone_node_with_deep(true).unwrap_throw();
                self.element(parent).append_child(&copy).unwrap_throw().unchecked_into()
            }
            _ => self.element(key.0),
        };
        let original = read(&element, key.1);
        Drawn { setting: Setting { key, value: original.clone() }, element, original }
    }
}

impl Drawn {
    fn undo(self) {
        match self.setting.key.1 {
            Property::Template(_) => self.element.remove(),
            property if self.setting.value != self.original => write(&self.element, property, self.original.as_deref()),
            _ => {}
        }
    }
}

fn read(element: &HtmlElement, property: Property) -> Option<String> {
    let field: &HtmlInputElement = element.unchecked_ref();
    match property {
        Property::Attribute(name) => element.get_attribute(name),
        Property::Text => element.text_content(),
        Property::Value => Some(field.value()),
        Property::Checked => field.checked().then(String::new),
        _ => None,
    }
}

fn write(element: &HtmlElement, property: Property, value: Option<&str>) {
    let (field, text): (&HtmlInputElement, _) = (element.unchecked_ref(), value.unwrap_or_default());
    match property {
        Property::Attribute(name) if value.is_some() => _ = element.set_attribute(name, text),
        Property::Attribute(name) => _ = element.remove_attribute(name),
        Property::Text => element.set_text_content(value),
        Property::Html => element.set_inner_html(text),
        Property::Style => element.style().set_css_text(text),
        Property::Value => field.set_value(text),
        Property::Checked => field.set_checked(value.is_some()),
        Property::QrCode => draw_qr_code(element, text),
        Property::Open if value.is_none() => element.unchecked_ref::<HtmlDialogElement>().close(),
        Property::Open | Property::Template(_) => {}
    }
}
