//! A match's report as JSON.

use serde_json::{Map, Value, json};

use super::{Standings, Versus};
use crate::EloModel;

impl Standings {
    /// The report that `plyworks match --json` prints.
    pub fn to_json(&self) -> String {
        let (field, ratings) = (self.field(), self.ratings());
        let players = 0..field.names.len();
        let (distinct, exact) = self.distinct_games();
        let mut json = json!({
            "game": self.game(),
            "games": self.games(),
            "distinct_games": distinct,
            "distinct_games_exact": exact,
            "rotations": self.rotations(),
            "repeated_pairs": self.repeated_pairs(),
            "adjudicated": self.adjudicated(),
            "forfeits": players.clone().map(|player| self.totals(player).forfeit_count()).sum::<u64>(),
        });
        if players.len() == 2 {
            json = with_results(json, self.versus(0, 1));
            // Where each plays alone, two games make one win.
            json["games"] = self.games().into();
        }
        if let Some((sprt, llr)) = self.sprt() {
            json["sprt"] = json!({
                "elo0": sprt.elo0,
                "elo1": sprt.elo1,
                "model": if sprt.model == EloModel::Normalised { "normalised" } else { "logistic" },
                "llr": llr,
                "bounds": sprt.bounds(),
                "decision": self.decision().map(|decision| format!("{decision:?}")),
                "stalled": self.has_stalled(),
            });
        }
        let describe = |player: usize| {
            let (totals, (points, meetings)) = (self.totals(player), self.points(player));
            let reasons = totals.forfeits.iter().map(|(reason, (games, detail))| {
                (reason.to_string(), json!({"games": games, "first": detail}))
            });
            json!({
                "name": field.names[player],
                "rating": ratings.as_ref().map(|ratings| ratings[player].elo),
                "rating_error": ratings.as_ref().map(|ratings| ratings[player].error),
                "games": totals.games,
                "meetings": meetings,
                "points": points,
                "seconds_per_move": totals.seconds_per_move(),
                "nodes_per_move": totals.nodes_per_move(),
                "forfeits": totals.forfeit_count(),
                "forfeit_reasons": reasons.collect::<Map<_, _>>(),
            })
        };
        json["players"] = players.clone().map(describe).collect();
        let pairings = players.clone().flat_map(|a| (a + 1..players.end).map(move |b| (a, b)));
        let met = pairings.filter(|&(a, b)| self.versus(a, b).games() > 0);
        let pairing = |(a, b)| with_results(json!({"player": a, "opponent": b}), self.versus(a, b));
        json["pairings"] = met.map(pairing).collect();
        if let Some((key, values)) = &field.sweep {
            let point = |(player, value)| {
                with_results(json!({"value": value}), self.versus(player, values.len()))
            };
            let points: Value = values.iter().enumerate().map(point).collect();
            json["sweep"] = json!({"key": key, "points": points});
        }
        json.to_string()
    }
}

fn with_results(mut json: Value, versus: Versus) -> Value {
    let estimate = versus.estimate();
    for (key, value) in [
        ("games", json!(versus.games())),
        ("wins", json!(versus.wins)),
        ("draws", json!(versus.draws)),
        ("losses", json!(versus.losses)),
        ("pairs", json!(versus.pairs)),
        ("distinct_pairs", json!(versus.distinct_pairs)),
        ("score", json!(estimate.map(|estimate| estimate.score))),
        ("elo", json!(estimate.map(|estimate| estimate.elo))),
        ("elo_error", json!(estimate.map(|estimate| estimate.elo_error))),
        ("nelo", json!(estimate.map(|estimate| estimate.nelo))),
        ("nelo_error", json!(estimate.map(|estimate| estimate.nelo_error))),
        ("los", json!(estimate.map(|estimate| estimate.los))),
    ] {
        json[key] = value;
    }
    if let Some((lead, error)) = versus.lead() {
        (json["points"], json["points_error"]) = (lead.into(), error.into());
    }
    json
}
