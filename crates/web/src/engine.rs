//! Answering requests.

use plyworks::{BadInput, Dice, Limits, Registry};
use serde_json::{Value, json};

#[cfg(feature = "files")]
use crate::files;
use crate::request::Request;
use crate::thinking::{Job, Players};
use crate::tree::Tree;
use crate::{Host, Store, describe, thought};

/// Answers the page. No request can name a file or start a program.
pub struct Engine {
    registry: Registry,
    host: Host,
    players: Players,
}

impl Engine {
    /// An engine for the games of `registry`.
    pub fn new(registry: &Registry, host: Host) -> Self {
        Self { registry: registry.games_only(), host, players: Players::default() }
    }

    /// Gives `{"done": …}` or `{"error": "…"}`. A long request first gives `tell` any number of
    /// `{"progress": …}`, and ends early if the [check](Limits::stop_when) of `stop` says so.
    pub fn answer(&self, request: &str, stop: &Limits, tell: &(dyn Fn(String) + Sync)) -> String {
        let tell = |progress: Value| tell(json!({"progress": progress}).to_string());
        let job = Job { host: &self.host, players: &self.players, stop, tell: &tell };
        match read(request).and_then(|request| self.obey(request, &job)) {
            Ok(done) => json!({"done": done}),
            Err(error) => json!({"error": error.to_string()}),
        }
        .to_string()
    }

    /// [`Registry::supply_network`].
    #[cfg(target_family = "wasm")]
    pub(crate) fn supply_network(&self, game: &str, file: &[u8]) -> Result<(), BadInput> {
        self.registry.supply_network(game, file)
    }

    fn obey(&self, request: Request, job: &Job) -> Result<Value, BadInput> {
        let registry = &self.registry;
        match request {
            Request::Hello => Ok(describe::hello(registry, &self.host)),
            Request::Info { kind } => describe::info(registry, &kind),
            Request::View { line, seat, flipped } => {
                describe::view(line.begin(registry)?, &line.moves, seat, flipped == Some(true))
            }
            Request::Midway { line, made, flipped } => {
                let game = line.play(registry)?;
                let seen = game.seen_by(game.mover().unwrap_or_default());
                let midway = describe::midway(&*seen, &made, flipped == Some(true));
                midway.ok_or_else(|| BadInput::new("no legal move begins so"))
            }
            Request::Roll { line, along, dice } => {
                let mut game = line.play(registry)?;
                Dice::after(dice, &*along.play(registry)?).roll(&mut *game);
                Ok(json!(game.played().get(line.moves.len())))
            }
            Request::Describe { game } => Ok(json!(Tree::of(game.stored(registry)?, registry)?)),
            Request::Player { line, player } => {
                job.new_player(&*line.begin(registry)?, &player).map(|_| Value::Null)
            }
            Request::Think(think) => job.think(&*think.line.play(registry)?, &think),
            Request::Best(think) => job.best(&*think.line.play(registry)?, &think),
            Request::Show { line, seat } => describe::show(line.play(registry)?, seat),
            Request::Merge { thoughts } => Ok(json!(thought::merge(thoughts))),
            Request::Review { game } => {
                let game = game.stored(registry)?.into_transcript();
                job.review(&game, &*registry.game(&game.game)?)
            }
            Request::Judge { line, mv, best } => job.judge(&*line.play(registry)?, &mv, &best),
            #[cfg(feature = "files")]
            Request::Decode { bytes } => files::decode(&bytes).map(Value::from),
            #[cfg(feature = "files")]
            Request::Import { bytes } => Ok(files::import(&files::decode(&bytes)?, registry)),
            #[cfg(feature = "files")]
            Request::Read { text } => Ok(json!(Tree::of(files::read(&text)?, registry)?)),
            #[cfg(feature = "files")]
            Request::Export { games, extension } => {
                files::export(games, &extension, registry).map(Value::from)
            }
            Request::Explore { line } => {
                let game = line.play(registry)?;
                let (games, moves) = self.store()?.explore(&*game)?;
                Ok(describe::past(&*game, games, &moves))
            }
            Request::Store { game } => match game.stored(registry)? {
                game if game.reason().is_some() => self.store()?.add(game).map(|()| Value::Null),
                _ => Err(BadInput::new("only a finished game is stored")),
            },
            #[cfg(feature = "towers")]
            Request::Map => Ok(crate::towers::map()),
            #[cfg(feature = "towers")]
            Request::Battle { plan, frames } => {
                Ok(crate::towers::battle(&plan.parse()?, frames == Some(true)))
            }
            #[cfg(feature = "towers")]
            Request::Evolve { classic, seed, seconds } => {
                crate::towers::evolve(classic, seed, seconds, job)
            }
        }
    }

    fn store(&self) -> Result<&dyn Store, BadInput> {
        self.host.store.as_deref().ok_or_else(|| BadInput::new("there is no database here"))
    }
}

fn read(request: &str) -> Result<Request, BadInput> {
    if request.len() > Host::MAX_REQUEST_BYTES {
        let most = Host::MAX_REQUEST_BYTES >> 20;
        return Err(BadInput::new(format!("a message has at most {most} MiB")));
    }
    serde_json::from_str(request).map_err(|error| {
        let cause: String = error.to_string().chars().take(200).collect();
        BadInput::new(format!("the message cannot be read: {cause}"))
    })
}
