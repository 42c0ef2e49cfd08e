use plyworks_core::*;

/// Take 1, 2 or 3 stones; taking 3 earns another turn; the last stone wins.
#[derive(Clone, Hash)]
pub(crate) struct Stones {
    pub(crate) left: u8,
    pub(crate) turn: Side,
    last: Side,
}

impl Stones {
    pub(crate) fn new(left: u8) -> Self {
        Self { left, turn: Side::First, last: Side::Second }
    }
}

impl Game for Stones {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (1..=self.left.min(3)).for_each(emit);
    }

    fn play(&mut self, take: u8) {
        let turn = if take == 3 { self.turn } else { !self.turn };
        *self = Self { left: self.left - take, turn, last: self.turn };
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::Win(self.last))
    }
}

/// A random game from a seed, with extra turns, passes, moves that lose at once, and positions
/// that are reached at several plies. It ends by the time that `level` reaches `height`.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Maze {
    seed: u64,
    height: u8,
    level: u8,
    room: u8,
    turn: Side,
    key_mask: u64,
}

const PASS: u8 = 9;

impl Maze {
    pub(crate) fn new(seed: u64, height: u8) -> Self {
        Self { seed, height, level: 0, room: 0, turn: Side::First, key_mask: u64::MAX }
    }

    pub(crate) fn with_8_bit_keys(self) -> Self {
        Self { key_mask: 0xff, ..self }
    }

    fn dice(&self, purpose: u8) -> Rng {
        let bytes = [self.level, self.room, self.turn as u8, purpose];
        Rng::stream(self.seed, u32::from_le_bytes(bytes).into())
    }

    pub(crate) fn opinion(&self) -> i32 {
        self.dice(100).below(201) as i32 - 100
    }
}

impl Game for Maze {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, mut emit: impl FnMut(u8)) {
        let mut dice = self.dice(101);
        let first = dice.below(4) as u8;
        match dice.below(6) as u8 {
            0 => emit(PASS),
            count => (first..first + count).for_each(emit),
        }
    }

    fn play(&mut self, mv: u8) {
        let mut dice = self.dice(mv);
        self.level += 1 + u8::from(dice.below(4) == 0);
        if mv != PASS {
            self.room = dice.below(12) as u8;
        }
        if mv == PASS || dice.below(4) > 0 {
            self.turn = !self.turn;
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let mut dice = self.dice(102);
        let over = self.level >= self.height || (self.level > 1 && dice.below(12) == 0);
        over.then(|| {
            [Outcome::Draw, Outcome::Win(Side::First), Outcome::Win(Side::Second)][dice.below(3)]
        })
    }

    fn key(&self) -> u64 {
        self.dice(103).bits() & self.key_mask
    }

    const MOVE_INDICES: usize = 10;

    fn move_index(&self, mv: u8) -> usize {
        mv.into()
    }
}

/// Uses every hook, with nonsense, and checks that `push` and `pop` follow the search.
#[derive(Clone, Default)]
pub(crate) struct Meddler {
    path: Vec<u64>,
}

impl Evaluator<Maze> for Meddler {
    fn evaluate(&mut self, game: &Maze) -> i32 {
        assert_eq!(self.path.last(), Some(&game.key()));
        game.opinion()
    }

    fn noisy_moves(&self, game: &Maze, emit: impl FnMut(u8)) {
        game.legal_moves().into_iter().filter(|&mv| self.is_noisy(game, mv)).for_each(emit);
    }

    fn is_noisy(&self, _: &Maze, mv: u8) -> bool {
        mv == 2
    }

    fn gains(&self, game: &Maze, mv: u8, threshold: i32) -> bool {
        game.after(mv).opinion() >= threshold
    }

    fn structures(&self, game: &Maze, mut emit: impl FnMut(u64)) {
        emit(Rng::new(game.room.into()).bits());
    }

