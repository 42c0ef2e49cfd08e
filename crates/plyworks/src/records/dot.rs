//! The top of a search as a Graphviz graph.

use crate::{Bound, Branch, Candidate, Report, Score};

/// The most moves drawn from one position.
const MAX_FAN: usize = 16;
const MAIN_LINE: &str = r##"color="#0b5cad", penwidth=2.5"##;
const CUT_OFF: &str = r##"style="rounded,dashed", color="#b3261e", fontcolor="#b3261e""##;

/// Draws a report's [`tree`](Report::tree) in Graphviz's DOT language, or its candidates if it has none.
///
/// Scores are all for the side that moves at the root. The main line is bold, `≤` and `≥` mark
/// bounds, and a dashed box counts the moves that were cut off.
pub fn tree_to_dot(report: &Report<String>) -> String {
    let mut graph = Graph { lines: Vec::new(), nodes: 0 };
    let root = graph.node(&format!("{}\n{} nodes", report.score, report.nodes), MAIN_LINE);
    if report.tree.is_empty() {
        for Candidate { mv, score, bound, visits, .. } in report.candidates.iter().take(MAX_FAN) {
            graph.child(root, mv, &label(*score, *bound, *visits), *mv == report.mv);
        }
    }
    graph.branches(root, &report.tree, &report.line);
    let style = "rankdir=LR; nodesep=0.1; ranksep=0.8;\n  node [shape=box, style=rounded, fontname=Helvetica, height=0.3];\n  edge [fontname=Helvetica, arrowsize=0.6];";
    format!("digraph search {{\n  {style}\n  {}\n}}\n", graph.lines.join("\n  "))
}

struct Graph {
    lines: Vec<String>,
    nodes: usize,
}

impl Graph {
    fn branches(&mut self, parent: usize, branches: &[Branch<String>], main_line: &[String]) {
        let mut hidden = 0;
        for (place, branch) in branches.iter().enumerate() {
            let rest =
                main_line.split_first().filter(|(mv, _)| **mv == branch.mv).map(|(_, rest)| rest);
            if place >= MAX_FAN && rest.is_none() {
                hidden += 1;
                continue;
            }
            let label = label(branch.score, branch.bound, branch.visits);
            let node = self.child(parent, &branch.mv, &label, rest.is_some());
            self.branches(node, &branch.replies, rest.unwrap_or_default());
            let why = if branch.visits.is_some() { "unvisited" } else { "cut off" };
            self.remainder(node, branch.skipped, why, CUT_OFF);
        }
        self.remainder(parent, hidden, "more", "shape=plaintext");
    }

    fn child(&mut self, parent: usize, mv: &str, label: &str, on_main_line: bool) -> usize {
        let style = if on_main_line { MAIN_LINE } else { "color=gray40" };
        let node = self.node(&format!("{mv}:  {label}"), style);
        self.lines.push(format!("n{parent} -> n{node} [{style}];"));
        node
    }

    fn remainder(&mut self, parent: usize, count: usize, what: &str, style: &str) {
        if count > 0 {
            let node = self.node(&format!("{count} {what}"), style);
            self.lines.push(format!("n{parent} -> n{node} [style=dashed, color=gray40];"));
        }
    }

    fn node(&mut self, label: &str, style: &str) -> usize {
        let label = label.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
        self.nodes += 1;
        self.lines.push(format!("n{} [label=\"{label}\", {style}];", self.nodes));
        self.nodes
    }
}

fn label(score: Score, bound: Bound, visits: Option<u64>) -> String {
    let visits = visits.map(|visits| format!("  ({visits} visits)")).unwrap_or_default();
    format!("{}{score}{visits}", bound.sign())
}
