//! `lint-tree`: what a session did to the whole tree, by whatever means.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::Scene;
use crate::base::problem::Result;
use crate::base::text::name_of;
use crate::config::hooks::{Decision, Event};
use crate::engine::diff::{self, Difference};
use crate::engine::{self, Outcome, Request};
use crate::files::{Files, Snapshot};
use crate::hook::baseline::{self, Baseline};
use crate::hook::guarded::{self, Guarded, Hashes, Protection};
use crate::hook::ruling::{self, Opinion};
use crate::register::verdict::Status;

/// The keys of what has blocked a stop already.
const TOLD_FILE: &str = "told.state";
const ADVICE: &str = "Fix what you caused, and tell the user about the rest. Only the user may make exceptions.";

struct News {
    /// The same for as long as it is the same matter.
    key: String,
    decision: Decision,
    line: String,
}

impl News {
    fn blocking(line: String) -> Self {
        Self { key: line.clone(), decision: Decision::Block, line }
    }
}

pub fn run(scene: &Scene) -> Result<Opinion> {
    let (files, request) = (&scene.setup.checkout.files, scene.setup.request(scene.today()));
    if scene.call.event == Some(Event::SessionStart) {
        return Ok(take_snapshot(scene, &request));
    }
    let outcome = engine::lint(files, &request);
    let (news, comparison) = match scene.records.read::<Baseline>(baseline::FILE_NAME) {
        Some(earlier) => since_snapshot(scene, &request, &outcome, &earlier),
        None => since_head(scene, &request, &outcome),
    };
    let opinion = tell(scene, news);
    let doubt = outcome.faults().next().cloned().or(comparison.err());
    doubt.filter(|_| opinion.decision != Decision::Block).map_or(Ok(opinion), Err)
}

fn take_snapshot(scene: &Scene, request: &Request) -> Opinion {
    // A session that is resumed or compacted starts again, and must not forget what it has done.
    if scene.records.has(baseline::FILE_NAME) {
        return Opinion::allow();
    }
    let taken = Baseline::take(&scene.setup.checkout.files, request, hashes(scene));
    scene.records.write(baseline::FILE_NAME, &taken).map_or_else(
        |problem| Opinion::new(Decision::Allow, format!("no snapshot was kept, so HEAD stands in for it: {problem}")),
        |()| Opinion::allow(),
    )
}

/// Registers and rules are compared by meaning instead, so that `prune` passes.
fn hashes(scene: &Scene) -> Hashes {
    Guarded::new(scene.setup).hashes(|kind| !matches!(kind, Protection::Register | Protection::Rule))
}

fn since_snapshot(scene: &Scene, request: &Request, outcome: &Outcome, earlier: &Baseline) -> (Vec<News>, Result<()>) {
    let mut news = new_drift(scene, outcome, earlier.drift.iter().cloned());
    let broken = outcome.faults().filter(|it| !earlier.problems.contains(&it.message));
    news.extend(broken.map(|problem| News::blocking(problem.to_string())));
    let comparison = widening(scene, &earlier.tree(), request).map(|found| news.extend(found));
    let now = hashes(scene);
    news.extend(guarded::changed(&earlier.hashes, &now).into_iter().map(|path| News {
        key: format!("{path} {:?}", now.get(path)),
        ..News::blocking(format!("{path} is protected, and has changed in this session."))
    }));
    (news, comparison)
}

/// Without a commit, all drift counts as new.
fn since_head(scene: &Scene, request: &Request, outcome: &Outcome) -> (Vec<News>, Result<()>) {
    let (top, git) = (&scene.setup.checkout.top, scene.setup.checkout.git());
    let head = git.base("HEAD").and_then(|base| base.map(|it| Snapshot::of_commit(&git, &it.named)).transpose());
    let head = match head {
        Ok(Some(head)) => head.shared(),
        // A repository that git refuses to read may well have commits, and widened exceptions.
        Err(problem) if top.join(".git").exists() => return (new_drift(scene, outcome, []), Err(problem)),
        _ => return (new_drift(scene, outcome, []), Ok(())),
    };
    let before = baseline::drift(outcome).next().map(|_| engine::lint(&head, request)).unwrap_or_default();
    let mut news = new_drift(scene, outcome, baseline::drift(&before).map(baseline::key));
    let comparison = widening(scene, &head, request).map(|found| news.extend(found));
    if !scene.setup.hooks.protected.patterns.is_empty() {
        let (guarded, changed) = (Guarded::new(scene.setup), [git.changed_since("HEAD", false), git.untracked()]);
        let listed = changed
            .into_iter()
            .flatten()
            .flatten()
            .filter(|it| guarded.protection_of(&top.join(it)) == Some(Protection::Listed));
        news.extend(listed.map(|path| News::blocking(format!("{path} is protected, and differs from HEAD."))));
    }
    (news, comparison)
}

fn new_drift(scene: &Scene, outcome: &Outcome, old_keys: impl IntoIterator<Item = String>) -> Vec<News> {
    // Identical sites are told apart by counting them.
    let mut surplus: HashMap<String, isize> = HashMap::new();
    let mut old_sites = Vec::new();
    for key in old_keys {
        match baseline::new_site(&key) {
            Some(site) => old_sites.push(site),
            None => *surplus.entry(key).or_default() -= 1,
        }
    }
    // A site that was unsanctioned already is no news for having moved.
    let (sites, others): (Vec<_>, Vec<_>) = baseline::drift(outcome).partition(|it| it.verdict.status() == Status::New);
    let news = engine::added(&scene.setup.checkout.files, &old_sites, &sites).into_iter().chain(others).filter_map(
        |finding| {
            let key = baseline::key(finding);
            let count = surplus.entry(key.clone()).or_default();
            *count += 1;
            (*count > 0).then(|| News {
                key: format!("{key} {count}"),
                decision: if finding.fails() { Decision::Block } else { Decision::Warn },
                line: scene.setup.describe(outcome, finding, scene.today()),
            })
        },
    );
    news.collect()
}

fn widening(scene: &Scene, earlier: &Arc<dyn Files>, request: &Request) -> Result<Vec<News>> {
    let checkout = &scene.setup.checkout;
    let describe = |it: Difference| {
        let what = [it.code.unwrap_or_default(), it.detail].join(" ");
        let (path, kind) = (checkout.shown(&it.path), name_of(it.kind));
        News::blocking(format!("{path} [{}] the exceptions or rules were widened ({kind}): {}", it.rule, what.trim()))
    };
    let differences = diff::compare(earlier, "the tree before this session", &checkout.files, request)?;
    // An agent keeps its own list of peers.
    Ok(differences.into_iter().filter(|it| it.kind.widens() && it.rule != diff::INPUTS).map(describe).collect())
}

/// Each matter blocks a stop once, and is a warning from then on: it may be the user's own doing.
fn tell(scene: &Scene, mut news: Vec<News>) -> Opinion {
    if scene.call.event.is_some_and(ruling::is_stop) && scene.call.is_retry != Some(true) {
        let told: BTreeSet<String> = scene.records.read(TOLD_FILE).unwrap_or_default();
        news.iter_mut().filter(|it| told.contains(&it.key)).for_each(|it| it.decision = Decision::Warn);
        // What was mended is forgotten, so that it blocks again if it comes back.
        let standing = BTreeSet::from_iter(news.iter().map(|it| it.key.clone()));
        if standing != told {
            // A failed record changes no verdict, and the dispatcher reports its own.
            let _ = scene.records.write(TOLD_FILE, &standing);
        }
    }
    Opinion::listing(news.into_iter().map(|it| (it.decision, it.line)).collect(), ADVICE)
}
