//! `plyworks match`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use plyworks::{AnyGame, BadInput, Options, Registry, units};
use plyworks_lab::files::{self, Kind};
use plyworks_lab::{
    Adjudication, Agreement, Match, Pairings, Shard, Standings, Starts, Tablebases,
};

use super::report::ReportArgs;
use super::standings;
use crate::args::LimitArgs;
use crate::failure::{Failure, complain};
use crate::file_args::{LettersArgs, LogArgs, note_unchecked};
use crate::interrupt::stoppable;
use crate::output::{Output, progress};

const DEFAULT_GAMES: u64 = 100;
const REDRAW_PERIOD: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// Two players or more; each plays each other. With more seats than players, they alternate round the table
    #[arg(required = true, num_args = 2.., value_name = "PLAYER")]
    players: Vec<String>,
    /// The games for each pairing [default: 100, or with --sprt as many as it takes]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 1..=Match::MAX_GAMES))]
    games: Option<u64>,
    /// Only the first player plays each other
    #[arg(long, conflicts_with = "sweep")]
    gauntlet: bool,
    /// Vary an option of the first player against the second, as in c=0.5,1,2
    #[arg(long, value_name = "KEY=V1,V2,…", value_parser = sweep)]
    sweep: Option<Pairings>,
    /// The games to play at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = units::threads)]
    concurrency: usize,
    /// Add each game to this file as it ends, as PGN or SGF if it ends in .pgn or .blksgf; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add each game to this database as it ends; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Write the standings to standard error after each N games
    #[arg(long, value_name = "N", value_parser = |text: &str| Options::parse_number(text, 1..=Match::MAX_GAMES))]
    standings_every: Option<u64>,
    /// Play one part of the match, as in 2/8; `report` merges the parts
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    letters: LettersArgs,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    limits: LimitArgs,

    /// Start from those of this file in turn: PGN, SGF, .mat, PBN, or a list of moves, a position or EPD on each line
    #[arg(long, value_name = "FILE", help_heading = "Starts", conflicts_with_all = ["random_plies", "balance"])]
    openings: Option<PathBuf>,
    /// Take them in a random order, which --seed chooses
    #[arg(long, help_heading = "Starts", requires = "openings")]
    shuffle_openings: bool,
    /// Cut each after this many of its moves
    #[arg(long, value_name = "N", help_heading = "Starts", requires = "openings")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=Adjudication::MAX_PLIES as usize))]
    opening_plies: Option<usize>,
    /// Start after this many random plies [default: 6, or none in a game with chance]
    #[arg(long, value_name = "N", help_heading = "Starts")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=100_u32))]
    random_plies: Option<u32>,
    /// Leave out random starts that a short search scores further from even than this
    #[arg(long, value_name = "SCORE", help_heading = "Starts", default_value_t = Starts::DEFAULT_BALANCE)]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=Adjudication::MAX_SCORE))]
    balance: i32,

    /// A win when both players put one side this far ahead, for so many moves each
    #[arg(long, value_name = "SCORE,MOVES[,FROM_PLY]", help_heading = "Adjudication", value_parser = |text: &str| Agreement::parse(text, 1))]
    resign: Option<Agreement>,
    /// A draw when both players stay this near to even, for so many moves each
    #[arg(long, value_name = "SCORE,MOVES[,FROM_PLY]", help_heading = "Adjudication", value_parser = |text: &str| Agreement::parse(text, 0))]
    draw: Option<Agreement>,
    /// A draw after this many plies [default: 10000]
    #[arg(long, value_name = "N", help_heading = "Adjudication")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 1..=Adjudication::MAX_PLIES))]
    max_plies: Option<u32>,
    /// In chess, the result that these Syzygy tablebases give; join several folders as in PATH
    #[arg(long, value_name = "FOLDER", help_heading = "Adjudication")]
    syzygy: Option<String>,
}

fn sweep(text: &str) -> Result<Pairings, BadInput> {
    let (key, values) = text.split_once('=').unwrap_or((text, ""));
    let values = values.split(',').map(str::trim).filter(|value| !value.is_empty());
    let values: Vec<_> = values.map(String::from).collect();
    if key.trim().is_empty() || values.is_empty() {
        return Err(BadInput::new("write an option and its values, as in c=0.5,1,2"));
    }
    Ok(Pairings::Sweep { key: key.trim().into(), values })
}

fn shard(text: &str) -> Result<Shard, BadInput> {
    let usage = || BadInput::new("write a part and the number of parts, as in 2/8");
    let (part, of) = text.split_once('/').ok_or_else(usage)?;
    let of = Options::parse_number(of, 1..=Match::MAX_GAMES)?;
    Ok(Shard { part: Options::parse_number(part, 1..=of)?, of })
}

