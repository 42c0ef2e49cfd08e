//! A small, efficiently updatable neural network (NNUE). See Nasu, "Efficiently updatable
//! neural-network-based evaluation functions for computer shogi" (2018).
//!
//! Each side has an accumulator: a bias, plus a row of weights for each true fact of its own and
//! another for each of its opponent's. Its values are clipped to 0..1 and squared (SCReLU), and a
//! weighted total of those, the mover's first, is the log-odds that the mover wins. More such totals
//! may make a second layer, and each phase of the game may have its own (output buckets). A policy
//! head may also give each move a logit, and a convolution of the board may add to the accumulators.
//!
//! | | |
//! |---|---|
//! | the weights | `shape`, `quantisation`, `file`, `layers` |
//! | the facts of a game that lists none | `board_inputs` |
//! | play | `accumulator` follows a search's path, `convolution` reads planes, and `learned` is an evaluator |
//! | training | `vectors`, `track`, `patterns`, `backpropagation`, `adam`, `adamw` |

pub(crate) mod accumulator;
mod adam;
mod adamw;
mod backpropagation;
pub(crate) mod board_inputs;
mod convolution;
mod file;
mod layers;
mod learned;
mod patterns;
mod quantisation;
mod shape;
mod track;
mod vectors;

use std::format;
use std::sync::Arc;

pub use self::adam::Adam;
pub use self::adamw::{AdamW, Pace};
pub use self::backpropagation::{END_OF_MOVE, Example, Loss, Pass, logistic};
pub use self::board_inputs::{BoardInputs, NoBoard, Views};
pub use self::file::NetworkFile;
use self::layers::Layers;
pub use self::learned::Learned;
pub use self::patterns::move_of_cells;
pub use self::quantisation::Quantised;
pub use self::shape::{FloatNetwork, Shape};
pub use self::vectors::Aligned;
use crate::machine::simd;
use crate::{BadInput, Game, Rules, Seat, Side};

/// The weights that `plyworks train` has learned for one game. A clone shares them.
#[doc(alias = "NNUE")]
#[derive(Clone, Debug)]
pub struct Network(Arc<Layers>);

/// How many inputs of each sort a game lists.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offer {
    facts: usize,
    earlier_facts: &'static [usize],
    move_facts: usize,
    planes: usize,
    move_sorts: usize,
    /// Those that [`Rules::facts`] lists.
    of_seat: usize,
}

impl Offer {
    /// The outputs of the policy head, in a network with so many planes.
    fn of_moves(self, planes: usize) -> usize {
        if planes > 0 { self.move_sorts } else { self.move_facts }
    }

    pub(crate) fn of<G: Game>() -> Self {
        const {
            let is_sound = G::PLANES == 0 || (G::PLANES <= Network::MAX_PLANES && G::FACTS > 0);
            assert!(is_sound, "a game has at most 8 planes, and only if it lists facts");
            assert!(G::MOVE_SORTS <= convolution::MAX_SORTS, "a game has at most 32 sorts of move");
        }
        Self {
            facts: G::FACTS,
            earlier_facts: G::EARLIER_FACTS,
            move_facts: G::MOVE_FACTS,
            planes: G::PLANES,
            move_sorts: G::MOVE_SORTS,
            of_seat: 0,
        }
    }

    pub(crate) fn of_rules<R: Rules>() -> Self {
        Self { of_seat: R::FACTS, ..Self::default() }
    }
}

impl Network {
    /// The size of the largest file that is read, in bytes.
    pub const MAX_FILE: usize = 32 << 20;
    /// The fewest hidden units that a side has. Their number is a multiple of this.
    pub const MIN_HIDDEN: usize = simd::LANES / 2;
    /// The most.
    pub const MAX_HIDDEN: usize = 1024;
    /// The most units in the second layer.
    pub const MAX_SECOND: usize = 32;
    /// The most output buckets.
    pub const MAX_BUCKETS: usize = 8;
    /// The most [planes](Game::planes).
    pub const MAX_PLANES: usize = convolution::MAX_PLANES;

    /// Reads a file for the game of this name.
    pub(crate) fn parse(bytes: &[u8], game: &str, wanted: Offer) -> Result<Self, BadInput> {
        let mut file = NetworkFile::read(bytes, game)?;
        let known = file.weights.shape;
        // A bucket is chosen by the number of true facts, which the newer ones would change.
        if wanted.earlier_facts.contains(&known.facts) && known.buckets() == 1 {
            file.weights.add_facts(wanted.facts);
        }
        let network = Self(Arc::new(Layers::new(file)));
        let Shape { facts, move_facts, planes, .. } = network.0.shape;
        let cause = match &network.file().inputs {
            _ if network.suits(wanted) => return Ok(network),
            Some(inputs) if inputs.are_listed() => {
                format!(
                    "the network knows {facts} facts of a seat, where {game} has {}",
                    wanted.of_seat
                )
            }
            Some(_) => format!("the network reads the board, but {game} now lists facts"),
            None if planes > wanted.planes => {
                format!("the network knows {planes} planes, where {game} has {}", wanted.planes)
            }
            None => format!(
                "the network knows {facts} facts of a side and {move_facts} of a move, where {game} has {} and {}",
                wanted.facts,
                wanted.of_moves(planes)
            ),
        };
        Err(BadInput::new(format!("{cause}; train it again")))
    }

    fn suits(&self, offer: Offer) -> bool {
        let Shape { facts, move_facts, planes, .. } = self.0.shape;
        let knows_facts = match &self.file().inputs {
            Some(inputs) if inputs.are_listed() => facts == offer.of_seat,
            Some(_) => offer.facts == 0,
            None => facts == offer.facts && [0, offer.of_moves(planes)].contains(&move_facts),
        };
        knows_facts && planes <= offer.planes
    }

    /// What its file holds.
    #[inline]
    pub fn file(&self) -> &NetworkFile {
        &self.0.file
    }

    /// The hidden units in each side's accumulator.
    pub fn hidden(&self) -> usize {
        self.0.shape.hidden
    }

    /// Whether it corrects the game's evaluator, rather than taking its place.
    pub fn corrects(&self) -> bool {
        self.0.shape.corrects
    }
}

/// The side as which a network judges for a seat. A board's facts are all the first side's.
pub fn side_of(seat: Seat) -> Side {
    [Side::First, Side::Second][seat.index() % 2]
}
