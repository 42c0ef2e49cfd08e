use plyworks_core::Cpu;
use plyworks_core::*;
use proptest::{prop_assert, prop_assert_eq, proptest};

const FACTS: usize = 150;
const MOVE_FACTS: usize = 40;
const SORTS: usize = 7;

/// Each move flips a few facts at random, and every third earns another turn.
#[derive(Clone, Hash)]
struct Lamps<const N: usize> {
    lit: [[bool; N]; 2],
    turn: Side,
}

impl<const N: usize> Game for Lamps<N> {
    type Move = usize;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, emit: impl FnMut(usize)) {
        (0..MOVE_FACTS).for_each(emit);
    }

    fn play(&mut self, mv: usize) {
        let mut rng = Rng::stream(self.key(), mv as u64);
        (0..5).for_each(|_| self.lit[rng.below(2)][rng.below(N)] ^= true);
        self.turn = if mv.is_multiple_of(3) { self.turn } else { !self.turn };
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    const FACTS: usize = N;
    const EARLIER_FACTS: &[usize] = &[100];

    fn facts(&self, side: Side, facts: &mut Facts) {
        self.lit[side.index()].iter().for_each(|&lit| facts.add(lit));
    }

    const MOVE_FACTS: usize = MOVE_FACTS;

    fn move_facts(&self, mv: usize, emit: impl FnMut(usize)) {
        [mv, mv / 2].into_iter().for_each(emit);
    }

    const PLANES: usize = if N == FACTS { 8 } else { 0 };

    /// Noise, which reaches every edge and leaves some cells in no plane.
    fn planes(&self, planes: &mut [Plane]) {
        let mut rng = Rng::new(self.key());
        planes.as_flattened_mut().fill_with(|| (rng.bits() & rng.bits() & rng.bits()) as u16);
    }

    const MOVE_SORTS: usize = if N == FACTS { SORTS } else { 0 };

    fn move_cells(&self, mv: usize, mut emit: impl FnMut(u8, bool)) -> usize {
        cells_of(mv).into_iter().for_each(|(cell, role)| emit(cell as u8, role));
        mv % SORTS
    }
}

fn cells_of(mv: usize) -> [(usize, bool); 3] {
    [(mv, false), (255 - 5 * mv, false), (6 * mv, true)]
}

impl<const N: usize> Notation for Lamps<N> {
    const NAME: &'static str = "lamps";

    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { lit: [[false; N]; 2], turn: Side::First })
    }

    fn write_move(&self, mv: usize) -> String {
        mv.to_string()
    }

    fn diagram(&self) -> String {
        String::new()
    }
}

type Usual = Lamps<FACTS>;
const DARK: Usual = Lamps { lit: [[false; FACTS]; 2], turn: Side::First };

struct Floats(FloatNetwork);

impl Floats {
    fn random(hidden: usize, corrects: bool, spread: f32, rng: &mut Rng) -> Self {
        Self::of(Shape { hidden, corrects, ..Shape::new(FACTS, MOVE_FACTS) }, spread, rng)
    }

    /// With a second layer, and buckets among which a wander goes to and fro.
    fn deep(hidden: usize, second: usize, rng: &mut Rng) -> Self {
        let mut shape = Shape { hidden, second, ..Shape::new(FACTS, MOVE_FACTS) };
        shape.bucket_starts[..2].copy_from_slice(&[60, 120]);
        Self::of(shape, 0.2, rng)
    }

    fn of(shape: Shape, spread: f32, rng: &mut Rng) -> Self {
        let mut floats = FloatNetwork::zero(shape);
        for layer in floats.layers() {
            layer.fill_with(|| spread * (2.0 * rng.fraction() as f32 - 1.0));
        }
        Self(floats)
    }

    fn file(&self, game: &str) -> Vec<u8> {
        NetworkFile::new(self.0.quantise()).to_bytes(game)
    }

    fn network(&self) -> Network {
        Network::read::<Usual>(&self.file("lamps")).unwrap()
    }

