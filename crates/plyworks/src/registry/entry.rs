//! A registered game: what its kit becomes.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use super::strong::{Opponent, STRONG, Usual};
use crate::eval::{Evaluation, OwnNetwork};
use crate::play::{Family, General, InProgress, Measures, Origin};
use crate::players::{Kind, Services, built_in, general, levels};
use crate::{AnyGame, BadInput, Estimator, Evaluator, GameInfo, Kit, Nature, Notation, Options};
use crate::{Definition, Handicap, Spec, TwoSides, Wrapper};
use crate::{PlayerKind, Position, Rules, RulesKit, RulesNotation, Seat, Setting};

type Start = dyn Fn(&Options, Origin) -> Result<Box<dyn AnyGame>, BadInput> + Send + Sync;
/// A game's own players, which may depend on its options and on what `strong` is to be.
type Kinds = dyn Fn(&Nature, &Opponent) -> Vec<Kind> + Send + Sync;

/// A [`Kit`] or a [`RulesKit`].
pub trait AnyKit {
    /// The game, as a registry keeps it.
    fn into_entry(self) -> Entry;
}

/// A game with all its own players.
pub struct Entry {
    pub(super) info: Arc<GameInfo>,
    pub(super) network: Arc<OwnNetwork>,
    pub(super) usual: Usual,
    pub(super) kinds: Box<Kinds>,
    start: Box<Start>,
    /// The spec that it was last started from, and what has been measured of that game.
    measures: Mutex<(String, Arc<Measures>)>,
}

impl<G, E> AnyKit for Kit<G, E>
where
    G: Notation,
    E: Evaluator<G> + Clone + Send + Sync + 'static,
{
    #[inline(never)]
    fn into_entry(self) -> Entry {
        let Kit { evaluator, has_evaluator, levels, intuition, .. } = self;
        let definition = self.definition.map(|it| it.map(TwoSides));
        let is_blind = !has_evaluator && self.network.is_none();
        let evaluation =
            Arc::new(Evaluation { evaluator, has_evaluator, is_blind, game: PhantomData::<G> });
        let kinds = with_own(built_in::kinds(&evaluation), self.players, &self.wrappers);
        let fixed = self.strong.or(has_evaluator.then_some("pvs"));
        let for_networks = Some(if is_blind { "mcts" } else { "pvs" });
        let usual = Usual { fixed, for_networks, has_estimator: false, levels, intuition };
        let kinds = Box::new(move |_: &_, opponent: &_| with_strong(kinds.clone(), opponent));
        let listed = kinds(&Nature::two_sided(), &usual.listed());
        let mut info = describe(definition.as_ref(), 2, &listed);
        (info.is_two_sided, info.is_standard) = (true, self.is_standard);
        let network = OwnNetwork::of::<G>(info.name, self.network);
        Entry::new(info, network, usual, kinds, starter(evaluation, definition))
    }
}

impl<R, E> AnyKit for RulesKit<R, E>
where
    R: RulesNotation,
    E: Estimator<R> + Clone + Send + Sync + 'static,
{
    fn into_entry(self) -> Entry {
        let RulesKit { estimator, network, players, strong, levels, wrappers, definition, .. } =
            self;
        let family = Arc::new(General(estimator.clone(), PhantomData::<R>));
        let has_estimator = estimator.is_some();
        let usual = Usual {
            fixed: strong,
            for_networks: None,
            has_estimator,
            levels,
            intuition: Handicap::INTUITION,
        };
        let kinds = Box::new(move |nature: &_, opponent: &_| {
            let generic = general::kinds(&estimator, nature);
            with_strong(with_own(generic, players.clone(), &wrappers), opponent)
        });
        let spec = Spec::new(R::NAME);
        let by_default = || R::start(&Options::new(&spec, R::SETTINGS).ok()?).ok();
        let opening = definition.as_ref().map(|it| it.opening.clone()).or_else(by_default);
        let listed = kinds(&Nature::two_sided(), &usual.listed());
        let mut info = describe(definition.as_ref(), opening.map_or(0, |it| it.seats()), &listed);
        info.is_standard = self.is_standard;
        let network = OwnNetwork::of_rules::<R>(info.name, network);
        Entry::new(info, network, usual, kinds, starter(family, definition))
    }
}

/// The generic players and a game's own, which replace any of the same name.
fn with_own<P: Position + 'static>(
    mut kinds: Vec<PlayerKind<P>>,
    own: Vec<PlayerKind<P>>,
    wrappers: &[Wrapper<P>],
) -> Vec<PlayerKind<P>> {
    kinds.retain(|generic| own.iter().all(|own| own.name != generic.name));
    kinds.extend(own);
    for wrapper in wrappers {
        kinds = kinds.into_iter().map(|kind| wrapper.around(kind)).collect();
    }
    kinds
}