impl Args {
    fn plan(&self, game: &dyn AnyGame) -> Result<Match, BadInput> {
        let mut plan = Match::new(&self.game, &self.players);
        let pairings = if self.gauntlet { Pairings::Gauntlet } else { Pairings::RoundRobin };
        plan.pairings = self.sweep.clone().unwrap_or(pairings);
        plan.sprt = self.report.sprt();
        let games = if plan.sprt.is_some() { Match::MAX_GAMES } else { DEFAULT_GAMES };
        plan.games = self.games.unwrap_or(games);
        plan.starts = match &self.openings {
            Some(path) => Starts::read_in(path, game, self.letters.letters)?,
            None => {
                let plies = self.random_plies.unwrap_or(Starts::usual_plies(game));
                Starts::Random { plies, balance: self.balance }
            }
        };
        plan.starts = plan.starts.cut(self.opening_plies.unwrap_or(usize::MAX));
        if self.shuffle_openings {
            plan.starts = plan.starts.shuffled(self.limits.limits().seed.unwrap_or(0));
        }
        (plan.adjudication.resign, plan.adjudication.draw) = (self.resign, self.draw);
        plan.adjudication.max_plies = self.max_plies.unwrap_or(plan.adjudication.max_plies);
        let open = |folders| Tablebases::open(folders, game).map(Into::into);
        plan.tablebases = self.syzygy.as_deref().map(open).transpose()?;
        plan.shard = self.shard.unwrap_or(plan.shard);
        (plan.limits, plan.concurrency, plan.out) =
            (self.limits.limits(), self.concurrency, self.out.clone());
        (plan.db, plan.force) = (self.db.clone(), self.report.force.force);
        Ok(plan)
    }
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let game = registry.game(&args.game)?;
    let mut plan = args.plan(&*game)?;
    let outputs = args.report.force.outputs();
    let mut outputs = outputs.reading(&args.openings).reading_specs(plan.specs()?);
    outputs.open_some(&args.out, Kind::Journal)?;
    outputs.open_some(&args.db, Kind::Database)?;
    let files = args.report.open(args.sweep.is_some(), &mut outputs)?;
    let registry = args.log.with_engines(registry, &mut outputs)?;
    if let Some(path) = &args.out
        && plan.specs().is_ok_and(|specs| files::are_named(&specs, plan.db.as_deref()))
    {
        note_unchecked(path, "the contents of the players' files");
    }
    let rotations = plan.rotations(&*game)?;
    let (asked, whole) = (plan.games, plan.games.next_multiple_of(rotations));
    if asked != whole && args.games.is_some() {
        let times = if rotations == 2 { "twice".into() } else { format!("{rotations} times") };
        complain(format_args!(
            "note: each start is played {times}, so {whole} games are played, not {asked}"
        ));
    }

    let faults = |plan: &Match| plan.tablebases.as_ref().map(|it| it.faults()).unwrap_or_default();
    let damaged = faults(&plan);
    damaged.iter().for_each(|fault| complain(format_args!("note: {fault}")));

    let bar = match args.games.is_none() && plan.sprt.is_some() {
        true => progress(None, "{spinner} {human_pos} games in {elapsed}  {wide_msg}"),
        false => progress(
            Some(plan.total_games(&*game)?),
            "{bar:16} {human_pos}/{human_len} ({eta} left)  {wide_msg}",
        ),
    };
    let (hidden, mut drawn) = (bar.is_hidden(), None::<Instant>);
    let mut is_first = true;
    let watch = move |standings: &Standings| {
        let (games, was_first) = (standings.games(), std::mem::take(&mut is_first));
        if was_first && games > 0 && !hidden {
            bar.println(format!("{games} games of this match were played before."));
        } else if !was_first && args.standings_every.is_some_and(|every| games % every == 0) {
            bar.suspend(|| complain(standings::text(standings)));
        }
        if !hidden && drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_PERIOD) {
            bar.set_position(standings.games());
            bar.set_message(standings::summary(standings));
            if drawn.replace(Instant::now()).is_none() {
                bar.reset_eta(); // Games that were resumed took no time.
            }
        }
    };
    // A file of games can be left at any moment, but a database must be closed.
    let standings = match args.db {
        None => plan.run(&registry, watch),
        Some(_) => stoppable(plan.limits.clone(), |limits| {
            plan.limits = limits;
            plan.run(&registry, watch)
        })?,
    };
    faults(&plan).difference(&damaged).for_each(|fault| complain(format_args!("note: {fault}")));
    files.write(&standings?, out)
}
