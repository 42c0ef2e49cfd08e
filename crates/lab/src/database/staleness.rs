//! Noticing that a game's keys have changed since it was indexed, as when its diagram is redrawn.

use plyworks::Registry;
use rusqlite::Connection;

use super::writer::Rules;
use super::{Trouble, block, index, rows};

/// Tests pin these games' keys.
const PINNED: [&str; 4] = ["blokus", "chess", "connect4", "inverse"];
/// So many of a kind's oldest games are looked up, and as many of its newest.
const SAMPLE: usize = 8;

/// The ids of the kinds whose games' positions are no longer found in the index.
pub(super) fn stale_kinds(
    connection: &Connection,
    registry: &Registry,
) -> Result<Vec<i64>, Trouble> {
    let mut kinds = connection.prepare("SELECT id, name FROM kinds")?;
    let mut stale = Vec::new();
    for kind in kinds.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))? {
        let (kind, name) = kind?;
        let may_change =
            !PINNED.contains(&&*name) && registry.games().any(|game| game.name == name);
        if may_change && !is_found(connection, kind, &mut Rules::new(registry))? {
            stale.push(kind);
        }
    }
    Ok(stale)
}

fn is_found(connection: &Connection, kind: i64, rules: &mut Rules) -> Result<bool, Trouble> {
    for order in ["ASC", "DESC"] {
        let condition = "kind = ? AND id <= (SELECT last_indexed FROM progress)";
        let query =
            format!("{} WHERE {condition} ORDER BY id {order} LIMIT {SAMPLE}", rows::SELECT);
        for game in connection.prepare(&query)?.query_and_then([kind], rows::played)? {
            let game = game?;
            // A game that today's rules do not allow says nothing of the keys.
            let Ok(visits) = rules.visits(&game) else { continue };
            for visit in visits.each(&game) {
                let key = [&block::kind_prefix(kind), visit.position].concat();
                if index::look_up(connection, &key)?.iter().all(|tally| tally.mv != visit.mv) {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}
