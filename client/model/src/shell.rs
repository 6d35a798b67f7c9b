//! What surrounds every screen: the open dialog, what is typed in fields, notices, and speech for screen readers.

use crate::event::Event;
use crate::frame::{Frame, Property};
use crate::io::Io;
use crate::markup::{Id, id, part};

const ANNOUNCEMENTS_KEPT: usize = 12;
const COPIED_MS: u32 = 3_000;

#[derive(Default)]
pub struct Shell {
    pub dialog: Option<Id>,
    /// The block whose link has just been copied, and until when that is said.
    pub copied: Option<(Id, u64)>,
    /// What is wrong with the open dialog's form.
    pub fault: Option<String>,
    fields: Vec<(Id, String)>,
    notice: Option<(String, u64)>,
    /// Each with its number.
    announcements: Vec<(usize, String)>,
    announced: usize,
}

impl Shell {
    pub fn open(&mut self, dialog: Id) {
        (self.dialog, self.fault) = (Some(dialog), None);
    }

    pub fn is_open(&self, dialog: Id) -> bool {
        self.dialog == Some(dialog)
    }

    /// What was last typed or put in a field. The view that shows the field draws it.
    pub fn field(&self, field: Id) -> Option<&str> {
        self.fields.iter().find(|(id, _)| *id == field).map(|(_, value)| value.as_str())
    }

    pub fn text(&self, field: Id) -> &str {
        self.field(field).unwrap_or_default()
    }

    pub fn set_field(&mut self, field: Id, value: Option<&str>) {
        self.fields.retain(|(id, _)| *id != field);
        self.fields.extend(value.map(|value| (field, value.to_owned())));
    }

    /// Draws what is in a field.
    pub fn view_field(&self, field: Id, frame: &mut Frame) {
        frame.at(field).value(self.text(field));
    }

    /// Says in the open dialog why its form was not taken, or closes it if it was.
    pub fn check<T>(&mut self, form: Result<T, String>) -> Option<T> {
        self.fault = form.as_ref().err().cloned();
        self.dialog = self.dialog.filter(|_| form.is_err());
        form.ok()
    }

    /// Shows and speaks a notice for a few seconds.
    pub fn notify(&mut self, text: &str, io: &Io) {
        self.notice = Some((text.to_owned(), io.after(2_500 + 45 * text.len() as u32)));
    }

    /// Has screen readers say something, after whatever they are saying now.
    pub fn announce(&mut self, text: &str) {
        self.announced += 1;
        self.announcements.retain(|(number, _)| number + ANNOUNCEMENTS_KEPT > self.announced);
        self.announcements.push((self.announced, text.to_owned()));
    }

    /// Drops all that may hold a player's name.
    pub fn clear(&mut self) {
        *self = Shell { notice: self.notice.take(), announced: self.announced, ..Shell::default() };
    }

    pub fn update(&mut self, event: &Event, io: &Io) {
        match event {
            Event::Dialog(dialog) => (self.dialog, self.fault) = (*dialog, None),
            Event::Returned(..) => self.dialog = None,
            Event::Typed(field, value) => self.set_field(*field, Some(value)),
            Event::Copied(block) => {
                self.copied = Some((*block, io.after(COPIED_MS)));
                self.announce(say!(copied));
            }
            _ => {}
        }
    }

    pub fn advance(&mut self, io: &mut Io) {
        self.notice.take_if(|(_, until)| io.is_due(*until));
        self.copied.take_if(|(_, until)| io.is_due(*until));
    }

    pub fn view(&self, frame: &mut Frame) {
        if let Some(dialog) = self.dialog {
            frame.at(dialog).set(Property::Open, Some(""));
            if let Some(fault) = &self.fault {
                frame.part(part::FAULT).text(fault);
            }
        }
        if let Some((text, _)) = &self.notice {
            frame.at(id::NOTICE).text(text);
        }
        for (number, text) in &self.announcements {
            frame.at(id::ANNOUNCEMENTS).item(*number, id::ANNOUNCEMENT).text(text);
        }
    }
}
