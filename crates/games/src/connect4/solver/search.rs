//! The null-window search: does a position score at least a target?
//!
//! Threads all run it from the same root. Each puts off a move that another is working on
//! (ABDADA), and drops a position as soon as another has answered it.

use plyworks_core::Meter;
use plyworks_core::machine::{CacheLine, CacheLines, Cpu};

use super::position::{Position, win_score};
use super::table::{Bounds, Hash, LATE_STONES, Tables};
use crate::connect4::bitboard::{CELLS, WIDTH, count};

/// Threads divide the work only at positions with fewer stones than this.
const SHARED_STONES: usize = LATE_STONES as usize - 1;
/// The nodes between looks at whether another thread has answered a position on the path.
const GLANCE_PERIOD: u64 = 256;

/// Why a search unwinds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unwind {
    /// A limit was reached.
    Stopped,
    /// The table should grow before the search goes on.
    Crowded,
    /// Another thread found this result for the position on the path with this many stones.
    Answered { stones: u8, result: i8 },
}

/// The positions that threads are working on now.
pub(super) struct Claims(CacheLines);

impl Claims {
    pub(super) fn new() -> Self {
        Self(CacheLines::new(1024))
    }

    #[inline]
    fn holder(&self, hash: Hash) -> &CacheLine {
        &self.0[(hash.0 >> 54) as usize]
    }
}

/// One thread's search.
pub(super) struct Search<'a, 'b> {
    tables: Tables<'a>,
    /// `None` when there is just one thread.
    claims: Option<&'a Claims>,
    meter: &'a mut Meter<'b>,
    /// The node count at which the table counts as crowded.
    crowded_at: u64,
    next_glance: u64,
    /// By the number of stones, the shared positions on the path and their targets.
    path: [Option<(Hash, i32)>; SHARED_STONES],
    cpu: Cpu,
}

/// A move that has to be searched.
#[derive(Clone, Copy, Default)]
struct Move {
    cell: u64,
    hash: Hash,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(
        tables: Tables<'a>,
        claims: Option<&'a Claims>,
        meter: &'a mut Meter<'b>,
        room: u64,
        cpu: Cpu,
    ) -> Self {
        let crowded_at = meter.nodes().saturating_add(room);
        Self { tables, claims, meter, crowded_at, next_glance: 0, path: [None; SHARED_STONES], cpu }
    }

    /// A lower bound of at least `target`, or an upper bound below it.
    #[inline(always)]
    pub(super) fn test(
        &mut self,
        position: &Position,
        hash: Hash,
        target: i32,
    ) -> Result<i32, Unwind> {
        self.cpu.run(
            #[inline(always)]
            move || self.node(position, hash, target),
        )
    }

    #[inline(always)]
    fn node(&mut self, position: &Position, hash: Hash, target: i32) -> Result<i32, Unwind> {
        let stones = count(position.filled);
        // Neither side wins with its next stone.
        let quickest =
            Bounds { lower: -win_score(stones + 4).max(0), upper: win_score(stones + 3) };
        if let Some(result) = quickest.decide(target) {
            return Ok(result);
        }
        let mut bounds = self.tables.for_stones(stones).get(hash);
        if let Some(result) = bounds.decide(target) {
            return Ok(result);
        }
        self.meter.tick().map_err(|_| Unwind::Stopped)?;
        let nodes_before = self.meter.nodes();
        if nodes_before >= self.next_glance {
            self.glance()?;
        }

        let shared = self.claims.filter(|_| (stones as usize) < SHARED_STONES);
        if shared.is_some() {
            self.path[stones as usize] = Some((hash, target));
        }
        let result = self.try_moves(position, target, shared);
        if shared.is_some() {
            self.path[stones as usize] = None;
        }
        let result = match result {
            Err(Unwind::Answered { stones: at, result }) if i32::from(at) == stones => {
                return Ok(result.into());
            }
            result => result?,
        };
        bounds.learn(target, result);
        self.tables.put(stones, hash, bounds, self.meter.nodes() - nodes_before);
        Ok(result)
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &Position,
        target: i32,
        claims: Option<&Claims>,
    ) -> Result<i32, Unwind> {
        let mut moves = [Move::default(); 8];
        let mut listed = 0;
        let stones = count(position.filled);
        let table = self.tables.for_stones(stones + 1);
        for cell in cells(position.safe) {
            let hash = Hash::of(position.key_after(cell));
            table.prefetch(hash);
            moves[listed % 8] = Move { cell, hash };
            listed += 1;
        }

        // While the children's entries are fetched, see what needs neither table nor search.
        let drops = position.drops();
        if drops.winning != 0 {
            return Ok(win_score(stones + 3));
        }
        for cell in cells(drops.holding) {
            let score = position.holding_score(cell, &drops);
            if score >= target {
                return Ok(score);
            }
        }
        let slower_win = win_score(stones + 5).max(0);
        if slower_win < target {
            return Ok(slower_win);
        }

        // Each move's rank and place in one number, to be taken highest first; 0 once it is done.
        let mut queue = [0; 8];
        if listed == 1 {
            queue[0] = 8;
        } else {
            let rank = position.ranker(&drops);
            for place in 0..listed.min(WIDTH) {
                queue[place] = (rank(moves[place].cell) + (1 << 16)) << 3 | place as i32;
            }
        }

        // A child whose entry already refutes the opponent saves searching any other.
        let mut best = -CELLS;
        for place in 0..listed.min(WIDTH) {
            let known = table.get(moves[place].hash);
            if -known.upper >= target {
                return Ok(-known.upper);
            }
            let fails = -known.lower < target;
            best = best.max(if fails { -known.lower } else { best });
            queue[place] = if fails { 0 } else { queue[place] };
        }

        let mut first = true;
        loop {
            let next = queue[..listed.min(WIDTH)].iter().copied().fold(0, i32::max);
            if next == 0 {
                return Ok(best);
            }
            let place = (next & 7) as usize;
            let Move { cell, hash } = moves[place];
            let holder = claims.map(|claims| claims.holder(hash));
            if let Some(holder) = holder {
                if !first && next >= 16 && holder.get(0) == hash.0 {
                    queue[place] = 8 | place as i32;
                    continue;
                }
                holder.set(0, hash.0);
            }
            let result = self.test(&position.after(cell, &drops), hash, 1 - target);
            if let Some(holder) = holder {
                holder.set(0, 0);
            }
            best = best.max(-result?);
            if best >= target {
                return Ok(best);
            }
            (queue[place], first) = (0, false);
        }
    }

    #[cold]
    fn glance(&mut self) -> Result<(), Unwind> {
        if self.meter.nodes() >= self.crowded_at {
            return Err(Unwind::Crowded);
        }
        self.next_glance = if self.claims.is_some() {
            self.meter.nodes() + GLANCE_PERIOD
        } else {
            self.crowded_at
        };
        for (stones, step) in self.path.iter().enumerate() {
            if let Some(result) =
                step.and_then(|(hash, target)| self.tables.early.get(hash).decide(target))
            {
                return Err(Unwind::Answered { stones: stones as u8, result: result as i8 });
            }
        }
        Ok(())
    }
}

/// Each cell of a set.
#[inline(always)]
fn cells(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let cell = set & set.wrapping_neg();
        set ^= cell;
        (cell != 0).then_some(cell)
    })
}
