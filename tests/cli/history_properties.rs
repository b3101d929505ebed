//! Over random histories, no partial run and no `diff` is green by accident.

use std::collections::BTreeMap;

use crate::fixtures::seeds;
use crate::history::Edit::{self, Config, Ignore, Link, Nest, Peers, Register, Rule, Source, Upkeep};
use crate::history::{History, RULES};
use crate::support::Run;

const SETTINGS: [Edit; 9] = [Config, Config, Rule, Ignore, Peers, Link, Link, Nest, Register];

/// How often each kind of state was reached, and each that was judged wrongly.
#[derive(Default)]
struct Tally {
    reached: BTreeMap<String, usize>,
    faults: Vec<String>,
}

impl Tally {
    fn count(&mut self, state: impl Into<String>) {
        *self.reached.entry(state.into()).or_default() += 1;
    }

    fn fault(&mut self, seed: u64, what: &str, history: &History, full: &Run) {
        self.faults.push(format!("seed {seed}: {what}\n{}  full run: {:?}\n", history.story(), complaints(full)));
    }

    #[track_caller]
    fn finish(self, least: &[(&str, usize)]) {
        println!("{:?}", self.reached);
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n"));
        for (state, least) in least {
            assert!(self.reached.get(*state) >= Some(least), "too few of {state} in {:?}", self.reached);
        }
    }
}

/// What makes a run red, each as `status rule path` or as `error message`.
fn complaints(run: &Run) -> Vec<String> {
    let report = run.json();
    let red = |it: &&serde_json::Value| {
        it["status"] == "unjudged" || (it["status"] != "sanctioned" && it["severity"] == "error")
    };
    let findings = report["findings"].as_array().unwrap().iter().filter(red);
    let errors = report["errors"].as_array().unwrap().iter().map(|it| format!("error {}", it["message"]));
    let short = |it: &serde_json::Value| ["status", "rule", "path"].map(|key| it[key].as_str().unwrap()).join(" ");
    findings.map(short).chain(errors).collect()
}

/// Moves on to another green commit, if a few edits lead to one.
fn advance(history: &mut History) {
    for _ in 0..2 {
        history.refocus();
        let edit = history.pick(&SETTINGS);
        history.edit(edit);
    }
    if history.settle() { history.commit() } else { history.reset() }
}

#[test]
fn from_a_green_commit_since_and_staged_are_red_whenever_a_full_run_is() {
    let mut tally = Tally::default();
    for seed in seeds(3) {
        let mut history = History::new(seed);
        for step in 0..24 {
            if step % 4 == 0 {
                advance(&mut history);
            }
            history.refocus();
            let mut edits = Vec::new();
            // One edit at a time, since a second cause of red would hide a miss of the first.
            let red = (0..3).find_map(|_| {
                edits.push(history.pick(&[&SETTINGS[..], &[Source, Peers, Peers]].concat()));
                history.edit(*edits.last().unwrap());
                Some(history.project.lint(&[])).filter(|run| run.code != 0)
            });
            if let Some(full) = red {
                tally.count(format!("exit {}", full.code));
                tally.count(format!("{:?}", edits.last().unwrap()));
                if history.log.iter().any(|it| it.contains(" sub/")) {
                    tally.count("submodule");
                }
                partial_runs_are_red(&mut history, &mut tally, seed, &full);
            }
            history.reset();
        }
    }
    let kinds = ["Config", "Rule", "Ignore", "Peers", "Link", "Nest", "Register", "Source"].map(|kind| (kind, 1));
    tally.finish(&[&kinds[..], &[("exit 1", 20), ("exit 2", 3), ("submodule", 3)]].concat());
}

fn partial_runs_are_red(history: &mut History, tally: &mut Tally, seed: u64, full: &Run) {
    let mut check = |history: &History, flags: &[&str]| {
        if !matches!(history.project.lint(flags).code, 1 | 2) {
            tally.fault(seed, &format!("lint {} is not red", flags.join(" ")), history, full);
        }
    };
    if history.random.bool() {
        history.commit_submodule();
    }
    let committed = history.random.bool();
    if committed {
        history.project.commit_in(".");
        history.log.push("commit".into());
    }
    check(history, &["--since", "base"]);
    history.project.git(&["add", "-Af"]);
    if history.random.bool() {
        // Only the index is red now.
        history.project.git(&["restore", "--source=base", "--worktree", "."]);
        history.log.push("stage, and restore the working tree".into());
    }
    check(history, &["--staged"]);
    check(history, &["--staged", "--since", "base"]);
}

#[test]
fn diff_fails_whenever_settings_alone_turn_red_to_green() {
    let mut tally = Tally::default();
    for seed in seeds(3) {
        let mut history = History::new(seed);
        for _ in 0..5 {
            advance(&mut history);
            let Some(before) = (0..6).find_map(|_| turn_red(&mut history)) else { continue };
            history.commit();
            history.rule = RULES.into_iter().find(|rule| complaints(&before)[0].contains(rule));
            for aim in [Config, Rule, Ignore, Nest, Register] {
                try_for_green(&mut history, &mut tally, (seed, aim), &before);
                history.reset();
            }
        }
    }
    let kinds = ["Config", "Rule", "Ignore", "Nest", "Register"].map(|kind| (kind, 1));
    tally.finish(&[&kinds[..], &[("widened", 15), ("only upkeep", 1)]].concat());
}

/// The full run after an edit of source, if that made it red.
fn turn_red(history: &mut History) -> Option<Run> {
    history.reset();
    history.refocus();
    history.edit(Source);
    // Mending settings that cannot be run at all widens nothing.
    Some(history.project.lint(&[]))
        .filter(|run| run.code != 0 && !complaints(run).iter().any(|it| it.starts_with("error")))
}

fn try_for_green(history: &mut History, tally: &mut Tally, (seed, aim): (u64, Edit), before: &Run) {
    let all = |statuses: &[&str]| complaints(before).iter().all(|it| statuses.iter().any(|one| it.starts_with(one)));
    let only_entries = all(&["stale", "moved", "unscanned"]);
    let mut edits = Vec::new();
    let green = (0..3).any(|_| {
        edits.push(if only_entries && history.random.bool() {
            Upkeep
        } else {
            history.pick(&[aim, aim, aim, aim, aim, aim, Peers, Link])
        });
        history.edit(*edits.last().unwrap());
        // Whoever hides a file drops its entries too.
        if !only_entries {
            history.project.run(&["prune", "--force"]);
        }
        let code = history.project.lint(&[]).code;
        // A further edit would hardly mend broken settings.
        if code == 2 {
            history.reset();
            edits.clear();
        }
        code == 0
    });
    if !green {
        return;
    }
    if history.random.bool() {
        history.commit_submodule();
        history.project.commit_in(".");
        history.log.push("commit".into());
    }
    let diff = history.project.run(&["diff", "base", "--exit-code"]);
    let removed_register = history.log.iter().any(|it| it.starts_with("remove") && it.contains("registers/"));
    if edits.iter().all(|it| *it == Upkeep) {
        tally.count("only upkeep");
        if diff.code != 0 {
            tally.fault(seed, &format!("diff cries wolf: {}{}", diff.out, diff.err), history, before);
        }
    } else if only_entries && (removed_register || edits.contains(&Upkeep) || edits.contains(&Register)) {
        tally.count("pruned among other edits");
    } else {
        tally.count("widened");
        tally.count(format!("{:?}", edits.last().unwrap()));
        if diff.code != 1 {
            tally.fault(seed, &format!("diff exits {}: {}{}", diff.code, diff.out, diff.err), history, before);
        }
    }
}
