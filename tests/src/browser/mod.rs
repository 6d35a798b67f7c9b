//! A real browser, used as a person would use it. Every look waits until it is true, and panics if it never is.

mod board;
mod driver;
mod relay;

use std::fmt::Debug;

use serde_json::{Value, json};
use tokio::time::{Duration, Instant, sleep};

use self::driver::Driver;
pub use self::driver::PLAIN_HOST;
pub use self::relay::{Network, Relay};
use crate::PATIENCE;

/// WebDriver's names for keys that have no character.
pub mod key {
    /// Enter.
    pub const ENTER: &str = "\u{e007}";
    /// Escape.
    pub const ESCAPE: &str = "\u{e00c}";
    /// The right arrow.
    pub const RIGHT: &str = "\u{e014}";
    /// Tab.
    pub const TAB: &str = "\u{e004}";
}

/// The first element that matches and can be seen.
const VISIBLE: &str = "const visible = (selector) => \
    [...document.querySelectorAll(selector)].find((element) => element.checkVisibility());";

/// An element, unless a click on it now would be the second half of a double tap.
const UNHURRIED: &str = "(element) => {
    window.onclick ??= (click) => window.lastClick = click;
    const { x, y, width, height } = element.getBoundingClientRect(), last = window.lastClick;
    const isNear = last && Math.hypot(x + width / 2 - last.clientX, y + height / 2 - last.clientY) < 40;
    return isNear && performance.now() - last.timeStamp < 450 ? null : element;
}";

/// One person's browser.
pub struct Browser {
    driver: Driver,
}

impl Browser {
    /// A new profile on a laptop's screen, with the page's own default settings.
    pub async fn blank() -> Browser {
        let browser = Browser { driver: Driver::start().await };
        browser.resize(1024, 640).await;
        browser
    }

    /// A new profile at this address, with the speed set to instant.
    pub async fn open(url: &str) -> Browser {
        let browser = Browser::blank().await;
        browser.before_each_page("try { localStorage['mancala.1.speed'] ??= 'instant' } catch {}").await;
        browser.go(url).await;
        browser
    }

    /// Loads an address.
    pub async fn go(&self, url: &str) {
        self.driver.post("/url", json!({"url": url})).await.unwrap();
    }

    /// Reloads the page.
    pub async fn reload(&self) {
        self.driver.post("/refresh", json!({})).await.unwrap();
    }

    /// Presses the browser's Back button.
    pub async fn back(&self) {
        self.driver.post("/back", json!({})).await.unwrap();
    }

    /// Opens a tab and turns to it. Returns the handle of the tab that was left.
    pub async fn new_tab(&self, url: &str) -> Value {
        let left = self.driver.get("/window").await.unwrap();
        self.turn_to(&self.driver.post("/window/new", json!({"type": "tab"})).await.unwrap()["handle"]).await;
        self.go(url).await;
        left
    }

    /// Turns to another tab.
    pub async fn turn_to(&self, tab: &Value) {
        self.driver.post("/window", json!({"handle": tab})).await.unwrap();
    }

