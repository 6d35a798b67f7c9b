//! The final margin through the game. A slider lies over it, for fingers, keys and screen readers alike.

use engine::Side;
use protocol::PlyReview;

use crate::frame::Frame;
use crate::markup::id;
use crate::study::review::findings::{self, Findings, value_after};
use crate::study::tags;

/// The least margin that fills the graph's height, so that a close game looks close.
const LEAST_REACH: i16 = 8;

/// Draws the near side's lead upwards. A ply takes one unit of width, and a seed one of height.
pub fn view(findings: &Findings, near: Side, current: usize, frame: &mut Frame) {
    let heights = |ply: &PlyReview| {
        [ply.value, value_after(ply)].map(|value| i16::from(value) * if ply.side == near { -1 } else { 1 })
    };
    let reach = findings.known().flat_map(heights).map(i16::abs).fold(LEAST_REACH, i16::max);
    let total = findings.total().max(1);
    let [mut areas, mut lines, mut dots] = [String::new(), String::new(), String::new()];
    for ply in findings.known() {
        let (x, [from, to]) = (ply.ply, heights(ply));
        let estimate = if ply.proven { "" } else { " estimate" };
        areas += &format!("M{x} 0V{from}L{} {to}V0z", x + 1);
        lines += &format!(r#"<path class="margin{estimate}" d="M{x} {from}L{} {to}"/>"#, x + 1);
        if findings::turns_result(ply) {
            dots += &format!(r#"<path class="halo" d="M{x} {from}h0"/><path class="turn" d="M{x} {from}h0"/>"#);
        }
    }
    // Each half is a window of its own on the same shape, which cuts it at zero.
    let half = |class: &str, top: i16| {
        let window = format!(r#"y="{top}" width="{total}" height="{reach}" viewBox="0 {top} {total} {reach}""#);
        format!(r#"<svg class="{class}" {window} preserveAspectRatio="none"><path d="{areas}"/></svg>"#)
    };
    let (ahead, behind, height) = (half("ahead", -reach), half("behind", 0), 2 * reach);
    frame.at(id::PLOT).html(&format!(
        r#"<svg viewBox="0 -{reach} {total} {height}" preserveAspectRatio="none">{ahead}{behind}<path class="zero" d="M0 0H{total}"/>{lines}{dots}</svg>"#
    ));
    frame.at(id::REACH_NEAR).text(&tags::signed(reach)).at(id::REACH_FAR).text(&tags::signed(reach));
    frame.at(id::GRAPH).numbers(&[("at", current as i32), ("total", total as i32)]);
    frame.at(id::SCRUBBER).attribute("max", &findings.total().to_string()).value(&current.to_string());
}
