//! A script's position, with all that it has said. Each call of a script is slow, so none is made twice.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use plyworks::{AnyGame, Rewards, Rng, Seat, Turn, TwoSides};

use crate::rules::Seated;
use crate::{Script, Traits};

/// The most positions that searches keep. A script's positions may take kilobytes each.
const MAX_KEPT: usize = 1 << 14;
const NO_MOVES: &str =
    "moves() is empty in a game that has no outcome; end the game, or offer a pass";

/// What holds for all the positions of a game.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) traits: Traits,
    /// The moves after which it is still to be made sure that the position before is unchanged.
    audits: AtomicUsize,
    searches: AtomicUsize,
    /// The positions that the searches under way have reached, by their paths. Every simulation walks down from the root.
    kept: Mutex<HashMap<u64, Arc<Node>, BuildHasherDefault<Unchanged>>>,
}

/// The hasher of keys that are hashes already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is a u64")
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// While one of these lives, positions are kept.
pub(crate) struct Keeping<'a>(&'a Table);

impl Table {
    pub(crate) fn new(traits: Traits, audits: usize) -> Self {
        Self { traits, audits: audits.into(), ..Self::default() }
    }

    pub(crate) fn seats(&self) -> usize {
        self.traits.teams.as_ref().map_or(2, Vec::len)
    }

    pub(crate) fn keep(&self) -> Keeping<'_> {
        self.searches.fetch_add(1, Relaxed);
        Keeping(self)
    }

    /// Dropping a position may run the script's code, so the lock is not held for that.
    fn forget(&self) {
        let kept = std::mem::take(&mut *lock(&self.kept));
        drop(kept);
    }
}

impl Drop for Keeping<'_> {
    fn drop(&mut self) {
        if self.0.searches.fetch_sub(1, Relaxed) == 1 {
            self.0.forget();
        }
    }
}

/// A position of a game that is written in another language. A move is its [id](Script::id).
#[derive(Clone)]
pub struct Scripted {
    node: Arc<Node>,
    pub(crate) table: Arc<Table>,
}

struct Node {
    script: Box<dyn Script>,
    /// A hash of the moves that have led here, unless something else has.
    path: Option<u64>,
    known: Known,
}

#[derive(Default)]
struct Known {
    rewards: OnceLock<Option<Rewards>>,
    turn: OnceLock<Turn>,
    ids: OnceLock<Vec<u64>>,
    /// The last move that was drawn, with its place. A rollout needs no other's id.
    drawn: Mutex<Option<(u64, usize)>>,
    names: OnceLock<Vec<String>>,
    weights: OnceLock<Option<Vec<f32>>>,
    identity: OnceLock<u128>,
    evaluation: OnceLock<i32>,
    seen: Mutex<Vec<(Seat, u64, bool)>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Not `get_or_init`, which could wait for a thread that waits for Python's GIL.
fn once<T>(cell: &OnceLock<T>, find: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = find();
        cell.get_or_init(|| value)
    })
}

impl Node {
    fn new(script: Box<dyn Script>, path: Option<u64>) -> Arc<Self> {
        Arc::new(Self { script, path, known: Known::default() })
    }
}

impl Scripted {
    pub(crate) fn opening(script: Box<dyn Script>, table: Arc<Table>) -> Self {
        Self { node: Node::new(script, Some(0)), table }
    }

    /// The present position of a game, if that is a script's.
    pub fn of(game: &dyn AnyGame) -> Option<&Self> {
        let typed = game.typed();
        (typed.downcast_ref::<TwoSides<Self>>().map(|it| &it.0))
            .or_else(|| typed.downcast_ref::<Seated<false>>().map(|it| &it.0))
            .or_else(|| typed.downcast_ref::<Seated<true>>().map(|it| &it.0))
    }

    /// The position as its language holds it.
    pub fn script(&self) -> &dyn Script {
        &*self.node.script
    }

    /// Its [hash](Script::identity).
    pub fn identity(&self) -> u128 {
        *once(&self.node.known.identity, || self.script().identity())
    }

    /// The moves as text, in their order.
    pub fn names(&self) -> &[String] {
        once::<Vec<_>>(&self.node.known.names, || {
            let name = |place| self.script().name(place).split_whitespace().collect::<String>();
            let names = Vec::from_iter((0..self.count()).map(name));
            let mut sorted = Vec::from_iter(&names);
            sorted.sort();
            if sorted.windows(2).any(|two| two[0] == two[1]) || names.iter().any(String::is_empty) {
                self.script()
                    .refuse(&format!("each move needs a text of its own, but these are {names:?}"));
            }
            names
        })
    }

    /// The position after the move in a place.
    #[must_use]
    pub fn after_place(&self, place: usize) -> Self {
        self.child(self.ids()[place])
    }

    pub(crate) fn end(&self) -> Option<Rewards> {
        *once(&self.node.known.rewards, || self.script().rewards())
    }

