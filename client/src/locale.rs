//! Plurals, numbers and dates, by the browser's rules for the wording's language.

use model::{LANGUAGE, Locale};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = Intl)]
extern "C" {
    type PluralRules;
    type NumberFormat;
    type DateTimeFormat;

    #[wasm_bindgen(constructor)]
    fn new(language: &str) -> PluralRules;
    #[wasm_bindgen(constructor)]
    fn new(language: &str) -> NumberFormat;
    #[wasm_bindgen(constructor)]
    fn new(language: &str) -> DateTimeFormat;
    #[wasm_bindgen(method, structural)]
    fn select(this: &PluralRules, number: u32) -> String;
    #[wasm_bindgen(method, structural)]
    fn format(this: &NumberFormat, number: u32) -> String;
    #[wasm_bindgen(method, structural)]
    fn format(this: &DateTimeFormat, ms: f64) -> String;
}

thread_local! {
    static PLURALS: PluralRules = PluralRules::new(LANGUAGE);
    static NUMBERS: NumberFormat = NumberFormat::new(LANGUAGE);
    static DATES: DateTimeFormat = DateTimeFormat::new(LANGUAGE);
}

pub fn install() {
    model::set_locale(Locale {
        plural: |number| PLURALS.with(|rules| rules.select(number)),
        number: |number| NUMBERS.with(|numbers| numbers.format(number)),
        date: |ms| DATES.with(|dates| dates.format(ms as f64)),
    });
}
