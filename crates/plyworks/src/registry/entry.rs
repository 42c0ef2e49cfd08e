//! A registered game: what its kit becomes.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use crate::eval::{Evaluation, OwnNetwork};
use crate::play::{Family, General, InProgress, Origin};
use crate::players::{Kind, Services, built_in, general, levels};
use crate::{AnyGame, BadInput, Estimator, Evaluator, GameInfo, Handicap, Kit, Nature, Notation};
use crate::{Options, PlayerKind, Position, Rules, RulesKit, RulesNotation, Seat, Spec, TwoSides};

const STRONG: &str = "strong";

type Start = dyn Fn(&Options, Origin) -> Result<Box<dyn AnyGame>, BadInput> + Send + Sync;
/// A game's own players, which may depend on its options.
type Kinds = dyn Fn(&Nature) -> Arc<[Kind]> + Send + Sync;

/// A [`Kit`] or a [`RulesKit`].
pub trait AnyKit {
    /// The game, as a registry keeps it.
    fn into_entry(self) -> Entry;
}

/// A game with all its own players.
pub struct Entry {
    pub(super) info: Arc<GameInfo>,
    pub(super) network: Arc<OwnNetwork>,
    kinds: Box<Kinds>,
    start: Box<Start>,
}

impl<G, E> AnyKit for Kit<G, E>
where
    G: Notation,
    E: Evaluator<G> + Clone + Send + Sync + 'static,
{
    #[inline(never)]
    fn into_entry(self) -> Entry {
        let Kit { evaluator, has_evaluator, opening, .. } = self;
        let is_blind = !has_evaluator && self.network.is_none();
        let evaluation =
            Arc::new(Evaluation { evaluator, has_evaluator, is_blind, game: PhantomData::<G> });
        let mut kinds = with_own(built_in::kinds(&evaluation), self.players);
        for wrapper in &self.wrappers {
            kinds = kinds.into_iter().map(|kind| wrapper.around(kind)).collect();
        }
        let strong = self.strong.unwrap_or(if is_blind { "mcts" } else { "pvs" });
        let kinds = with_strong(kinds, strong, self.levels);
        let mut info = describe::<TwoSides<G>>(2, &kinds);
        info.is_two_sided = true;
        Entry {
            info: info.into(),
            network: OwnNetwork::of::<G>(self.network).into(),
            kinds: Box::new(move |_| kinds.clone()),
            start: starter(evaluation, opening.map(TwoSides)),
        }
    }
}

impl<R, E> AnyKit for RulesKit<R, E>
where
    R: RulesNotation,
    E: Estimator<R> + Clone + Send + Sync + 'static,
{
    fn into_entry(self) -> Entry {
        let RulesKit { estimator, players, strong, levels, opening, .. } = self;
        let family = Arc::new(General(estimator.clone(), PhantomData::<R>));
        let kinds = move |nature: &Nature| {
            let strong = strong.unwrap_or(general::strong(nature, estimator.is_some()));
            with_strong(
                with_own(general::kinds(&estimator, nature), players.clone()),
                strong,
                levels,
            )
        };
        let spec = Spec::new(R::NAME);
        let by_default = || R::start(&Options::new(&spec, R::SETTINGS).ok()?).ok();
        let seats = opening.clone().or_else(by_default).map_or(0, |game| game.seats());
        let mut info = describe::<R>(seats, &kinds(&Nature::two_sided()));
        for player in info.players.iter_mut().filter(|it| it.name == STRONG && strong.is_none()) {
            player.about = "the search that suits the game, with that search's options";
            player.settings.clear();
        }
        let (network, start) = (OwnNetwork::none().into(), starter(family, opening));
        Entry { info: info.into(), network, kinds: Box::new(kinds), start }
    }
}

/// The generic players and a game's own, which replace any of the same name.
fn with_own<P>(mut kinds: Vec<PlayerKind<P>>, own: Vec<PlayerKind<P>>) -> Vec<PlayerKind<P>> {
    kinds.retain(|generic| own.iter().all(|own| own.name != generic.name));
    kinds.extend(own);
    kinds
}

/// Adds `level` and `strong`, which rest on the spec `text`, unless the game has its own.
fn with_strong<P: Position + 'static>(
    mut kinds: Vec<PlayerKind<P>>,
    text: &'static str,
    handicaps: [Handicap; 10],
) -> Arc<[Kind]> {
    let spec: Spec = text.parse().expect("the spec for `strong` is well formed");
    let search = kinds.iter().find(|kind| kind.name == spec.name());
    let search = search.expect("`strong` names a player").clone().preset(STRONG, text, spec);
    for kind in [levels::kind(search.clone(), handicaps), search] {
        if kinds.iter().all(|own| own.name != kind.name) {
            kinds.push(kind);
        }
    }
    kinds.into_iter().map(Kind::from).collect()
}

fn describe<R: RulesNotation>(seats: usize, kinds: &[Kind]) -> GameInfo {
    const { assert!(is_name(R::NAME), "a game's NAME has only a-z, 0-9, `-` and `_`") };
    let unnamed = Seat::all(seats).map(Seat::name).skip(R::SIDES.len());
    GameInfo {
        name: R::NAME,
        about: R::ABOUT,
        sides: R::SIDES.iter().copied().chain(unnamed).collect(),
        is_two_sided: false,
        settings: R::SETTINGS,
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

fn starter<F: Family>(family: Arc<F>, opening: Option<F::Rules>) -> Box<Start> {
    Box::new(move |options, mut origin| {
        let opening = opening.clone().map_or_else(|| F::Rules::start(options), Ok)?;
        if !(1..=Seat::MAX).contains(&opening.seats()) {
            return Err(BadInput::new(crate::Mistake::WrongSeats(opening.seats())));
        }
        origin.spec = opening.self_contained(&origin.spec).unwrap_or(origin.spec);
        Ok(Box::new(InProgress::new(Arc::new(origin), family.clone(), opening)))
    })
}

impl Entry {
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
            nature: OnceLock::new(),
            network: self.network.clone(),
            make_player: Box::new(move |text, game| {
                services.player(text, game, &(entry.kinds)(game.nature()), &entry.network)
            }),
        };
        let game = (self.start)(&options, origin)?;
        if game.diagram().is_empty() {
            return Err(BadInput::new("its notation needs a `grid` or a `diagram`, or a `board`"));
        }
        Ok(game)
    }
}
