//! A game that is written in Python. `plyworks/_rules.py` checks what its methods give.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use plyworks::{BadInput, Evaluator, Game, Kit, Notation, Options, Outcome, Registry};
use plyworks::{Setting, Side};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::call::back;

/// A position, whose moves are their places in Python's list of them.
#[derive(Clone)]
pub(crate) struct Scripted(Arc<Known>);

/// What Python has said of a position. It is asked once, and only when need be.
struct Known {
    node: Py<PyAny>,
    turn: Side,
    outcome: Option<Outcome>,
    move_count: OnceLock<u32>,
    names: OnceLock<Vec<String>>,
    identity: OnceLock<Vec<u8>>,
}

impl Scripted {
    fn new(node: Bound<PyAny>) -> PyResult<Self> {
        let (turn, outcome): (usize, Option<usize>) =
            node.getattr(intern!(node.py(), "status"))?.extract()?;
        let side = |index| if index == 0 { Side::First } else { Side::Second };
        Ok(Self(Arc::new(Known {
            node: node.unbind(),
            turn: side(turn),
            outcome: outcome
                .map(|index| if index < 2 { Outcome::Win(side(index)) } else { Outcome::Draw }),
            move_count: OnceLock::new(),
            names: OnceLock::new(),
            identity: OnceLock::new(),
        })))
    }

    /// A registry whose one game opens at `node`.
    pub(crate) fn registry(node: Bound<PyAny>) -> PyResult<Registry> {
        let (has_evaluator, mut kit) = (node.getattr("has_evaluator")?.is_truthy()?, Kit::new());
        kit.opening = Some(Self::new(node)?);
        Ok(match has_evaluator {
            true => Registry::default().with(kit.evaluator(ScriptedEvaluator)),
            // A move's place says nothing of it in another position, and measuring the game would be slow.
            false => Registry::default().with(kit.strong("mcts:c=0.6")),
        })
    }

    fn ask<T: for<'py> FromPyObjectOwned<'py>>(&self, method: &str) -> T {
        back(|py| self.0.node.bind(py).call_method0(method)?.extract().map_err(Into::into))
    }

    /// Not `get_or_init`, which would wait for a thread that waits for the GIL.
    fn once<T>(cell: &OnceLock<T>, find: impl FnOnce() -> T) -> &T {
        cell.get().unwrap_or_else(|| {
            let value = find();
            cell.get_or_init(|| value)
        })
    }
}

impl Hash for Scripted {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Self::once(&self.0.identity, || self.ask::<PyBackedBytes>("identity").to_vec()).hash(state);
    }
}

impl Game for Scripted {
    type Move = u32;

    fn turn(&self) -> Side {
        self.0.turn
    }

    fn moves(&self, emit: impl FnMut(u32)) {
        (0..*Self::once(&self.0.move_count, || self.ask("count"))).for_each(emit);
    }

    fn play(&mut self, mv: u32) {
        *self =
            back(|py| Self::new(self.0.node.bind(py).call_method1(intern!(py, "after"), (mv,))?));
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome
    }
}

impl Notation for Scripted {
    const NAME: &'static str = "python";
    const SETTINGS: &'static [Setting] = &[Setting::new("rules", "", "the class, for the record")];

    fn start(_: &Options) -> Result<Self, BadInput> {
        Err(BadInput::new("a game in Python starts from an object"))
    }

    fn write_move(&self, mv: u32) -> String {
        let names: &Vec<String> = Self::once(&self.0.names, || self.ask("names"));
        names.get(mv as usize).cloned().unwrap_or_default()
    }

    fn diagram(&self) -> String {
        self.ask("diagram")
    }
}

#[derive(Clone)]
struct ScriptedEvaluator;

impl Evaluator<Scripted> for ScriptedEvaluator {
    fn evaluate(&mut self, game: &Scripted) -> i32 {
        game.ask("evaluate")
    }
}