    /// Sends a command of the Chrome DevTools Protocol.
    pub async fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.driver.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters})).await.unwrap()
    }

    /// Runs a script at the start of every page that this tab loads from now on.
    pub async fn before_each_page(&self, script: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": script})).await;
    }

    /// Sets the size of the screen.
    pub async fn resize(&self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", metrics).await;
    }

    /// Sets a preference of the device, such as `prefers-color-scheme`.
    pub async fn prefer(&self, feature: &str, value: &str) {
        self.devtools("Emulation.setEmulatedMedia", json!({"features": [{"name": feature, "value": value}]})).await;
    }

    /// The value of a JavaScript expression, which may call `visible(selector)`. A promise is awaited.
    pub async fn eval(&self, expression: &str) -> Value {
        self.try_eval(expression).await.unwrap()
    }

    async fn try_eval(&self, expression: &str) -> Result<Value, String> {
        self.driver
            .post("/execute/sync", json!({"script": format!("{VISIBLE} return ({expression})"), "args": []}))
            .await
    }

    /// Waits until a JavaScript expression is truthy, and returns its value.
    pub async fn until(&self, expression: &str) -> Value {
        let truthy = format!("({expression}) || null");
        self.retry(expression, async || match self.try_eval(&truthy).await? {
            Value::Null => Err("it is false".to_owned()),
            value => Ok(value),
        })
        .await
    }

    /// Waits until a visible element that matches holds this text, and returns all of its text.
    pub async fn sees(&self, selector: &str, text: &str) -> String {
        let expression = format!("visible({})?.textContent", json!(selector));
        self.retry(&format!("{text:?} in {selector}"), async || match self.try_eval(&expression).await? {
            Value::String(found) if found.contains(text) => Ok(found),
            found => Err(found.to_string()),
        })
        .await
    }

    /// Waits until nothing that matches is visible.
    pub async fn sees_no(&self, selector: &str) {
        self.until(&format!("!visible({})", json!(selector))).await;
    }

    /// Waits until a field has a value, and returns it.
    pub async fn value(&self, selector: &str) -> String {
        self.until(&format!("visible({})?.value", json!(selector))).await.as_str().unwrap().to_owned()
    }

    /// Clicks the first visible match that is not disabled, as soon as it can be clicked.
    pub async fn click(&self, selector: &str) {
        let element = format!("visible({})", json!(format!("{selector}:not([aria-disabled])")));
        self.command_element(&format!("({UNHURRIED})({element})"), "click", json!({})).await;
    }

    /// Clicks the button for a `data-action`, or that opens the dialog of that name.
    pub async fn act(&self, action: &str) {
        self.click(&format!(":is([data-action={action}], [data-open={action}])")).await;
    }

    /// Opens a dialog by its button, and clicks such a button in it.
    pub async fn act_in(&self, dialog: &str, action: &str) {
        self.click(&format!("[data-open={dialog}]")).await;
        self.click(&format!("#{dialog} :is([data-action={action}], [data-open={action}])")).await;
    }

    /// Types into a field, in place of what it held.
    pub async fn fill(&self, selector: &str, text: &str) {
        self.use_element(selector, "clear", json!({})).await;
        self.use_element(selector, "value", json!({"text": text})).await;
    }

    /// Picks the option with this text in a list.
    pub async fn choose(&self, selector: &str, text: &str) {
        let option =
            format!("[...visible({}).options].find((option) => option.text == {})", json!(selector), json!(text));
        self.command_element(&option, "click", json!({})).await;
    }

    async fn use_element(&self, selector: &str, command: &str, body: Value) {
        self.command_element(&format!("visible({})", json!(selector)), command, body).await;
    }

    async fn command_element(&self, expression: &str, command: &str, body: Value) {
        self.retry(&format!("a {command} on {expression}"), async || {
            let element = self.try_eval(expression).await?;
            let id =
                element.as_object().and_then(|element| element.values().next()?.as_str()).ok_or("there is none")?;
            self.driver.post(&format!("/element/{id}/{command}"), body.clone()).await
        })
        .await;
    }

    /// Presses and releases keys, one after another.
    pub async fn press(&self, keys: &str) {
        let strokes = keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})));
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": strokes.collect::<Vec<_>>()});
        self.driver.post("/actions", json!({"actions": [keyboard]})).await.unwrap();
    }

    /// Moves a `mouse` or a `touch` pointer to an element, and then performs these WebDriver pointer actions.
    pub async fn point(&self, kind: &str, selector: &str, then: &[Value]) {
        let element = self.until(&format!("visible({})", json!(selector))).await;
        let actions = [&[json!({"type": "pointerMove", "origin": element, "x": 0, "y": 0})], then].concat();
        let pointer = json!({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions});
        self.driver.post("/actions", json!({"actions": [pointer]})).await.unwrap();
    }

    /// The errors and warnings in the console since the last call.
    pub async fn console(&self) -> Vec<String> {
        let log = self.driver.post("/se/log", json!({"type": "browser"})).await.unwrap();
        let serious =
            log.as_array().unwrap().iter().filter(|entry| entry["level"] == "SEVERE" || entry["level"] == "WARNING");
        serious.map(|entry| entry["message"].to_string()).collect()
    }

    /// Checks that the console has had no errors or warnings.
    pub async fn assert_quiet_console(&self) {
        assert_eq!(self.console().await, [""; 0]);
    }

    /// Checks with axe-core that the screen, as it stands, breaks no rule in either theme.
    pub async fn assert_accessible(&self, screen: &str) {
        if self.eval("!window.axe").await == true {
            let axe =
                std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../node_modules/axe-core/axe.min.js"));
            let axe = axe.expect("axe-core is not installed: run tests/install");
            self.devtools("Runtime.evaluate", json!({"expression": axe})).await;
        }
        for theme in ["dark", "light"] {
            self.prefer("prefers-color-scheme", theme).await;
            assert_eq!(
                self.eval(include_str!("audit.js").trim().trim_end_matches(';')).await,
                json!([]),
                "{screen}, {theme}"
            );
        }
    }

    async fn retry<T, E: Debug>(&self, what: &str, mut attempt: impl AsyncFnMut() -> Result<T, E>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match attempt().await {
                Ok(value) => return value,
                Err(_) if Instant::now() < deadline => sleep(Duration::from_millis(30)).await,
                Err(last) => {
                    let (page, console) = (self.try_eval("document.body.innerText").await, self.console().await);
                    panic!("gave up waiting for {what}: {last:?}\nThe page: {page:?}\nThe console: {console:?}");
                }
            }
        }
    }
}
