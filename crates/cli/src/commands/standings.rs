//! A match's report as text.

use std::time::Duration;

use plyworks_lab::{Decision, EloModel, Standings, Sweep, Versus};

use crate::output::{count, printable, table};

/// The running result, in a line.
pub(super) fn summary(standings: &Standings) -> String {
    let names = &standings.field().names;
    if let [_, _] = names[..] {
        let llr = standings.sprt().map(|(_, llr)| format!("  LLR {llr:.2}")).unwrap_or_default();
        let versus = standings.versus(0, 1);
        return format!(
            "+{} ={} -{}  Elo {}{llr}",
            versus.wins,
            versus.draws,
            versus.losses,
            elo(versus)
        );
    }
    let share = |player| {
        let (points, games) = standings.points(player);
        percent(points, games)
    };
    (0..names.len()).map(share).collect::<Vec<_>>().join(" ")
}

pub(super) fn text(standings: &Standings) -> String {
    let (title, results) = match (Sweep::of(standings), &standings.field().names[..]) {
        (Some(sweep), _) => (sweep.title(), sweep_table(&sweep)),
        (None, [player, opponent]) => {
            (format!("{}: {player} against {opponent}", standings.game()), duel(standings))
        }
        (None, names) => {
            (format!("{}: {} players", standings.game(), names.len()), ratings(standings))
        }
    };
    let (distinct, exact) = standings.distinct_games();
    let mut games = format!(
        "{} games, {}{} distinct",
        count(standings.games()),
        if exact { "" } else { "about " },
        count(distinct)
    );
    if standings.adjudicated() > 0 {
        games += &format!(", {} adjudicated", count(standings.adjudicated()));
    }
    if standings.repeated_pairs() > 0 {
        games += &format!(
            "\nRepeats are no evidence, so the ratings leave out {} of the pairs",
            count(standings.repeated_pairs())
        );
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

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

fn duel(standings: &Standings) -> String {
    let versus = standings.versus(0, 1);
    let [wins, draws, losses] = [versus.wins, versus.draws, versus.losses].map(count);
    let mut rows = vec![
        row([
            "Wins, draws, losses",
            &format!("{wins} / {draws} / {losses}  ({})", percent(versus.points(), versus.games())),
        ]),
        row(["Pairs scoring 0, ½, 1, 1½, 2", &versus.pairs.map(count).join(" / ")]),
    ];
    if versus.repeated_pairs() > 0 {
        rows.push(row(["The same without repeats", &versus.distinct_pairs.map(count).join(" / ")]));
    }
    if let Some(estimate) = versus.estimate() {
        rows.push(row(["Elo, with 95% error", &elo(versus)]));
        rows.push(row(["Normalised Elo", &with_error(estimate.nelo, estimate.nelo_error)]));
        rows.push(row(["Likelihood of superiority", &percent(estimate.los, 1)]));
    }
    table("", "<<", &rows)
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
    let mut rows = vec![row([sweep.key, "wins", "draws", "losses", "score", "Elo (95%)"])];
    for (value, versus, _) in &sweep.rows {
        let [wins, draws, losses] = [versus.wins, versus.draws, versus.losses].map(count);
        rows.push(row([
            value,
            &wins,
            &draws,
            &losses,
            &percent(versus.points(), versus.games()),
            &elo(*versus),
        ]));
    }
    table("", "<>>>>>", &rows)
}

/// The players by rating, each with its points against each of the others.
fn ratings(standings: &Standings) -> String {
    let (names, ratings) = (&standings.field().names, standings.ratings());
    let mut order: Vec<_> = (0..names.len()).collect();
    if let Some(ratings) = &ratings {
        order.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
    }
    let ranks = (1..=names.len()).map(|rank| format!("v {rank}"));
    let mut rows =
        vec![row(["", "player", "Elo (95%)", "games", "score"]).into_iter().chain(ranks).collect()];
    for (rank, &player) in (1..).zip(&order) {
        let rating = ratings
            .as_ref()
            .map_or("-".into(), |ratings| with_error(ratings[player].elo, ratings[player].error));
        let (points, games) = standings.points(player);
        let against = order.iter().map(|&opponent| match standings.versus(player, opponent) {
            versus if versus.games() == 0 => "-".into(),
            versus => format!("{}/{}", versus.points(), versus.games()),
        });
        rows.push(
            row([
                &format!("{rank}"),
                &names[player],
                &rating,
                &count(games),
                &percent(points, games),
            ])
            .into_iter()
            .chain(against)
            .collect(),
        );
    }
    table("", &format!("><>>>{}", ">".repeat(names.len())), &rows)
}

fn costs(standings: &Standings) -> String {
    let mut rows = vec![row(["player", "time a move", "nodes a move", "forfeits"])];
    let mut forfeits = String::new();
    for (player, name) in standings.field().names.iter().enumerate() {
        let totals = standings.totals(player);
        let time = Duration::try_from_secs_f64(totals.seconds_per_move()).unwrap_or(Duration::MAX);
        rows.push(row([
            name,
            &format!("{time:.1?}"),
            &count(totals.nodes_per_move().round() as u64),
            &count(totals.forfeit_count()),
        ]));
        for (reason, (games, detail)) in &totals.forfeits {
            forfeits +=
                &format!("\n{name} forfeited {} ({reason}); in the first, {detail}", count(*games));
        }
    }
    table("", "<>>>", &rows) + &forfeits
}
