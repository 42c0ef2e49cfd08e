//! Adding a script's game to a registry.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use plyworks::{BadInput, Definition, Kit, Mistake, Player, Position, Registry, Report, Request};
use plyworks::{RulesKit, Seat, Wrapper};

use crate::position::Table;
use crate::rules::{ScriptEvaluator, Seated};
use crate::{Script, Scripted};

/// Is given a search that runs on one thread, and must call it.
type Around = fn(&mut dyn FnMut());

/// All that a script says of its game as a whole.
pub struct Rulebook {
    /// The name that users type.
    pub name: String,
    /// What the game is, in a line.
    pub about: String,
    /// What the seats are called, as far as they have names.
    pub sides: Vec<String>,
    /// The option [that its spec must have](Definition::variant).
    pub variant: Option<(String, String)>,
    /// What kind of game it is.
    pub traits: Traits,
    /// The spec that `strong` stands for, if that has been chosen before.
    pub strong: Option<String>,
    /// For how many moves to make sure that they leave the position before them as it was.
    pub audits: usize,
    /// What each search runs inside. Python takes its GIL there, rather than for each call.
    pub around: Around,
}

/// What kind of game a script's is.
#[derive(Clone, Default)]
pub struct Traits {
    /// Each seat's team; `None` for two sides without chance or hidden information.
    pub teams: Option<Vec<usize>>,
    /// Whether anything is hidden from a seat.
    pub is_hidden: bool,
    /// Whether its positions can [evaluate](Script::evaluate) or [estimate](Script::estimate) themselves.
    pub has_evaluator: bool,
    /// Whether fewer points are better.
    pub fewer_points_win: bool,
}

impl Rulebook {
    /// Adds the game that opens so.
    pub fn add_to(
        &self,
        registry: Registry,
        opening: Box<dyn Script>,
    ) -> Result<Registry, BadInput> {
        let table = Arc::new(Table::new(self.traits.clone(), self.audits));
        if !(1..=Seat::MAX).contains(&table.seats()) {
            return Err(BadInput::new(Mistake::WrongSeats(table.seats())));
        }
        let definition = Definition {
            name: lasting(&self.name),
            about: lasting(&self.about),
            sides: self.sides.iter().map(|side| lasting(side)).collect(),
            variant: self.variant.as_ref().map(|(key, value)| (lasting(key), value.clone())),
            opening: Scripted::opening(opening, table.clone()),
        };
        let Traits { ref teams, is_hidden, has_evaluator, .. } = self.traits;
        Ok(match teams {
            Some(_) if is_hidden => self.seated::<true>(registry, definition, table),
            Some(_) => self.seated::<false>(registry, definition, table),
            None => {
                let mut kit = Kit::new().evaluator(ScriptEvaluator(has_evaluator));
                (kit.has_evaluator, kit.definition) = (has_evaluator, Some(definition));
                kit.strong = self.strong.as_deref().map(lasting);
                registry.with(kit.wrapper(self.wrapper(table)))
            }
        })
    }

    fn seated<const HIDDEN: bool>(
        &self,
        registry: Registry,
        definition: Definition<Scripted>,
        table: Arc<Table>,
    ) -> Registry {
        let estimate = |game: &Seated<HIDDEN>, seat: Seat| game.0.script().estimate(seat);
        let mut kit = RulesKit::new().estimator(estimate);
        kit.estimator.take_if(|_| !self.traits.has_evaluator);
        kit.strong = self.strong.as_deref().map(lasting);
        kit.wrappers.push(self.wrapper(table));
        kit.definition = Some(definition.map(Seated));
        registry.with(kit)
    }

    fn wrapper<P: Position + 'static>(&self, table: Arc<Table>) -> Wrapper<P> {
        let around = self.around;
        Wrapper::new(&[], move |_, player| {
            Ok(Box::new(Hosted { player, table: table.clone(), around }))
        })
    }
}

/// A player, for whose searches the script's positions are kept.
struct Hosted<P> {
    player: Box<dyn Player<P> + Send>,
    table: Arc<Table>,
    around: Around,
}

impl<P: Position> Player<P> for Hosted<P> {
    fn think(&mut self, request: &Request<P>) -> Report<P::Move> {
        let mut report = None;
        let mut search = || {
            let _keeping = self.table.keep();
            report = Some(self.player.think(request));
        };
        if request.limits().threads > Some(1) {
            search()
        } else {
            (self.around)(&mut search)
        }
        report.expect("`around` calls the search")
    }

    fn forget(&mut self) {
        self.player.forget();
    }
}

/// A name for the rest of the program's life. Each is kept once, however often a game is registered.
fn lasting(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let text = kept.get(text).copied().unwrap_or_else(|| String::from(text).leak());
    kept.insert(text);
    text
}
