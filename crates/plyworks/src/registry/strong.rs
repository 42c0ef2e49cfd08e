//! What `strong` and `level` stand for: the search that a network carries, or the one that the game
//! names, or else the one that suits the game.

use super::entry::Entry;
use crate::eval::{NET, WEIGHTS};
use crate::players::Services;
use crate::{AnyGame, AnyPlayer, BadInput, Choice, Handicap, Network, Options, Spec};

pub(super) const STRONG: &str = "strong";
const LEVEL: &str = "level";

/// What a kit says of those two.
pub(super) struct Usual {
    /// The spec of `strong`, unless that is to be chosen.
    pub(super) fixed: Option<&'static str>,
    /// The spec for a network that carries none.
    pub(super) for_networks: Option<&'static str>,
    pub(super) has_estimator: bool,
    pub(super) levels: [Handicap; 10],
    pub(super) intuition: f32,
}

pub(super) struct Opponent {
    pub(super) choice: Choice,
    pub(super) about: &'static str,
    pub(super) levels: [Handicap; 10],
    pub(super) intuition: f32,
    /// Whether training chose the search, which then replaces even a game's own `strong`.
    pub(super) is_trained: bool,
}

impl Opponent {
    pub(super) const CHOSEN: &str = "the search that suits the game, with that search's options";
}

impl Usual {
    /// The opponent as far as it is known without measuring the game.
    pub(super) fn listed(&self) -> Opponent {
        let choice = Choice::new(self.fixed.unwrap_or("mcts"), &[]);
        let about = self.fixed.unwrap_or(Opponent::CHOSEN);
        Opponent {
            choice,
            about,
            levels: self.levels,
            intuition: self.intuition,
            is_trained: false,
        }
    }
}

impl Entry {
    pub(super) fn player(
        &self,
        text: &str,
        game: &dyn AnyGame,
        services: &Services,
    ) -> Result<AnyPlayer, BadInput> {
        let place = |error: BadInput| error.within(format!("player {}", BadInput::quote(text)));
        let (spec, mut opponent) = (text.parse::<Spec>().map_err(place)?, self.usual.listed());
        let is_chosen = [STRONG, LEVEL].contains(&spec.name());
        let network = self.network_of(&spec, is_chosen, services);
        network.iter().try_for_each(|network| game.check_size(network)).map_err(place)?;
        let mut built = spec.clone();
        if is_chosen {
            let file = network.as_ref().map(Network::file);
            opponent.levels = file.and_then(|file| file.levels).unwrap_or(opponent.levels);
            match file.map(|file| file.search.as_deref()) {
                Some(Some(STRONG)) => {
                    let has_own = self.network.get().is_ok_and(|own| own.is_some());
                    built =
                        if has_own { built.with(NET.key, "off") } else { built.without(NET.key) };
                    opponent.choice = self.untrained(&built, game);
                }
                Some(Some(search)) => {
                    opponent.choice = self.carried(search).map_err(place)?;
                    opponent.is_trained = true;
                }
                Some(None) if self.usual.fixed.is_none() => {
                    opponent.choice.search = match self.usual.for_networks {
                        Some(search) => Spec::new(search),
                        None => game.network_searches(false).remove(0),
                    };
                }
                _ => opponent.choice = self.untrained(&spec, game),
            }
        }
        let kinds = (self.kinds)(game.nature(), &opponent);
        let is_own =
            |name| kinds.iter().any(|it| it.info.name == name && it.info.about != opponent.about);
        let mut player = services.player((text, &built), game, &kinds, &self.network)?;
        player.choice =
            (is_chosen && !(spec.name() == STRONG && is_own(STRONG))).then_some(opponent.choice);
        player.spec = spec;
        Ok(player)
    }

    /// The network that a spec names, or else the game's own if `wants_own`. Making the player reports any fault.
    fn network_of(&self, spec: &Spec, wants_own: bool, services: &Services) -> Option<Network> {
        match spec.get(NET.key).map(|name| (name, Options::parse_switch(name))) {
            Some((name, Err(_))) => self
                .network
                .read(&services.loader.as_ref()?.bytes(name, Network::MAX_FILE).ok()?)
                .ok(),
            Some((_, Ok(false))) => None,
            None if spec.get(WEIGHTS.key).is_some() => None,
            _ => wants_own.then(|| self.network.get().ok()?)?,
        }
    }

    /// A spec that sets an option of `mcts` gets that search, whichever would suit.
    fn untrained(&self, spec: &Spec, game: &dyn AnyGame) -> Choice {
        let Usual { fixed, has_estimator, .. } = self.usual;
        let is_of_tree = |(key, _): (&str, _)| {
            let settings =
                self.info.players.iter().filter(|it| it.name == "mcts").flat_map(|it| &it.settings);
            let mut keys = settings.map(|it| it.key).filter(|it| ![NET.key, "memory"].contains(it));
            keys.any(|own| own.eq_ignore_ascii_case(key))
        };
        match fixed {
            Some(search) => Choice::new(search, &[]),
            None if spec.options().any(is_of_tree) => game.tree_search(has_estimator),
            None => game.untrained(has_estimator),
        }
    }

    /// A network may come from a stranger, so its search must be one of the game's own, and name no file.
    fn carried(&self, text: &str) -> Result<Choice, BadInput> {
        let read = || {
            let search: Spec = text.parse()?;
            let searches =
                self.info.players.iter().filter(|it| ![STRONG, LEVEL].contains(&it.name));
            let kind = searches.clone().find(|it| it.name == search.name());
            let kind = kind.ok_or_else(|| {
                BadInput::unknown("search", search.name(), searches.map(|it| it.name))
            })?;
            let harmless: Vec<_> = kind.settings.iter().filter(|it| !it.is_file).copied().collect();
            Options::new(&search, &harmless)?;
            Ok(Choice { search, reason: Some("training gave it to this network".into()) })
        };
        read().map_err(|error: BadInput| error.within("the network's search"))
    }
}
