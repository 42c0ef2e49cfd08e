//! A player's numbers as a problem for the genetic algorithm, with matches as its noisy fitness.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use plyworks::{
    AnyPlayer, BadInput, Breeding, Crossover, Knob, Options, Problem, Registry, Rng, Spec, Weights,
};

use crate::files::Digests;
use crate::{Error, Match, Standings};

/// An evaluator with more weights than this gets a gene for each row, which scales it.
const MAX_SINGLE_WEIGHTS: usize = 16;
/// How far a mutation moves a gene, and a first guess lies from the start, as a share of its range.
const STEP: f64 = 0.15;
const SPREAD: f64 = 0.4;
/// A player keeps failing once it has forfeited this many games, and one in three of all.
const MAX_FORFEITS: u64 = 4;

/// The tuning of a player against an opponent. Each gene is a [`Knob`]'s place in its range, from 0 to 1.
pub struct Tuning {
    registry: Registry,
    /// Its first player is tuned. Its games and limits are those of one fitness.
    trial: Match,
    player: Spec,
    knobs: Vec<Knob>,
    weights: Option<Weights>,
    /// The files that the players name, each with its digest.
    inputs: Digests,
    /// The games so far, and how many of them each player forfeited.
    games: AtomicU64,
    forfeits: [AtomicU64; 2],
    /// Why it cannot go on.
    failure: Arc<OnceLock<BadInput>>,
}

impl Tuning {
    /// Tunes some options of the first of a match's two players.
    pub fn of_options(
        registry: Registry,
        trial: Match,
        knobs: Vec<Knob>,
    ) -> Result<Self, BadInput> {
        if knobs.is_empty() {
            return Err(BadInput::new(
                "the player has no numeric option to tune; name one with its range, or tune its weights",
            ));
        }
        Self::new(registry, trial, knobs, None)
    }

    /// Tunes that player's evaluator from some weights. The registry must be able to read files.
    pub fn of_weights(
        registry: Registry,
        trial: Match,
        weights: Weights,
    ) -> Result<Self, BadInput> {
        let knobs = if weights.values().len() <= MAX_SINGLE_WEIGHTS {
            let knob = |(name, &value): (&str, &i32)| {
                let (value, reach) = (f64::from(value), f64::from(value.abs().max(25)) * 2.0);
                Knob::new(name, value, value - reach..=value + reach).whole()
            };
            let named = weights.rows().flat_map(|(name, row)| std::iter::repeat(name).zip(row));
            named.map(knob).collect()
        } else {
            let knob = |name| Knob::new(&format!("{name}, in percent"), 100.0, 0.0..=200.0).whole();
            weights.names().map(knob).collect()
        };
        Self::new(registry, trial, knobs, Some(weights))
    }

    fn new(
        registry: Registry,
        trial: Match,
        knobs: Vec<Knob>,
        weights: Option<Weights>,
    ) -> Result<Self, BadInput> {
        let [player, opponent] = &trial.players[..] else {
            return Err(BadInput::new("tuning needs a player and an opponent"));
        };
        let game = registry.game(&trial.game)?;
        game.player(opponent)?;
        let player = game.player(player)?.spec().clone();
        let tuning = Self {
            inputs: trial.all_inputs(&registry)?,
            registry,
            trial,
            player,
            knobs,
            weights,
            games: AtomicU64::new(0),
            forfeits: Default::default(),
            failure: Arc::default(),
        };
        for end in [0.0, 1.0] {
            let start = |spec: &str| Ok(game.player(spec).map(drop)?);
            tuning.with_player(&vec![end; tuning.knobs.len()], start).map_err(BadInput::new)?;
        }
        Ok(tuning)
    }

    /// The options of a player that some texts name, as `KEY` or `KEY=LOW..HIGH`; with none, all that it offers.
    pub fn read_knobs(texts: &[String], player: &AnyPlayer) -> Result<Vec<Knob>, BadInput> {
        let read = |text: &String| {
            knob(text, player.knobs(), player.spec())
                .map_err(|error| error.within(BadInput::quote(text)))
        };
        if texts.is_empty() {
            Ok(player.knobs().to_vec())
        } else {
            texts.iter().map(read).collect()
        }
    }

