//! The options that `mcts` has in every game.

use crate::{BadInput, Knob, MctsOptions, Options, Setting};

pub(super) const SETTINGS: [Setting; 15] = [
    Setting::new("c", "1.414", "the weight of exploration"),
    Setting::new("rollouts", "1", "the games played from each leaf"),
    Setting::new("rave", "0", "the visits at which RAVE has half the weight; 0 for none"),
    Setting::new("grave", "30", "the visits from which a node has RAVE results of its own"),
    Setting::new("mast", "0", "the share of a rollout's moves that have done best so far"),
    Setting::new("nst", "off", "whether mast also counts the move before"),
    Setting::new("decisive", "off", "whether a rollout takes a win at once"),
    Setting::new("anti_decisive", "off", "whether it also avoids a loss at once"),
    Setting::new("margin", "0", "the share of a rollout's reward that its points give"),
    Setting::new("cutoff", "0", "the plies after which points judge a rollout; 0 for never"),
    Setting::new("transpositions", "off", "whether all ways to a position share its results"),
    Setting::new("shared", "off", "whether threads grow one tree, rather than one each"),
    Setting::new("memory", "256MiB", "the most that the tree takes"),
    Setting::new("reuse", "on", "whether to keep the tree from move to move"),
    Setting::new("simulations", "", "another name for nodes"),
];

/// Reads all of those but `rollouts`, which depends on how leaves are judged.
pub(super) fn read(options: &Options) -> Result<MctsOptions, BadInput> {
    let mut settings = MctsOptions::default();
    settings.exploration = options.number("c", 0.0..=100.0)?.unwrap_or(settings.exploration);
    settings.memory = options.memory("memory")?.unwrap_or(settings.memory);
    let MctsOptions { rave, grave, cutoff, mast, margin, .. } = &mut settings;
    for (key, count) in [("rave", rave), ("grave", grave), ("cutoff", cutoff)] {
        *count = options.number(key, 0..=1_000_000)?.unwrap_or(*count);
    }
    for (key, share) in [("mast", mast), ("margin", margin)] {
        *share = options.number(key, 0.0..=1.0)?.unwrap_or(*share);
    }
    for (key, switch) in [
        ("nst", &mut settings.nst),
        ("decisive", &mut settings.decisive),
        ("anti_decisive", &mut settings.anti_decisive),
        ("transpositions", &mut settings.transpositions),
        ("shared", &mut settings.shared),
        ("reuse", &mut settings.reuse),
    ] {
        *switch = options.switch(key)?.unwrap_or(*switch);
    }
    settings.decisive |= settings.anti_decisive;
    Ok(settings)
}

pub(super) fn exploration() -> Knob {
    Knob::new("c", MctsOptions::default().exploration.into(), 0.05..=4.0)
}
