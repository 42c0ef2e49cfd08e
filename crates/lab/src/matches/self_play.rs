//! A player against itself, for games to learn from. Unlike a match, it plays each start once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use plyworks::{AnyGame, BadInput, Limits, Record, Registry};

use super::Match;
use super::journal::{Journal, check_inputs};
use crate::files::{self, Digests, Kind, Outputs};
use crate::referee::{Dealer, Referee, SeatedPlayer, share_among_threads};
use crate::{Adjudication, Agreement, Error, Starts, lock};

/// The key of the settings' digest among a record's inputs.
const SETTINGS: &str = "the player, limits, seed or starts";

/// The settings of some self-play. Game n follows from them and n alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfPlay {
    /// The player's spec.
    pub player: String,
    /// How many games to play.
    pub games: u64,
    /// The number of the first, so that batches can be played apart.
    pub first: u64,
    /// The limits of each move. The seed is that of all the games, and the "stop now?" check ends them.
    pub limits: Limits,
    /// Where games start.
    pub starts: Starts,
    /// When games are ended early.
    pub adjudication: Adjudication,
    /// How many games are played at once.
    pub concurrency: usize,
    /// The file that gets each game. The games already in it count, and are not played again.
    pub out: Option<PathBuf>,
    /// Whether that file is replaced if it cannot be resumed.
    pub force: bool,
    /// Digests of whatever else decides the games, such as a player's code.
    pub inputs: Digests,
}

impl SelfPlay {
    /// The nodes for a move by default.
    pub const DEFAULT_NODES: u64 = 5000;

    /// Quick games from varied starts, ended once they are plainly won or dead.
    pub fn new(player: &str, games: u64) -> Self {
        let resign = Agreement::new(1500, 3);
        let draw = Agreement { score: 8, moves: 8, from_ply: 80 };
        Self {
            player: player.into(),
            games,
            first: 0,
            limits: Limits::new().nodes(Self::DEFAULT_NODES),
            starts: Starts::Random { plies: 8, balance: 250 },
            adjudication: Adjudication { resign: Some(resign), draw: Some(draw), max_plies: 400 },
            concurrency: 1,
            out: None,
            force: false,
            inputs: Digests::new(),
        }
    }

    /// Plays the games from `game`'s opening position, and hands them to `take` in order.
    /// `registry` is the one that started the game.
    pub fn run(
        &self,
        game: &dyn AnyGame,
        registry: &Registry,
        mut take: impl FnMut(Record) -> Result<(), BadInput> + Send,
    ) -> Result<(), Error> {
        let (spec, player) =
            (game.spec().to_string(), game.player(&self.player)?.spec().to_string());
        let (mut done, end) = (self.first, self.first.saturating_add(self.games));
        let mut inputs = files::digests([&spec, &player], None, registry)?;
        inputs.extend(self.inputs.clone());
        inputs.insert(SETTINGS.into(), self.id(&spec, &player));
        let check = |record: Record| {
            if record.game != spec || record.fixture.is_some() {
                return Err(BadInput::new(format!("this is not self-play at {spec}")));
            } else if record.inputs.is_empty() && record.players[0] != self.player {
                return Err(BadInput::new(format!("this is not self-play by {}", self.player)));
            }
            check_inputs(&record, &inputs)
        };
        let mut outputs = Outputs::new(self.force).reading_specs([&spec, &player]);
        let out = outputs.open_some(&self.out, Kind::Journal)?;
        let mut journal = out.map(|out| Journal::open(&out, &spec, check)).transpose()?;
        let mut resume = |record| Ok(take(record).map(|()| done += 1)?);
        journal.iter().try_for_each(|journal| journal.for_each_game(&mut resume))?;
        let (numbers, mut waiting) = (done..end, BTreeMap::new());
        let deliver = Mutex::new(|number, record| {
            waiting.insert(number, record);
            while let Some(record) = waiting.remove(&done) {
                journal.iter_mut().try_for_each(|journal| journal.append(&record))?;
                take(record)?;
                done += 1;
            }
            Ok::<_, Error>(())
        });

        let (seed, mut adjudication) = (self.limits.seed.unwrap_or(0), self.adjudication);
        if !game.info().is_two_sided {
            (adjudication.resign, adjudication.draw) = (None, None);
        }
        share_among_threads(numbers, self.concurrency, |numbers| {
            let mut dealer = Dealer::new(&self.starts, game, seed)?.lifelike();
            let specs = vec![self.player.clone(); game.seats()];
            let mut players: Vec<_> = specs.iter().map(|_| None).collect();
            for number in numbers {
                let seats =
                    &mut SeatedPlayer::table(game, &specs, &mut players, &self.limits, number);
                let (dice, adjudicate) =
                    (&dealer.dice(number), &|_: &dyn plyworks::AnyGame, plies: &_| {
                        adjudication.verdict(plies)
                    });
                let finished =
                    Referee { seats, dice, adjudicate, exploration: None, weighs_luck: false }
                        .play(dealer.deal(number)?);
                let mut record = finished.into_record(specs.clone());
                record.inputs.clone_from(&inputs);
                if self.limits.stop_raised() {
                    break;
                }
                lock(&deliver)(number, record)?;
            }
            Ok(())
        })
    }

    /// A digest of the settings that decide the games, as a match's is.
    fn id(&self, game: &str, player: &str) -> String {
        let mut like = Match::new(game, &[player]);
        (like.limits, like.starts) = (self.limits.clone(), self.starts.clone());
        like.adjudication = self.adjudication;
        like.id(game, &like.players, &like.starts)
    }
}