    fn order(&self, game: &Maze) -> impl Fn(u8) -> i32 {
        |mv| game.after(mv).opinion()
    }

    fn in_danger(&self, game: &Maze) -> bool {
        game.room == 3
    }

    fn null_move(&self, game: &Maze) -> Option<Maze> {
        Some(Maze { turn: !game.turn, ..game.clone() })
    }

    fn pruning(&self) -> Pruning {
        let mut pruning = Pruning::NONE;
        (pruning.reduction, pruning.late_moves, pruning.null_move) = (100, 1, 1);
        (pruning.futility, pruning.reverse_futility, pruning.exchange) = (20, 20, 20);
        (pruning.check_extension, pruning.singular, pruning.correction) = (1, 10, 100);
        (pruning.probcut, pruning.mop_up) = (10, 40);
        pruning
    }

    fn priors(&self, _: &Maze) -> impl Fn(u8) -> f32 {
        |mv| f32::from(mv) + 1.0
    }

    fn start(&mut self, root: &Maze, _: u64) {
        self.path = vec![root.key()];
    }

    fn push(&mut self, before: &Maze, _: Option<u8>, after: &Maze) {
        assert_eq!(self.path.last(), Some(&before.key()));
        self.path.push(after.key());
    }

    fn pop(&mut self) {
        self.path.pop();
    }
}

/// A token goes round a ring for ever, unless the side to move resigns.
#[derive(Clone, Hash)]
pub(crate) struct Ring<const REPEATS: bool> {
    pub(crate) place: u8,
    pub(crate) may_resign: bool,
    pub(crate) resigned: bool,
}

impl<const REPEATS: bool> Ring<REPEATS> {
    pub(crate) const ENDLESS: Self = Self { place: 0, may_resign: false, resigned: false };
}

impl<const REPEATS: bool> Game for Ring<REPEATS> {
    type Move = bool;

    fn turn(&self) -> Side {
        [Side::First, Side::Second][usize::from(self.place % 2)]
    }

    fn moves(&self, emit: impl FnMut(bool)) {
        [false, true].into_iter().take(1 + usize::from(self.may_resign)).for_each(emit);
    }

    fn play(&mut self, resign: bool) {
        (self.place, self.resigned) = ((self.place + 1) % 4, resign);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.resigned.then_some(Outcome::Win(self.turn()))
    }

    fn repetition_window(&self) -> usize {
        if REPEATS { usize::MAX } else { 0 }
    }
}

/// Minimax as in a textbook: `side` takes the maximum and its opponent the minimum.
pub(crate) fn textbook(game: &Maze, side: Side, ply: u32, depth: u32) -> Score {
    match game.outcome() {
        Some(Outcome::Draw) => Score::ZERO,
        Some(Outcome::Win(winner)) if winner == side => Score::win_in(ply),
        Some(Outcome::Win(_)) => Score::loss_in(ply),
        None if ply == depth => {
            Score::estimate(if game.turn == side { game.opinion() } else { -game.opinion() })
        }
        None => {
            let value = |mv| textbook(&game.after(mv), side, ply + 1, depth);
            let values = game.legal_moves().into_iter().map(value);
            if game.turn == side { values.max() } else { values.min() }.unwrap()
        }
    }
}

/// The textbook's value of a move.
pub(crate) fn worth(game: &Maze, mv: u8, depth: u32) -> Score {
    textbook(&game.after(mv), game.turn, 1, depth)
}

/// Checks a claimed proof against the true value.
pub(crate) fn assert_sound(proof: Option<Proof>, truth: Score) {
    match proof.map(|proof| (proof.outcome, proof.score())) {
        Some((Forced::Win, score)) => assert!(truth >= score, "{score} is really {truth}"),
        Some((Forced::Loss, score)) => assert!(truth <= score, "{score} is really {truth}"),
        Some((Forced::Draw, _)) => assert_eq!(truth, Score::ZERO),
        None => {}
    }
}