    /// The convolution's channels in each cell.
    fn vectors(&self, game: &Usual) -> Vec<[f32; 32]> {
        if self.0.kernels.is_empty() {
            return Vec::new();
        }
        let (mut planes, mut vectors) = ([Plane::default(); 8], vec![[0.0; 32]; 256]);
        game.planes(&mut planes);
        let kind = |row: i32, column: i32| -> usize {
            let is_inside = (0..16).contains(&row) && (0..16).contains(&column);
            let has = |plane: &usize| is_inside && planes[*plane][row as usize] >> column & 1 == 1;
            (0..self.0.shape.planes).filter(has).map(|plane| 1 << plane).sum()
        };
        let cells = (0..256).map(|cell| (cell / 16, cell % 16));
        for (row, column) in cells.filter(|&(row, column)| kind(row, column) > 0) {
            let steps = (-2..=2).flat_map(|down| (-2..=2).map(move |across| (down, across)));
            let rows = Vec::from_iter(steps.filter_map(|(down, across)| {
                let class = kind(row, column) % 16;
                let table = match down * down + across * across {
                    0 => 0,
                    1 => 1 + class,
                    2 => 17 + class,
                    4 => 33 + class,
                    _ => return None,
                };
                Some((table << self.0.shape.planes) + kind(row + down, column + across))
            }));
            for (channel, value) in vectors[(16 * row + column) as usize].iter_mut().enumerate() {
                let weights = rows.iter().map(|row| self.0.kernels[32 * row + channel]);
                *value = weights.sum::<f32>().clamp(0.0, 1.0);
            }
        }
        vectors
    }

    /// A weighted total of the squares, straight from the definition.
    fn total(&self, game: &Usual, weights: &[f32]) -> f32 {
        let FloatNetwork { shape: Shape { hidden, .. }, rows, biases, projection, .. } = &self.0;
        let vectors = self.vectors(game);
        let pool = |channel: usize| vectors.iter().map(|it| it[channel] * 255.0 / 4096.0).sum();
        let pooled: [f32; 32] = std::array::from_fn(pool);
        let square = |side: Side, unit: usize| {
            let of = |side: Side, half: usize| {
                let lit = (0..FACTS).filter(|&fact| game.lit[side.index()][fact]);
                lit.map(|fact| rows[(2 * fact + half) * hidden + unit]).sum::<f32>()
            };
            let place = usize::from(side != game.turn) * hidden + unit;
            let rows = projection.chunks(2 * hidden).zip(&pooled);
            let seen: f32 = rows.map(|(row, amount)| row[place] * amount).sum();
            (biases[unit] + of(side, 0) + of(!side, 1) + seen).clamp(0.0, 1.0).powi(2)
        };
        let both = |unit| {
            weights[unit] * square(game.turn, unit)
                + weights[hidden + unit] * square(!game.turn, unit)
        };
        (0..*hidden).map(both).sum()
    }

    fn log_odds(&self, game: &Usual) -> f32 {
        let FloatNetwork { shape, outputs, output_biases, mixes, .. } = &self.0;
        let lit = game.lit.iter().flatten().filter(|&&lit| lit).count() as u16;
        let first =
            shape.bucket_starts.iter().filter(|&&start| lit >= start).count() * (1 + shape.second);
        let head =
            |at: usize| output_biases[at] + self.total(game, &outputs[at * 2 * shape.hidden..]);
        head(first)
            + (first + 1..).take(shape.second).map(|at| mixes[at] * head(at).max(0.0)).sum::<f32>()
    }
}

/// Steps up and down a tree as a search does, and visits some of the positions.
fn wander(
    evaluator: &mut Learned<Blind>,
    rng: &mut Rng,
    mut visit: impl FnMut(&mut Learned<Blind>, &Usual),
) {
    let mut path = vec![DARK];
    evaluator.start(&DARK, 0);
    for _ in 0..300 {
        if path.len() > 1 && rng.below(3) == 0 {
            path.pop();
            Evaluator::<Usual>::pop(evaluator);
        } else {
            let (before, mv) = (path.last().unwrap(), rng.below(MOVE_FACTS));
            evaluator.push(before, Some(mv), &before.after(mv));
            path.push(before.after(mv));
        }
        if rng.below(3) > 0 {
            visit(evaluator, path.last().unwrap());
        }
    }
}