    /// The settings that suit noisy matches.
    pub fn breeding() -> Breeding {
        let mut breeding = Breeding::default();
        (breeding.population, breeding.crossover, breeding.mutation_rate) =
            (16, Crossover::Own, 0.5);
        breeding
    }

    /// The settings of the match for one fitness, with the player as it starts.
    pub fn trial(&self) -> &Match {
        &self.trial
    }

    /// What is tuned, with the values that it starts from.
    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    /// The knobs' values for some genes, to about three figures of their ranges.
    pub fn values(&self, genes: &[f64]) -> Vec<f64> {
        let value = |(knob, gene): (&Knob, &f64)| {
            let (low, high) = (*knob.range.start(), *knob.range.end());
            let decimals = libm::ceil(2.0 - libm::log10(high - low)).clamp(0.0, 12.0);
            let per_unit = if knob.whole { 1.0 } else { libm::exp10(decimals) };
            (((low + gene * (high - low)) * per_unit).round() / per_unit).clamp(low, high) + 0.0
        };
        self.knobs.iter().zip(genes).map(value).collect()
    }

    /// The player's spec with the options that some genes give. Weights are not part of it.
    pub fn spec(&self, genes: &[f64]) -> Spec {
        let options = self.knobs.iter().zip(self.values(genes)).filter(|_| self.weights.is_none());
        options.fold(self.player.clone(), |spec, (knob, value)| {
            spec.with(&knob.key, &value.to_string())
        })
    }

    /// The weights that some genes give, if weights are tuned.
    pub fn weights(&self, genes: &[f64]) -> Option<Weights> {
        let (start, values) = (self.weights.as_ref()?, self.values(genes));
        if start.values().len() <= MAX_SINGLE_WEIGHTS {
            return Some(start.clone().with_values(values.into_iter().map(|value| value as i32)));
        }
        let scaled = start.rows().zip(values).flat_map(|((_, row), percent)| {
            row.iter().map(move |&weight| (f64::from(weight) * percent / 100.0).round() as i32)
        });
        Some(start.clone().with_values(scaled))
    }

    /// Plays some genes against the opponent. It is an error if either player keeps forfeiting.
    pub fn play(
        &self,
        genes: &[f64],
        games: u64,
        seed: u64,
        concurrency: usize,
    ) -> Result<Standings, Error> {
        self.with_player(genes, |spec| {
            let mut plan = self.trial.clone();
            (plan.players[0], plan.games, plan.limits.seed, plan.concurrency) =
                (spec.into(), games, Some(seed), concurrency);
            plan.limits = plan.limits.abandon_when(self.stop_check());
            let mut counted = [0; 2];
            let standings =
                plan.run(&self.registry, |standings| self.watch(standings, &mut counted))?;
            self.check()?;
            Ok(standings)
        })
    }

    /// Counts a match's latest game. `counted` holds that match's earlier forfeits.
    fn watch(&self, standings: &Standings, counted: &mut [u64; 2]) {
        let latest = u64::from(standings.games() > 0);
        let games = self.games.fetch_add(latest, Relaxed) + latest;
        for (player, role) in ["the player", "the opponent"].into_iter().enumerate() {
            let totals = standings.totals(player);
            let new = totals.forfeit_count() - counted[player];
            counted[player] += new;
            let forfeits = self.forfeits[player].fetch_add(new, Relaxed) + new;
            if forfeits >= MAX_FORFEITS
                && 3 * forfeits >= games
                && let Some((reason, (_, detail))) = totals.forfeits.first_key_value()
            {
                let name = &standings.field().names[player];
                _ = self.failure.set(BadInput::new(format!(
                    "{role} `{name}` keeps failing: it forfeited {forfeits} of {games} games ({reason}: {detail})"
                )));
            }
        }
    }

    /// Gives the first error of any match so far. From then on, every fitness is NaN.
    pub fn check(&self) -> Result<(), BadInput> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// A "stop now?" check for the evolution, which is raised by that error.
    pub fn stop_check(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let failure = self.failure.clone();
        move || failure.get().is_some()
    }

    /// A spec can name weights only by a file, which lasts while `work` runs.
    fn with_player<T>(
        &self,
        genes: &[f64],
        work: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(weights) = self.weights(genes) else { return work(&self.spec(genes).to_string()) };
        let file = tempfile::NamedTempFile::new()
            .and_then(|mut file| write!(file, "{weights}").map(|()| file));
        let file = file.map_err(Error::writing(&std::env::temp_dir()))?;
        work(&self.player.clone().with("weights", &file.path().to_string_lossy()).to_string())
    }
}

