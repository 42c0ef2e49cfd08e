//! Who sits where. Each deal is played once for each player at its table, who all move on by one
//! team each time. So every player has every seat once.

use plyworks::{AnyGame, BadInput};

use super::{Match, Pairings};

const MAX_TABLES: usize = 10_000;

pub(super) struct Seating {
    /// Each seat's team.
    teams: Vec<usize>,
    /// The players who meet. All tables have as many.
    pub(super) tables: Vec<Vec<usize>>,
}

impl Seating {
    pub(super) fn new(plan: &Match, game: &dyn AnyGame) -> Result<Self, BadInput> {
        let (nature, players) = (game.nature(), plan.players.len());
        let size = match nature.team_count() {
            _ if plan.pairings != Pairings::RoundRobin => 2,
            1 => players,
            teams => teams.min(players),
        };
        let mut tables: Vec<_> = plan.pairs().into_iter().map(Vec::from).collect();
        for seated in 2..size {
            let grow = |table: Vec<usize>| {
                (table[seated - 1] + 1..players).map(move |next| [&table[..], &[next]].concat())
            };
            // A table must leave enough players to fill it.
            let can_be_filled = |table: &Vec<usize>| players - table[seated] >= size - seated;
            tables = tables.into_iter().flat_map(grow).filter(can_be_filled).collect();
            if tables.len() > MAX_TABLES {
                return Err(BadInput::new(format!(
                    "{players} players make more than {MAX_TABLES} tables of {size}; play a gauntlet, or fewer"
                )));
            }
        }
        Ok(Self { teams: nature.teams.clone(), tables })
    }

    pub(super) fn rotations(&self) -> u64 {
        self.tables.first().map_or(2, Vec::len) as u64
    }

    /// A round is one deal, played at each table.
    pub(super) fn games_a_round(&self) -> u64 {
        self.rotations() * self.tables.len() as u64
    }

    /// Each seat's player in a game.
    pub(super) fn seats(&self, number: u64) -> Vec<usize> {
        let mut waiting =
            self.tables[(number % self.games_a_round() / self.rotations()) as usize].clone();
        // From round to round they take every order round the table, since neighbours matter.
        let (mut order, mut round) = (vec![waiting.remove(0)], number / self.games_a_round());
        while let choices @ 1.. = waiting.len() as u64 {
            order.push(waiting.remove((round % choices) as usize));
            round /= choices;
        }
        let rotation = (number % self.rotations()) as usize;
        self.teams.iter().map(|team| order[(team + rotation) % order.len()]).collect()
    }
}
