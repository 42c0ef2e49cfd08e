//! Tower defence against the original game's scores, and the fast simulator against the literal one.

mod common;

use common::{assert_refused, table};
use plyworks_core::{Evolution, Problem, Rng, Until};
use plyworks_games::towers::{Battle, Defence, Fate, Obstacle, Plan, simulate};

#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn the_recorded_scores_hold() {
    for row in table("towers/recorded.tsv") {
        let Plan(plan) = row["plan"].parse().unwrap();
        assert_eq!(simulate(&plan).score().to_string(), row["score"], "{}", row["plan"]);
        assert_eq!(Battle::finished(&plan).tally(), simulate(&plan));
    }
}

#[test]
fn the_simulators_agree_on_poor_plans_and_good_ones() {
    let (mut crowded, mut rng) = (Defence::classic(), Rng::new(0));
    crowded.entries = 500;
    let problems = [Defence::classic(), crowded];
    let mut plans: Vec<_> = (0..200).map(|number| problems[number % 2].random(&mut rng)).collect();
    let mut evolution = Evolution::new(Defence::default(), Defence::breeding());
    let best = evolution.run_by(&Until::new().generations(40), &Default::default, |evolution| {
        plans.extend(evolution.population().step_by(16).map(|solution| solution.genes.clone()));
    });
    assert!(best.fitness > 250.0 && best.fitness as u32 == simulate(&best.genes).score());
    for plan in plans {
        let battle = Battle::finished(&plan);
        assert_eq!(battle.tally(), simulate(&plan), "{}", Plan(plan));
        let kills = |fate| if let Fate::Built { kills, .. } = fate { kills } else { 0 };
        let total: u32 = battle.entries().iter().map(|&(_, fate)| kills(fate)).sum();
        assert_eq!(total, battle.tally().kills);
    }
}

#[test]
fn the_maps_oddities_are_kept() {
    let text = "slammer@21,0 slammer@2,17 slammer@3,0 slammer@25,17 swinger@0,5 slammer@0,9";
    let Plan(plan) = text.parse().unwrap();
    let fates: Vec<_> = Battle::finished(&plan).entries().iter().map(|&(_, fate)| fate).collect();
    assert_eq!([fates[0], fates[2]], [Obstacle::Road, Obstacle::Tower(plan[1])].map(Fate::Dropped));
    assert!(matches!(fates[1], Fate::Built { tick: 10, .. }));
    assert!(matches!(fates[3], Fate::Built { tick: 20, .. }));
}

#[test]
fn a_plan_reads_as_people_type_it() {
    let plan: Plan = "slammer@12,4 thrower@20,6".parse().unwrap();
    for text in [
        "SLAMMER@12,4,Thrower@20,6",
        "slammer @ 12, 4; thrower@20,6;",
        "\u{feff}My plan\r\n\r\n\"slammer@12,4\" # first\r\nthrower@20,6",
        &plan.to_file(),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&plan));
    }
    for (text, complaint) in [
        (
            "slammer@1,1 slamer@2,2",
            "entry 2, `slamer@2,2`: unknown tower `slamer`; did you mean `slammer`?",
        ),
        ("slammer@1,1\nthrower@26,0", "line 2, entry 2, `thrower@26,0`: its x is off the map"),
        ("thrower@0,-1", "its y is off the map"),
        ("thrower@3 slammer@1,1", "write a tower and its cell"),
        ("thrower@3,4,5", "write a tower and its cell"),
        ("hello", "unknown tower"),
        ("# plyworks-plan 2", "version `2`"),
        (&"slammer@1,1 ".repeat(100_001), "at most 100000"),
    ] {
        assert_refused::<Plan>(text, complaint);
    }
}
