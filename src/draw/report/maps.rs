//! The report's drawings of the board, and the slider that moves one through the turns.

use serde_json::{Value, json};

use crate::analysis::{BoardFacts, HeatMap};
use crate::crosscheck::Study;
use crate::draw::picture::overview::{overview, runs_by_level};
use crate::draw::picture::{Picture, board_picture};
use crate::rules::Game;
use crate::text::shading::{LEVELS, Shading, colour};

#[derive(Clone, Copy)]
pub(super) enum Detail {
    Numbered,
    Overview,
}

pub(super) struct Maps<'a> {
    game: &'a Game,
    facts: BoardFacts,
    positions: &'a [HeatMap],
    detail: Detail,
}

impl<'a> Maps<'a> {
    pub fn new(study: &'a Study, positions: &'a [HeatMap], detail: Detail) -> Self {
        let facts = BoardFacts::of_analysis(&study.analysis);
        Self { game: &study.analysis.game, facts, positions, detail }
    }

    pub fn draw(&self, heat: Option<&HeatMap>) -> Picture {
        match self.detail {
            Detail::Numbered => board_picture(self.game, &self.facts, heat, None),
            Detail::Overview => overview(self.game, heat),
        }
    }

    /// As HTML: the frame that shows without scripts, and the JSON of all the frames.
    pub fn slider(&self) -> String {
        let maps = self.positions;
        let colours: Vec<String> = (0..=LEVELS).map(colour).collect();
        let frames: Vec<Value> = maps.iter().map(|map| self.frame(map)).collect();
        let data =
            json!({"colours": colours, "frames": frames}).to_string().replace('<', "\\u003c");
        let last = maps.len() - 1;
        let early = (maps.len() / 12).max(1).min(last);
        // The first frame lays the picture out, so it needs square 0 if pieces come back to it.
        let has_zero = |&frame: &usize| Shading::new(&maps[frame]).covers_square_zero();
        let first_shown = (early..=last).chain(1..early).find(has_zero).unwrap_or(early);
        let picture = self.draw(Some(&maps[first_shown]));
        format!(
            r#"
<figure id="positions">{}
<label hidden>Turns <input type="range" min="0" max="{last}" value="{first_shown}" autocomplete="off"></label>
<script type="application/json">{data}</script>
</figure>"#,
            picture.svg()
        )
    }

    fn frame(&self, map: &HeatMap) -> Value {
        let shading = Shading::new(map);
        let mut frame = json!({"title": shading.title(), "top": shading.ends()[1]});
        let squares = || 0..map.values.len();
        match self.detail {
            Detail::Numbered => {
                frame["levels"] = squares().map(|square| json!(shading.level(square))).collect();
                frame["labels"] = squares().map(|square| shading.label(square)).collect();
            }
            Detail::Overview => {
                frame["runs"] = runs_by_level(self.game.board().grid(), &shading).into()
            }
        }
        frame
    }
}