/// Reads `KEY` or `KEY=LOW..HIGH`. Ends without a decimal point make it a whole number.
fn knob(text: &str, offered: &[Knob], spec: &Spec) -> Result<Knob, BadInput> {
    let (key, range) =
        text.rsplit_once('=').map_or((text, None), |(key, range)| (key, Some(range)));
    let own = offered.iter().find(|knob| knob.key.eq_ignore_ascii_case(key.trim()));
    let Some((low, high)) = range.and_then(|range| range.split_once("..")) else {
        let usage = || BadInput::new(format!("give it a range, as in {key}=0..100"));
        return own.filter(|_| range.is_none()).cloned().ok_or_else(usage);
    };
    let start = Options::parse_number(low, -1e9..=1e9)?;
    let end = Options::parse_number(high, start..=1e9)?;
    let value = own.map_or((start + end) / 2.0, |own| own.value);
    let mut knob = Knob::new(key.trim(), value, start..=end).as_in(spec);
    knob.whole = own.map_or(!low.contains('.') && !high.contains('.'), |own| own.whole);
    (knob.range, knob.value) = (start..=end, knob.value.clamp(start, end));
    Ok(knob)
}

/// A bell-shaped step whose standard deviation is `size`.
fn nudged(gene: f64, size: f64, rng: &mut Rng) -> f64 {
    (gene + 2.0 * size * (rng.fraction() + rng.fraction() + rng.fraction() - 1.5)).clamp(0.0, 1.0)
}

impl Problem for Tuning {
    type Gene = f64;

    fn length(&self) -> usize {
        self.knobs.len()
    }

    fn random_gene(&self, place: usize, rng: &mut Rng) -> f64 {
        let Knob { value, range, .. } = &self.knobs[place];
        // Many steps at once spoil a player, so each is smaller where there are many.
        let spread = SPREAD / (self.knobs.len() as f64 / 5.0).max(1.0).sqrt();
        nudged((value - range.start()) / (range.end() - range.start()).max(1e-12), spread, rng)
    }

    fn fitness(&self, genes: &[f64], seed: u64) -> f64 {
        match self.play(genes, self.trial.games, seed, 1) {
            Ok(standings) => {
                // The opponent's forfeits say nothing of the genes.
                let versus = standings.versus(0, 1);
                if versus.is_graded() {
                    return versus.earned_estimate().map_or(0.5, |estimate| estimate.score);
                }
                let (points, games) = standings.points(0);
                match standings.totals(1).forfeit_count() {
                    gifts if gifts == games => 0.5,
                    gifts => (points - gifts as f64) / (games - gifts) as f64,
                }
            }
            Err(error) => {
                _ = self.failure.set(BadInput::new(error));
                f64::NAN
            }
        }
    }

    fn is_noisy(&self) -> bool {
        true
    }

    fn name(&self) -> String {
        let knobs = self.knobs.iter().map(|Knob { key, value, range, .. }| {
            format!(" {key}={value}/{}/{}", range.start(), range.end())
        });
        let weights =
            self.weights.iter().flat_map(Weights::values).map(|weight| format!(" {weight}"));
        let Match { game, games, players, .. } = &self.trial;
        let trial = self.trial.id(game, players, &self.trial.starts);
        let numbers: String = knobs.chain(weights).collect();
        format!("tuning {} at {game}, {games} games, {trial}:{numbers}", self.player)
    }

    fn inputs(&self) -> Vec<String> {
        self.inputs.iter().map(|(option, digest)| format!("{option} {digest}")).collect()
    }

    /// Each gene lies between its parents', which averages noise away.
    fn cross(&self, mother: &[f64], father: &[f64], rng: &mut Rng) -> Vec<f64> {
        mother.iter().zip(father).map(|(hers, his)| hers + (his - hers) * rng.fraction()).collect()
    }

    fn mutate(&self, genes: &mut Vec<f64>, rng: &mut Rng) {
        for _ in 0..1 + rng.below(2) {
            let place = rng.below(genes.len());
            genes[place] = nudged(genes[place], STEP, rng);
        }
    }
}