proptest! {
    #![proptest_config(crate::cases(16))]

    #[test]
    fn the_integers_follow_the_floats(seed: u64, sixteens in 1..5_usize, second in 0..4_usize) {
        let mut rng = Rng::new(seed);
        let floats = Floats::deep(16 * sixteens, second, &mut rng);
        let FloatNetwork { policy, policy_biases, .. } = &floats.0;
        let mut largest = 0;
        wander(&mut Learned::new::<Usual>(Blind, floats.network()), &mut rng, |evaluator, game| {
            let (value, expected) = (evaluator.evaluate(game), 300.0 * floats.log_odds(game));
            assert!((value as f32 - expected).abs() < 6.0, "{value} is not {expected}");
            largest = largest.max(value.abs());
            let logit = |fact: usize| policy_biases[fact] + floats.total(game, &policy[fact * 32 * sixteens..]);
            let expected = logit(7) + logit(3);
            assert!((evaluator.priors(game)(7).ln() - expected).abs() < 0.1);
            assert!((evaluator.order(game)(7) as f32 / 8192.0 - expected).abs() < 0.1);
        });
        prop_assert!(largest > 50);
    }

    #[test]
    fn a_convolution_follows_its_definition_and_is_read_back(seed: u64, sixteens in 1..4_usize, planes in 1..=8_usize) {
        let mut rng = Rng::new(seed);
        let floats = Floats::of(Shape { hidden: 16 * sixteens, planes, ..Shape::new(FACTS, 0) }, 0.15, &mut rng);
        let network = floats.network();
        let mut again = Learned::new::<Usual>(Blind, Floats(network.file().weights.to_floats()).network()).on(Cpu::PORTABLE);
        let (mut evaluator, mut game) = (Learned::new::<Usual>(Blind, network), DARK);
        for mv in 0..8 {
            let (value, expected) = (evaluator.evaluate(&game), 300.0 * floats.log_odds(&game));
            prop_assert!((value as f32 - expected).abs() < 6.0, "{value} is not {expected}");
            prop_assert!((again.evaluate(&game) - value).abs() <= 1);
            game.play(mv);
        }
    }

    #[test]
    fn a_convolution_that_gains_planes_sees_its_cells_as_it_did(seed: u64, planes in 1..8_usize) {
        let [old, mut grown] = [planes, 8].map(|planes| Floats::of(Shape { planes, ..Shape::new(FACTS, 0) }, 0.15, &mut Rng::new(seed)));
        grown.0.inherit(&old.0);
        for (was, is) in old.vectors(&DARK).into_iter().zip(grown.vectors(&DARK)) {
            prop_assert!(was == is || was == [0.0; 32]);
        }
    }

    #[test]
    fn a_policy_of_cells_follows_its_definition(seed: u64) {
        let floats = Floats::of(Shape { planes: 8, ..Shape::new(FACTS, SORTS) }, 0.15, &mut Rng::new(seed));
        let FloatNetwork { policy, policy_biases, roles, .. } = &floats.0;
        let (evaluator, mut game) = (Learned::new::<Usual>(Blind, floats.network()), DARK);
        for mv in (0..MOVE_FACTS).step_by(5) {
            let (vectors, sort) = (floats.vectors(&game), mv % SORTS);
            let of_cell = |(cell, role): (usize, bool)| -> f32 {
                vectors[cell].iter().zip(&roles[32 * usize::from(role)..]).map(|(value, weight)| value * weight).sum()
            };
            let expected = policy_biases[sort] + floats.total(&game, &policy[32 * sort..]) + cells_of(mv).map(of_cell).iter().sum::<f32>();
            let logit = evaluator.priors(&game)(mv).ln();
            prop_assert!((logit - expected).abs() < 0.04, "{logit} is not {expected}");
            game.play(mv);
        }
    }

    #[test]
    fn updating_gives_what_portable_code_gives_afresh_even_in_overflow(seed: u64, sixteens in 1..65_usize, wild: bool) {
        let mut rng = Rng::new(seed);
        let network = Floats::random(16 * sixteens, false, if wild { 40.0 } else { 0.3 }, &mut rng).network();
        let fresh = Learned::new::<Usual>(Blind, network.clone()).on(Cpu::PORTABLE);
        wander(&mut Learned::new::<Usual>(Blind, network), &mut rng, |evaluator, game| {
            assert_eq!(evaluator.order(game)(9), fresh.order(game)(9));
            assert_eq!(evaluator.evaluate(game), fresh.clone().evaluate(game));
        });
    }

    #[test]
    fn a_network_that_is_read_back_and_grown_judges_as_it_did(seed: u64) {
        let mut rng = Rng::new(seed);
        let old = Floats::of(Shape { second: 2, ..Shape::new(FACTS, MOVE_FACTS) }, 0.2, &mut rng).network();
        let mut grown = Floats::deep(48, 3, &mut rng);
        grown.0.inherit(&old.file().weights.to_floats());
        let mut old = Learned::new::<Usual>(Blind, old);
        wander(&mut Learned::new::<Usual>(Blind, grown.network()), &mut rng, |grown, game| {
            assert!((grown.evaluate(game) - old.evaluate(game)).abs() <= 1);
            assert_eq!(grown.order(game)(7), old.order(game)(7));
        });
    }

    #[test]
    fn facts_are_numbered_in_the_order_of_adding(calls: Vec<(u64, u8, bool)>) {
        let (mut words, mut expected) = ([u64::MAX; 40], Vec::new());
        let mut facts = Facts::new(&mut words);
        for (bits, count, is_count) in calls {
            let (number, count) = (bits as usize % 200, usize::from(count) % if is_count { 150 } else { 65 });
            if is_count { facts.add_count(number, count) } else { facts.add_bits(bits, count) }
            expected.extend((0..count).map(|place| if is_count { number > place } else { bits >> place & 1 == 1 }));
        }
        prop_assert_eq!(facts.count(), expected.len());
        expected.resize(64 * 40, false);
        prop_assert!((0..64 * 40).all(|fact| expected[fact] == (words[fact / 64] >> (fact % 64) & 1 == 1)));
    }
}

