//! Playing on the page, through the hooks that it promises to outside programs.

use engine::Side;
use serde_json::json;

use super::Browser;

const STATUS: &str = "[role=status]";
const POSITION: &str = "['south', 'north'].flatMap((side) => [
    [1, 2, 3, 4, 5, 6].map((pit) => visible(`[data-side=${side}][data-pit='${pit}']`).dataset.seeds).join(),
    visible(`[data-store=${side}]`).dataset.seeds]).join('/')";

impl Browser {
    /// The selector of a pit.
    pub fn pit(side: Side, pit: u8) -> String {
        format!("[data-side={side}][data-pit='{pit}']")
    }

    /// Waits until the status line holds this text.
    pub async fn status(&self, text: &str) -> String {
        self.sees(STATUS, text).await
    }

    /// Clicks a pit as soon as it can be played.
    pub async fn sow(&self, side: Side, pit: u8) {
        self.click(&Browser::pit(side, pit)).await;
    }

    /// The board as position text, without the side to move.
    pub async fn position(&self) -> String {
        self.until(POSITION).await.as_str().unwrap().to_owned()
    }

    /// Waits until the board shows a position. Its side to move may be left out.
    pub async fn shows(&self, position: &str) {
        self.until(&format!("{} == {POSITION}", json!(position.trim_end_matches(['/', 's', 'n', '-'])))).await;
    }

    /// Waits until the score reads: the near player's wins, the draws, the far player's wins.
    pub async fn score(&self, expected: [u32; 3]) {
        let shown =
            "['#near [data-part=wins]', '#draws', '#far [data-part=wins]'].map((id) => visible(id).textContent).join()";
        self.until(&format!("{shown} == {}.join()", json!(expected))).await;
    }

    /// Plays by keyboard, always the last pit that can be played, until the result shows. Returns its title.
    pub async fn play_out(&self) -> String {
        let next = "visible('#result') ? 'over' : [...document.querySelectorAll('[data-pit]:not([aria-disabled])')].pop()?.dataset.key";
        loop {
            match self.until(next).await.as_str().unwrap() {
                "over" => return self.sees("#result-title", "").await,
                key => self.press(key).await,
            }
        }
    }

    /// Starts a game on the device or against the computer from a position.
    pub async fn start_from(&self, position: &str) {
        self.act_in("game", "options").await;
        if self.eval("!visible('#option-position')").await == true {
            self.click("#option-position-row summary").await;
        }
        self.fill("#option-position", position).await;
        self.click("#option-start").await;
    }
}
