//! Answering requests.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use plyworks::archive::{Format, Lines, Reader};
use plyworks::{BadInput, Limits, Registry};
use serde_json::{Value, json};

use crate::request::{GameWithPlayers, Request};
use crate::thinking::{Job, Players};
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
            Request::View { line, ply } => describe::view(line.begin(registry)?, &line.moves, ply),
            Request::Player { line, player } => {
                job.new_player(&*line.begin(registry)?, &player).map(|_| Value::Null)
            }
            Request::Think(think) => job.think(&*think.line.play(registry)?, &think),
            Request::Merge { thoughts } => Ok(json!(thought::merge(thoughts))),
            Request::Review { line } => job.review(&*line.play(registry)?),
            Request::Decode { bytes } => {
                let bytes = BASE64_STANDARD.decode(bytes).map_err(BadInput::new)?;
                Lines::new(&bytes[..], 3 * bytes.len()).text().map(Value::from)
            }
            Request::Import { text, number } => self.import(&text, number.unwrap_or(1)),
            Request::Export { played, extension } => self.export(played, extension.as_deref()),
            Request::Explore { line } => {
                let game = line.play(registry)?;
                let (games, moves) = self.store()?.explore(&*game)?;
                Ok(describe::past(&*game, games, &moves))
            }
            Request::Store { played } => match played.stored(registry)? {
                (_, true, game) => self.store()?.add(game).map(|()| Value::Null),
                _ => Err(BadInput::new("only a finished game is stored")),
            },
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

    fn import(&self, text: &str, number: usize) -> Result<Value, BadInput> {
        let (mut games, mut wanted) = (0, None);
        for game in Reader::of_text(text) {
            games += 1;
            wanted = wanted.or((games == number).then_some(game));
        }
        let missing = || BadInput::new(format!("there is no game {number}: it holds {games}"));
        let stored = wanted.ok_or_else(missing)??;
        let (transcript, record) = stored.clone().into_parts();
        let game = stored.resume(&self.registry)?;
        let ending = transcript.result.filter(|_| game.outcome().is_none()).map(|result| {
            let reason = record.map_or("adjudication".into(), |record| record.reason.to_string());
            json!({"result": result.to_string(), "reason": reason})
        });
        Ok(json!({
            "line": {"game": game.spec().to_string(), "start": game.start(), "moves": game.played()},
            "names": transcript.players,
            "ending": ending,
            "games": games,
        }))
    }

    fn export(&self, played: GameWithPlayers, extension: Option<&str>) -> Result<Value, BadInput> {
        let (name, _, game) = played.stored(&self.registry)?;
        let named =
            extension.map(|extension| Format::of_name(format!("game.{extension}").as_ref()));
        let format = named.or(Format::of_game(name)).unwrap_or(Format::Records);
        Ok(json!({"name": format!("{name}.{}", format.extension()), "text": game.write(format)?}))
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
