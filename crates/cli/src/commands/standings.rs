//! A match's report as text.

use std::time::Duration;

use plyworks_lab::{Decision, EloModel, Standings, Sweep, Versus};

use crate::output::{cells, count, printable, table};

/// The running result, in a line.
pub(super) fn summary(standings: &Standings) -> String {
    let names = &standings.field().names;
    if let [_, _] = names[..] {
        let llr = standings.sprt().map(|(_, llr)| format!("  LLR {llr:.2}")).unwrap_or_default();
        let versus @ Versus { wins, draws, losses, .. } = standings.versus(0, 1);
        return format!("+{wins} ={draws} -{losses}  Elo {}{llr}", elo(versus));
    }
    let share = |player| {
        let (points, games) = standings.points(player);
        percent(points, games)
    };
    (0..names.len()).map(share).collect::<Vec<_>>().join(" ")
}

pub(super) fn text(standings: &Standings) -> String {
    let game = standings.game();
    let (title, results) = match (Sweep::of(standings), &standings.field().names[..]) {
        (Some(sweep), _) => (sweep.title(), sweep_table(&sweep)),
        (None, [one, other]) => (format!("{game}: {one} against {other}"), duel(standings)),
        (None, names) => (format!("{game}: {} players", names.len()), ratings(standings)),
    };
    let (distinct, exact) = standings.distinct_games();
    let (played, about) = (count(standings.games()), if exact { "" } else { "about " });
    let mut games = format!("{played} games, {about}{} distinct", count(distinct));
    if standings.adjudicated() > 0 {
        games += &format!(", {} adjudicated", count(standings.adjudicated()));
    }
    if standings.repeated_pairs() > 0 {
        let pairs = count(standings.repeated_pairs());
        games +=
            &format!("\nRepeats are no evidence, so the ratings leave out {pairs} of the pairs");
    }
    if 2 * distinct < standings.games() {
        games += "\nMost games are repeats; vary the starts more";
    }
    printable(&format!("{title}\n{games}\n\n{results}{}\n{}", test(standings), costs(standings)))
}

fn elo(versus: Versus) -> String {
    versus.estimate().map_or("-".into(), |estimate| with_error(estimate.elo, estimate.elo_error))
}

fn with_error(value: f64, error: f64) -> String {
    format!("{:+.1} ± {error:.1}", (value * 10.0).round() / 10.0 + 0.0)
}

fn percent(points: f64, games: u64) -> String {
    if games == 0 { "-".into() } else { format!("{:.1}%", 100.0 * points / games as f64) }
}

fn score(versus: Versus) -> String {
    match versus.estimate().filter(|_| versus.is_graded()) {
        Some(estimate) => percent(estimate.score, 1),
        None => percent(versus.points(), versus.games()),
    }
}

fn duel(standings: &Standings) -> String {
    let versus = standings.versus(0, 1);
    let results = [versus.wins, versus.draws, versus.losses].map(count).join(" / ");
    let mut rows = Vec::new();
    let mut add = |name: &str, value: String| rows.push(vec![name.into(), value]);
    if let Some(estimate) = versus.estimate().filter(|_| versus.is_graded()) {
        add("Wins, draws, losses", results);
        add(
            "Share of the rewards",
            format!("{} ± {:.1}", score(versus), 100.0 * estimate.score_error),
        );
    } else {
        add("Wins, draws, losses", format!("{results}  ({})", score(versus)));
        add("Pairs scoring 0, ½, 1, 1½, 2", versus.pairs.map(count).join(" / "));
        if versus.repeated_pairs() > 0 {
            add("The same without repeats", versus.distinct_pairs.map(count).join(" / "));
        }
    }
    if let Some((lead, error)) = versus.lead().filter(|(_, error)| error.is_finite()) {
        add("Lead in points a seat", format!("{lead:+.2} ± {error:.2}"));
    }
    if let Some(estimate) = versus.estimate() {
        add("Elo, with 95% error", elo(versus));
        add("Normalised Elo", with_error(estimate.nelo, estimate.nelo_error));
        add("Likelihood of superiority", percent(estimate.los, 1));
    }
    table("", "<<", rows)
}

fn test(standings: &Standings) -> String {
    let Some((sprt, llr)) = standings.sprt() else { return String::new() };
    let ([lower, upper], elo0, elo1) = (sprt.bounds(), sprt.elo0, sprt.elo1);
    let unit = if sprt.model == EloModel::Normalised { "normalised Elo" } else { "Elo" };
    let verdict = match standings.decision() {
        Some(Decision::H1) => format!("H1 accepted: the lead is more than {elo0} {unit}"),
        Some(Decision::H0) => format!("H0 accepted: the lead is less than {elo1} {unit}"),
        None if standings.has_stalled() => {
            "undecided: new games only repeat old ones; give it more starts".into()
        }
        None => "open: more games are needed".into(),
    };
    format!("\nSPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}\n")
}

fn sweep_table(sweep: &Sweep) -> String {
    let mut rows = vec![cells(&[sweep.key, "wins", "draws", "losses", "score", "Elo (95%)"])];
    for (value, versus, _) in &sweep.rows {
        let [wins, draws, losses] = [versus.wins, versus.draws, versus.losses].map(count);
        rows.push(vec![value.to_string(), wins, draws, losses, score(*versus), elo(*versus)]);
    }
    table("", "<>>>>>", rows)
}

/// The players by rating, each with its points against each of the others.
fn ratings(standings: &Standings) -> String {
    let (names, ratings) = (&standings.field().names, standings.ratings());
    let mut order: Vec<_> = (0..names.len()).collect();
    if let Some(ratings) = &ratings {
        order.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
    }
    let mut rows = vec![cells(&["", "player", "Elo (95%)", "games", "score"])];
    rows[0].extend((1..=names.len()).map(|rank| format!("v {rank}")));
    for (rank, &player) in (1..).zip(&order) {
        let rating = ratings.as_ref().map(|ratings| &ratings[player]);
        let rating = rating.map_or("-".into(), |rating| with_error(rating.elo, rating.error));
        let (points, games) = standings.points(player);
        let against = order.iter().map(|&opponent| match standings.versus(player, opponent) {
            versus if versus.games() == 0 => "-".into(),
            versus => format!("{}/{}", versus.points(), versus.games()),
        });
        let played = count(standings.totals(player).games);
        let own = [rank.to_string(), names[player].clone(), rating, played, percent(points, games)];
        rows.push(own.into_iter().chain(against).collect());
    }
    table("", &format!("><>>>{}", ">".repeat(names.len())), rows)
}

fn costs(standings: &Standings) -> String {
    let mut rows = vec![cells(&["player", "time a move", "nodes a move", "forfeits"])];
    let mut forfeits = String::new();
    for (player, name) in standings.field().names.iter().enumerate() {
        let totals = standings.totals(player);
        let time = Duration::try_from_secs_f64(totals.seconds_per_move()).unwrap_or(Duration::MAX);
        let nodes = count(totals.nodes_per_move().round() as u64);
        rows.push(vec![name.clone(), format!("{time:.1?}"), nodes, count(totals.forfeit_count())]);
        for (reason, (games, detail)) in &totals.forfeits {
            forfeits +=
                &format!("\n{name} forfeited {} ({reason}); in the first, {detail}", count(*games));
        }
    }
    table("", "<>>>", rows) + &forfeits
}
