//! A small board of numerals. The server's build script draws the help's examples with it too.

use engine::{Hole, Pit, Position, Side};

/// The markup of a position with `near`'s row at the bottom, and perhaps one hole marked.
pub fn html(position: &Position, near: Side, marked: Option<Hole>) -> String {
    let mut html = String::from(r#"<span class="diagram" aria-hidden="true">"#);
    for hole in reading_order(near) {
        let tag = if Some(hole) == marked { "b" } else { "i" };
        html += &["<", tag, ">", &position.seeds(hole).to_string(), "</", tag, ">"].concat();
    }
    html + "</span>"
}

/// The far store, the far row and the near row from left to right, and the near store.
pub fn reading_order(near: Side) -> [Hole; 14] {
    std::array::from_fn(|place| match place {
        0 => Hole::Store(!near),
        1..=6 => Hole::Pit(!near, Pit::ALL[6 - place]),
        7..=12 => Hole::Pit(near, Pit::ALL[place - 7]),
        _ => Hole::Store(near),
    })
}
