//! The player `level`: a game's best generic search, held back by one of ten handicaps.

use crate::{BadInput, Handicap, Handicapped, Options, PlayerKind, Position, Setting, Spec, units};

const NAME: &str = "level";
const DEFAULT: f32 = 5.0;
/// Below this level a search does not follow exchanges, and so takes bait as a beginner does. It
/// also has less feeling for natural moves.
const SEES_EXCHANGES: f32 = 2.0;

const SETTINGS: [Setting; 4] = [
    Setting::new(NAME, "5", "from 1 to 10, fractions too; `level:3` is short for it").bare(),
    Setting::new("choices", "the level's", "how many of the best moves it chooses among"),
    Setting::new("temperature", "the level's", "how readily it plays a worse one; 0 for never"),
    Setting::new(
        "intuition",
        "the game's",
        "how much it favours the moves that look natural; 0 for not at all",
    ),
];
/// The options of the search that still make sense under a handicap.
const INHERITED: [&str; 4] = ["memory", "weights", "net", "book"];

pub(crate) fn kind<G: Position + 'static>(
    search: PlayerKind<G>,
    levels: [Handicap; 10],
    intuition: f32,
) -> PlayerKind<G> {
    let settings = settings(&search.settings);
    let careless = search.clone().preset(NAME, "", Spec::new(NAME).with("quiescence", "off"));
    let about = "a graded opponent, from a beginner (1) to an expert (10)";
    PlayerKind::new(NAME, about, &settings, move |options| {
        let (level, handicap) = read(options, &levels)?;
        let search = if level < SEES_EXCHANGES { &careless } else { &search };
        let usual = intuition * (level / SEES_EXCHANGES).min(1.0);
        let intuition = options.number("intuition", 0.0..=10.0)?.unwrap_or(usual);
        Ok(Box::new(Handicapped::new(search.build(options)?, handicap).with_intuition(intuition)))
    })
}

fn settings(of_search: &[Setting]) -> Vec<Setting> {
    let inherited = of_search.iter().filter(|setting| INHERITED.contains(&setting.key));
    SETTINGS.iter().chain(inherited).copied().collect()
}

fn read(options: &Options, levels: &[Handicap; 10]) -> Result<(f32, Handicap), BadInput> {
    let level = options.number(NAME, 1.0..=10.0)?.unwrap_or(DEFAULT);
    let below = level as usize - 1;
    let mut handicap = levels[below].towards(levels[(below + 1).min(9)], level.fract());
    handicap.nodes = options.read("nodes", units::nodes)?.unwrap_or(handicap.nodes);
    handicap.choices = options.read("choices", units::lines)?.unwrap_or(handicap.choices);
    handicap.temperature =
        options.number("temperature", 0.0..=100.0)?.unwrap_or(handicap.temperature);
    Ok((level, handicap))
}
