//! A reviewed move as JSON.

use serde_json::json;

use super::ReviewedMove;
use crate::records::reasons_to_json;

impl ReviewedMove {
    /// The move as `plyworks review --json` lists it.
    pub fn to_json(&self) -> String {
        let rounded = |value: f32| (f64::from(value) * 1e4).round() / 1e4;
        let json = json!({
            "ply": self.ply,
            "side": self.side.to_string(),
            "move": self.mv,
            "best": self.best.moves[0],
            "loss": rounded(self.loss),
            "verdict": self.verdict.to_string(),
            "line": self.best.moves,
            "refutation": self.verdict.is_error().then_some(&self.reply.moves),
            "reasons": reasons_to_json(&self.reasons),
            "chances": rounded(self.chances[1]),
            "score": self.score.map(|score| score.value()),
        });
        json.to_string()
    }
}