#[test]
fn a_network_corrects_or_replaces_the_evaluator_and_is_a_term() {
    let [alone, on_top] = [false, true].map(|corrects| {
        let network = Floats::random(16, corrects, 0.3, &mut Rng::new(1)).network();
        let mut evaluator = Learned::new(|_: &Usual| 1000, network);
        let (value, terms) = (evaluator.evaluate(&DARK), Term::list(&mut evaluator, &DARK));
        assert_eq!((terms[0].name, terms[0].value), ("network", value));
        value
    });
    assert_eq!(on_top - alone, 1000);
}

#[test]
fn a_network_may_know_more_sorts_of_move_than_facts() {
    let floats = Floats::of(Shape { planes: 2, ..Shape::new(3, 20) }, 0.1, &mut Rng::new(2));
    assert_eq!(NetworkFile::read(&floats.file("few"), "few").unwrap().weights, floats.0.quantise());
}

#[test]
fn a_network_ignores_the_facts_that_were_added_after_it() {
    let (mut shape, mut rng) = (Shape::new(100, MOVE_FACTS), Rng::new(4));
    let file = Floats::of(shape, 0.3, &mut rng).file("lamps");
    let mut then = Learned::new::<Lamps<100>>(Blind, Network::read::<Lamps<100>>(&file).unwrap());
    let mut now = Learned::new::<Lamps<140>>(Blind, Network::read::<Lamps<140>>(&file).unwrap());
    for _ in 0..20 {
        let lit = [0; 2].map(|_| [0; 140].map(|_| rng.below(3) == 0));
        let earlier =
            Lamps::<100> { lit: lit.map(|lit| *lit.first_chunk().unwrap()), turn: Side::First };
        assert_eq!(now.evaluate(&Lamps { lit, turn: Side::First }), then.evaluate(&earlier));
    }
    shape.bucket_starts[0] = 60;
    let bucketed = Floats::of(shape, 0.3, &mut rng).file("lamps");
    assert!(Network::read::<Lamps<140>>(&bucketed).unwrap_err().to_string().contains("100 facts"));
}

#[test]
fn a_file_that_is_damaged_or_for_another_game_is_refused() {
    let floats = Floats::random(16, false, 0.3, &mut Rng::new(2));
    let (file, complaint) =
        (floats.file("lamps"), |file: &[u8]| Network::read::<Usual>(file).unwrap_err().to_string());
    for place in (0..100).chain((100..file.len()).step_by(97)).chain([file.len() - 1]) {
        let mut damaged = file.clone();
        damaged[place] ^= 0x10;
        for complaint in [complaint(&damaged), complaint(&file[..place])] {
            assert!(place < 25 || complaint.contains("damaged"), "{complaint}");
        }
    }
    assert!(complaint(&floats.file("chess")).contains("for `chess`, not for lamps"));
    assert!(complaint(b"plyworks-network 3 lamps\n").contains("version `3`"));
    assert!(Network::read::<Lamps<64>>(&file).unwrap_err().to_string().contains("150 facts"));
    let other = Floats::of(Shape { planes: 2, ..Shape::new(64, 0) }, 0.1, &mut Rng::new(2));
    let refusal = Network::read::<Lamps<64>>(&other.file("lamps")).unwrap_err();
    assert!(refusal.to_string().contains("2 planes, where lamps has 0"));
}
