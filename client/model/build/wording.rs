//! Compiles the Fluent wording, for the build scripts of both the model and the server.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fluent_syntax::ast::{self, Entry, Expression, InlineExpression, PatternElement, VariantKey};

const FILE: &str = "wording/en.ftl";

/// One message, with every reference to another put in place.
pub struct Message {
    pub key: String,
    pub arguments: Vec<String>,
    /// As `words::fill` reads it: a line for each whole form of the sentence. Without arguments, it is the plain text.
    pub pattern: String,
}

/// One form of a message, and the values of the arguments for which it holds.
#[derive(Clone, Default)]
struct Form {
    conditions: String,
    text: String,
}

struct Compiler<'a> {
    messages: &'a [ast::Message<&'a str>],
    arguments: Vec<String>,
}

pub fn compile(client: &Path) -> Result<Vec<Message>> {
    let source = fs::read_to_string(client.join(FILE))?;
    let resource = fluent_syntax::parser::parse(source.as_str()).map_err(|(_, errors)| {
        anyhow!("{FILE}, line {}: {}", source[..errors[0].pos.start].lines().count(), errors[0])
    })?;
    let messages =
        resource.body.into_iter().filter_map(|entry| if let Entry::Message(it) = entry { Some(it) } else { None });
    let messages: Vec<_> = messages.collect();
    let compile_one = |message: &ast::Message<&str>| {
        let (key, mut compiler) = (message.id.name, Compiler { messages: &messages, arguments: Vec::new() });
        let forms = compiler.message(key).with_context(|| format!("in {FILE}, at {key}"))?;
        let line =
            |Form { conditions, text }| if conditions.is_empty() { text } else { format!("{conditions}\t{text}") };
        let pattern = forms.into_iter().map(line).collect::<Vec<_>>().join("\n");
        Ok(Message { key: key.to_owned(), arguments: compiler.arguments, pattern })
    };
    messages.iter().map(compile_one).collect()
}

impl Compiler<'_> {
    fn message(&mut self, key: &str) -> Result<Vec<Form>> {
        let pattern = self.messages.iter().find(|message| message.id.name == key).and_then(|it| it.value.as_ref());
        self.pattern(pattern.with_context(|| format!("there is no message {key}"))?)
    }

    fn pattern(&mut self, pattern: &ast::Pattern<&str>) -> Result<Vec<Form>> {
        let mut forms = vec![Form::default()];
        for element in &pattern.elements {
            let endings = match element {
                PatternElement::TextElement { value } => plain(value.replace('\n', " ")),
                PatternElement::Placeable { expression } => self.expression(expression)?,
            };
            let join = |start: &Form, end: &Form| Form {
                conditions: start.conditions.clone() + &end.conditions,
                text: start.text.clone() + &end.text,
            };
            forms = forms.iter().flat_map(|start| endings.iter().map(move |end| join(start, end))).collect();
        }
        Ok(forms)
    }

    fn expression(&mut self, expression: &Expression<&str>) -> Result<Vec<Form>> {
        match expression {
            Expression::Inline(InlineExpression::VariableReference { id }) => Ok(plain(self.mark(id.name)?.into())),
            Expression::Inline(InlineExpression::MessageReference { id, attribute: None }) => self.message(id.name),
            Expression::Select { selector: InlineExpression::VariableReference { id }, variants } => {
                let (mark, mut forms) = (self.mark(id.name)?, Vec::new());
                // The first form that fits is taken, so the default goes last.
                for variant in variants.iter().filter(|it| !it.default).chain(variants.iter().filter(|it| it.default)) {
                    let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
                    let condition = if variant.default { String::new() } else { format!("{mark}{key},") };
                    let narrowed = |form: Form| Form { conditions: condition.clone() + &form.conditions, ..form };
                    forms.extend(self.pattern(&variant.value)?.into_iter().map(narrowed));
                }
                Ok(forms)
            }
            _ => bail!("only arguments, other messages and selectors on arguments can stand in braces"),
        }
    }

    /// The control character that stands for an argument.
    fn mark(&mut self, name: &str) -> Result<char> {
        let index = self.arguments.iter().position(|known| known == name).unwrap_or(self.arguments.len());
        if index == self.arguments.len() {
            self.arguments.push(name.to_owned());
        }
        ensure!(index < 8, "a message has at most 8 arguments");
        Ok(char::from(index as u8 + 1))
    }
}

fn plain(text: String) -> Vec<Form> {
    vec![Form { conditions: String::new(), text }]
}