/// Adds `level` and `strong`, unless the game has its own.
fn with_strong<P: Position + 'static>(
    mut kinds: Vec<PlayerKind<P>>,
    opponent: &Opponent,
) -> Vec<Kind> {
    let spec = opponent.choice.search.clone();
    let search = kinds.iter().find(|kind| kind.name == spec.name());
    let mut search =
        search.expect("`strong` names a player").clone().preset(STRONG, opponent.about, spec);
    // Whoever limits their memory cannot know which search they will stand for.
    if search.settings.iter().all(|setting| setting.key != "memory") {
        search.settings.push(Setting::new(
            "memory",
            "",
            "has no effect, as this search needs little",
        ));
    }
    kinds.retain(|own| !opponent.is_trained || own.name != STRONG);
    for kind in [levels::kind(search.clone(), opponent.levels, opponent.intuition), search] {
        if kinds.iter().all(|own| own.name != kind.name) {
            kinds.push(kind);
        }
    }
    kinds.into_iter().map(Kind::from).collect()
}

fn describe<R: RulesNotation>(
    definition: Option<&Definition<R>>,
    seats: usize,
    kinds: &[Kind],
) -> GameInfo {
    const { assert!(is_name(R::NAME), "a game's NAME has only a-z, 0-9, `-` and `_`") };
    let (name, about, sides) =
        definition.map_or((R::NAME, R::ABOUT, R::SIDES), |it| (it.name, it.about, &it.sides));
    let unnamed = Seat::all(seats).map(Seat::name).skip(sides.len());
    let is_plain = definition.is_some_and(|it| it.variant.is_none());
    GameInfo {
        name,
        about,
        sides: sides.iter().copied().chain(unnamed).collect(),
        is_two_sided: false,
        is_standard: false,
        settings: if is_plain { &[] } else { R::SETTINGS },
        players: kinds.iter().map(|kind| kind.info.clone()).collect(),
    }
}

/// Whether a spec can name it.
const fn is_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && !name.is_empty()
}

fn starter<F: Family>(family: Arc<F>, definition: Option<Definition<F::Rules>>) -> Box<Start> {
    Box::new(move |options, mut origin| {
        let opening = match &definition {
            Some(Definition { variant: Some((key, value)), .. })
                if options.text(key) != Some(value) =>
            {
                return Err(BadInput::new(format!(
                    "it opens at another position than the game with {key}={value}"
                )));
            }
            Some(definition) => definition.opening.clone(),
            None => F::Rules::start(options)?,
        };
        if !(1..=Seat::MAX).contains(&opening.seats()) {
            return Err(BadInput::new(crate::Mistake::WrongSeats(opening.seats())));
        }
        origin.spec = opening.self_contained(&origin.spec).unwrap_or(origin.spec);
        Ok(Box::new(InProgress::new(Arc::new(origin), family.clone(), opening)))
    })
}

impl Entry {
    fn new(
        mut info: GameInfo,
        network: OwnNetwork,
        usual: Usual,
        kinds: Box<Kinds>,
        start: Box<Start>,
    ) -> Self {
        // What is still to be chosen has no options to list.
        let chosen = info.players.iter_mut().filter(|it| it.about == Opponent::CHOSEN);
        chosen.for_each(|player| player.settings.clear());
        let (info, network) = (info.into(), network.into());
        Self { info, network, usual, kinds, start, measures: Mutex::default() }
    }

    fn measures(&self, spec: String) -> Arc<Measures> {
        let mut last = self.measures.lock().unwrap_or_else(PoisonError::into_inner);
        if last.0 != spec {
            *last = (spec, Arc::default());
        }
        last.1.clone()
    }

    pub(super) fn start(
        self: &Arc<Self>,
        spec: &Spec,
        services: &Services,
    ) -> Result<Box<dyn AnyGame>, BadInput> {
        let options =
            Options::new(spec, self.info.settings)?.with_loader(services.loader.as_deref());
        let (entry, services) = (self.clone(), services.clone());
        let origin = Origin {
            spec: spec.clone(),
            info: self.info.clone(),
            network: self.network.clone(),
            measures: self.measures(spec.to_string()),
            levels: self.usual.levels,
            make_player: Box::new(move |text, game| entry.player(text, game, &services)),
        };
        let game = (self.start)(&options, origin)?;
        if game.diagram().is_empty() {
            return Err(BadInput::new("its notation needs a `grid` or a `diagram`, or a `board`"));
        }
        Ok(game)
    }
}
