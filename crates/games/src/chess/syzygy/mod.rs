//! Syzygy tablebases: Ronald de Man's files of the result of every position with few men.
//!
//! `material` names a `table`, `layout` gives a position's index in it, and `values` unpacks what stands
//! there. `probe` makes a result of that, and `player` a move.

mod checksum;
mod cursor;
mod layout;
mod material;
mod player;
mod probe;
mod table;
mod values;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use plyworks_core::{BadInput, Game, Loader, Mapped, Outcome};

use self::material::Material;
pub(super) use self::player::wrapper;
use self::probe::{Name, WIN};
use self::table::{Kind, Table};
use super::Chess;

/// Checksums are tested, the smallest file first, until so many bytes have been read.
const CHECKED_BYTES: usize = checksum::MAX_FILE;
/// Between folders, as in `PATH`.
const SEPARATORS: [char; 2] = [';', if cfg!(windows) { ';' } else { ':' }];

/// Syzygy tablebases, which know the result of each position with few men. It prints as what was found.
#[doc(alias("tablebase", "EGTB"))]
#[derive(Default)]
pub struct Syzygy {
    tables: BTreeMap<Name, Table>,
    most_men: usize,
    faults: Vec<BadInput>,
}

impl Syzygy {
    /// Opens the tables in some folders, which are joined as in `PATH`. It is an error if they have none.
    /// Otherwise a file or folder that cannot be used is left out, and is among the [faults](Self::faults).
    pub fn open(folders: &str, loader: &dyn Loader) -> Result<Self, BadInput> {
        let (mut this, mut found) = (Self::default(), Vec::new());
        for folder in folders.split(SEPARATORS).map(str::trim).filter(|it| !it.is_empty()) {
            for path in this.unless_faulty(loader.list(folder)).into_iter().flatten() {
                let Some(name) = name_of(&path) else { continue };
                let bytes = this.unless_faulty(loader.mapped(&path));
                found.extend(bytes.map(|bytes| ((*bytes).as_ref().len(), name, path, bytes)));
            }
        }
        if found.is_empty() {
            let none = || {
                BadInput::new(format!(
                    "{} holds no Syzygy table, such as KQvK.rtbw",
                    BadInput::quote(folders)
                ))
            };
            return Err(this.faults.into_iter().next().unwrap_or_else(none));
        }
        found.sort_by_key(|&(size, name, ..)| (size, name));
        let mut total = 0_usize;
        for (size, name, path, bytes) in found {
            total = total.saturating_add(size);
            let damaged =
                |cause| BadInput::new(format!("{path} is damaged, and is not used: {cause}"));
            if let Some(table) =
                this.unless_faulty(read(bytes, name, total <= CHECKED_BYTES).map_err(damaged))
            {
                this.tables.insert(name, table);
            }
            this.most_men = this.most_men.max(name.0.men());
        }
        Ok(this)
    }

    fn unless_faulty<T>(&mut self, result: Result<T, BadInput>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }

    /// The files and folders that were left out, each with the cause.
    pub fn faults(&self) -> &[BadInput] {
        &self.faults
    }

    /// How a position ends in best play, under the fifty-move rule, if the tables are sure of it.
    /// The error names a table that it needs, although others have as many men.
    pub fn outcome(&self, game: &Chess) -> Result<Option<Outcome>, BadInput> {
        if !self.covers(game) {
            return Ok(None);
        }
        let wdl = self.wdl(game).map_err(missing)?;
        let spare = match game.halfmove_clock() {
            _ if wdl.abs() < WIN => -1,
            0 => 1,
            _ => game.plies_to_draw() as i32 - self.dtz(game).map_err(missing)?.abs(),
        };
        let winner = if wdl > 0 { game.turn() } else { !game.turn() };
        // A distance may be one ply short.
        Ok((spare != 0).then_some(if spare > 0 { Outcome::Win(winner) } else { Outcome::Draw }))
    }
}

impl fmt::Display for Syzygy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wdl, dtz] =
            Kind::ALL.map(|kind| self.tables.keys().filter(|name| name.1 == kind).count());
        write!(f, "{wdl} WDL and {dtz} DTZ tables of up to {} men", self.most_men)
    }
}

fn missing(name: Name) -> BadInput {
    BadInput::new(format!("the Syzygy table {name} is missing or damaged"))
}

fn name_of(path: &str) -> Option<Name> {
    let (men, extension) = Path::new(path).file_name()?.to_str()?.split_once('.')?;
    let kind = Kind::ALL.into_iter().find(|kind| kind.extension() == extension)?;
    Some(Name(Material::named(men)?, kind))
}

fn read(bytes: Mapped, Name(material, kind): Name, tests_sum: bool) -> Result<Table, &'static str> {
    let file = (*bytes).as_ref();
    if file.len() % 64 != checksum::BYTES {
        Err("it is cut short, or is no table")
    } else if !file.starts_with(&kind.magic()) {
        Err("it does not begin as such a table does")
    } else if tests_sum && !checksum::is_right(file) {
        Err("its checksum is wrong")
    } else {
        Table::read(bytes, material, kind).ok_or("its header does not fit its name or its size")
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::Rng;

    use super::*;

    /// Large files are not summed, so any damage must be safe to read.
    #[test]
    #[ignore = "needs PLYWORKS_TEST_DATA"]
    fn damage_that_no_checksum_catches_causes_no_panic() {
        let folder = Path::new(&std::env::var("PLYWORKS_TEST_DATA").unwrap()).join("chess/syzygy");
        let (mut rng, mut answers) = (Rng::new(1), [0; 2]);
        let starts = [
            ("KPvK", "8/8/8/3k4/8/8/1P6/1K6 w - - 0 1"),
            ("KRvK", "8/8/8/3k4/8/8/1R6/1K6 w - - 0 1"),
            ("KRvKP", "8/5p2/8/3k4/8/8/1R6/1K6 w - - 0 1"),
        ];
        for round in 0..3000 {
            let ((men, fen), mut tables) = (starts[round % 3], Syzygy::default());
            for kind in Kind::ALL {
                let name = Name(Material::named(men).unwrap(), kind);
                let mut bytes = std::fs::read(folder.join(name.to_string())).unwrap();
                let reach = bytes.len().min(16 << rng.below(12));
                (0..rng.below(4)).for_each(|_| bytes[rng.below(reach)] = rng.bits() as u8);
                tables.tables.extend(read(Box::new(bytes), name, false).map(|table| (name, table)));
            }
            let mut game: Chess = fen.parse().unwrap();
            for _ in 0..10 {
                answers[usize::from(tables.dtz(&game).is_ok())] += 1;
                game.random_move(&mut rng).into_iter().for_each(|mv| game.play(mv));
            }
        }
        assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
    }
}