    pub(crate) fn mover(&self) -> Turn {
        *once(&self.node.known.turn, || self.script().turn())
    }

    pub(crate) fn evaluation(&self) -> i32 {
        *once(&self.node.known.evaluation, || self.script().evaluate())
    }

    pub(crate) fn count(&self) -> usize {
        match self.end().is_none().then(|| self.script().count()) {
            Some(0) => self.script().refuse(NO_MOVES),
            count => count.unwrap_or(0),
        }
    }

    pub(crate) fn ids(&self) -> &[u64] {
        once::<Vec<_>>(&self.node.known.ids, || {
            (0..self.count()).map(|at| self.script().id(at)).collect()
        })
    }

    pub(crate) fn find(&self, mv: u64) -> Option<usize> {
        let drawn = *lock(&self.node.known.drawn);
        let drawn = drawn.filter(|drawn| drawn.0 == mv).map(|drawn| drawn.1);
        drawn.or_else(|| self.ids().iter().position(|&id| id == mv))
    }

    pub(crate) fn place(&self, mv: u64) -> usize {
        self.find(mv).unwrap_or_else(|| {
            self.script().refuse(
                "positions that should be alike have other moves; `check` finds such mistakes",
            )
        })
    }

    pub(crate) fn weights(&self) -> Option<&[f32]> {
        once(&self.node.known.weights, || self.script().weights()).as_deref()
    }

    /// A move at random: by its weight, if it is chance's.
    pub(crate) fn draw(&self, is_chance: bool, rng: &mut Rng) -> Option<u64> {
        let count = Some(self.count()).filter(|&count| count > 0)?;
        let place = match is_chance.then(|| self.weights()).flatten() {
            Some(weights) => rng.weighted(weights.iter().copied()),
            None => rng.below(count),
        };
        let mv = self.script().id(place);
        *lock(&self.node.known.drawn) = Some((mv, place));
        Some(mv)
    }

    pub(crate) fn is_seen(&self, seat: Seat, mv: u64) -> bool {
        let seen = &self.node.known.seen;
        let known = lock(seen).iter().find(|it| (it.0, it.1) == (seat, mv)).map(|it| it.2);
        known.unwrap_or_else(|| {
            let is_seen = self.script().sees(seat, self.place(mv));
            lock(seen).push((seat, mv, is_seen));
            is_seen
        })
    }

    /// Makes another position from this one. A shallow copy in the rules would change one that a search still holds.
    pub(crate) fn derive(
        &self,
        method: &str,
        make: impl FnOnce(&dyn Script) -> Box<dyn Script>,
    ) -> Box<dyn Script> {
        let audit = self.table.audits.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        let script = self.script();
        let (before, next) = (audit.ok().map(|_| script.identity()), make(script));
        if before.is_some_and(|identity| identity != script.identity()) {
            script.refuse(&format!(
                "{method}() also changes the position before it; is a copy too shallow, so that they share some state? If it only fills a cache, write a `key` that leaves the cache out"
            ));
        }
        next
    }

    fn script_after(&self, place: usize) -> Box<dyn Script> {
        self.derive("play", |script| script.after(place))
    }

    pub(crate) fn child(&self, mv: u64) -> Self {
        let (path, table) = (self.node.path.map(|path| Rng::stream(path, mv).bits()), &self.table);
        let key = path.filter(|_| table.searches.load(Relaxed) > 0);
        let kept = key.and_then(|key| lock(&table.kept).get(&key).cloned());
        let node = kept.unwrap_or_else(|| {
            let node = Node::new(self.script_after(self.place(mv)), path);
            if let Some(key) = key {
                if lock(&table.kept).len() >= MAX_KEPT {
                    table.forget();
                }
                let _replaced = lock(&table.kept).insert(key, node.clone());
            }
            node
        });
        Self { node, table: table.clone() }
    }

    /// Plays a move as a rollout does, which copies only its first position.
    pub(crate) fn advance(&mut self, mv: u64) {
        let place = self.place(mv);
        match Arc::get_mut(&mut self.node) {
            Some(node) => {
                node.script.play(place);
                (node.path, node.known) = (None, Known::default());
            }
            None => self.replace(self.script_after(place)),
        }
    }

    /// The end of a random game without chance, unless `stop` says so first. Nothing is kept of its positions.
    pub(crate) fn play_out(
        &self,
        rng: &mut Rng,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<Rewards> {
        if let end @ Some(_) = self.end() {
            return end;
        }
        let mut script = self.script_after(rng.below(self.count()));
        loop {
            match script.rewards() {
                None if stop() => return None,
                None if !script.play_at_random(rng) => script.refuse(NO_MOVES),
                None => {}
                end => return end,
            }
        }
    }

    pub(crate) fn replace(&mut self, script: Box<dyn Script>) {
        self.node = Node::new(script, None);
    }
}

impl Hash for Scripted {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
