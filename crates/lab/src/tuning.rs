//! A player's numbers as a problem for the genetic algorithm, with matches as its noisy fitness.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use plyworks::{BadInput, Breeding, Crossover, Knob, Problem, Registry, Rng, Spec, Weights};

use crate::{Error, Match, Versus};

/// An evaluator with more weights than this gets a gene for each row, which scales it.
const MAX_SINGLE_WEIGHTS: usize = 16;
/// How far a mutation moves a gene, and a first guess lies from the start, as a share of its range.
const STEP: f64 = 0.15;
const SPREAD: f64 = 0.4;

/// The tuning of a player against an opponent. Each gene is a [`Knob`]'s place in its range, from 0 to 1.
pub struct Tuning {
    registry: Registry,
    /// Its first player is tuned. Its games and limits are those of one fitness.
    trial: Match,
    player: Spec,
    knobs: Vec<Knob>,
    weights: Option<Weights>,
    failure: Mutex<Option<Error>>,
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
            weights
                .rows()
                .flat_map(|(name, row)| row.iter().map(move |value| (name, value)))
                .map(knob)
                .collect()
        } else {
            weights
                .names()
                .map(|name| Knob::new(&format!("{name}, in percent"), 100.0, 0.0..=200.0).whole())
                .collect()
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
        let tuning = Self { registry, trial, player, knobs, weights, failure: Mutex::new(None) };
        for end in [0.0, 1.0] {
            tuning
                .with_player(&vec![end; tuning.knobs.len()], |spec| {
                    Ok(game.player(spec).map(drop)?)
                })
                .map_err(BadInput::new)?;
        }
        Ok(tuning)
    }

    /// The settings that suit noisy matches.
    pub fn breeding() -> Breeding {
        let mut breeding = Breeding::default();
        (breeding.population, breeding.crossover, breeding.mutation_rate) =
            (16, Crossover::Own, 0.5);
        breeding
    }

    /// What is tuned, with the values that it starts from.
    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    /// The knobs' values for some genes, to about three figures of their ranges.
    pub fn values(&self, genes: &[f64]) -> Vec<f64> {
        let value = |(knob, gene): (&Knob, &f64)| {
            let (low, high) = (*knob.range.start(), *knob.range.end());
            let per_unit = if knob.whole {
                1.0
            } else {
                libm::exp10(libm::ceil(2.0 - libm::log10(high - low)).clamp(0.0, 12.0))
            };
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

    /// Plays some genes against the opponent.
    pub fn play(
        &self,
        genes: &[f64],
        games: u64,
        seed: u64,
        concurrency: usize,
    ) -> Result<Versus, Error> {
        self.with_player(genes, |spec| {
            let mut plan = self.trial.clone();
            (plan.players[0], plan.games, plan.limits.seed, plan.concurrency) =
                (spec.into(), games, Some(seed), concurrency);
            Ok(plan.run(&self.registry, |_| {})?.versus(0, 1))
        })
    }

    /// The first error of any match that was played for a fitness, which was then NaN.
    pub fn take_failure(&self) -> Option<Error> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take()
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
            Ok(versus) => versus.points() / versus.games() as f64,
            Err(error) => {
                self.failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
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
        let trial = self.trial.id(&self.trial.game, &self.trial.players);
        format!(
            "tuning {} at {}, {} games, {trial}:{}",
            self.player,
            self.trial.game,
            self.trial.games,
            knobs.chain(weights).collect::<String>()
        )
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
