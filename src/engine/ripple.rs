//! The unchanged files whose verdicts a change of others has changed. `--since` and the hook judge these too.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Finding, Outcome, Request, run};
use crate::base::{encoding, paths};
use crate::check::{Input, Judge, Surroundings};
use crate::files::{FileKind, Files, Overlay, Targets, is_manifest};
use crate::lang::outline::Scope;
use crate::lang::{Arena, unless_it_crashes};
use crate::modules::{Modules, Unit, is_source};
use crate::register::verdict::Status;
use crate::rule::Rule;
use crate::workspace::{Project, Role, Selection, Workspace};

/// With more changed files than this, running a rule costs less than finding out whether it is needed.
const MOST_COMPARED: usize = 100;

struct Change<'c> {
    path: &'c str,
    /// Before and after; `None` if there is no such file.
    texts: [Option<Vec<u8>>; 2],
    /// Whether it is a link or a submodule, behind which any file may now be another.
    is_opaque: bool,
}

impl Change<'_> {
    /// A tsconfig may extend a file of any name.
    fn is_of_manifest(&self) -> bool {
        let keys = ["\"compilerOptions\"", "\"extends\"", "\"references\""];
        let is_config = |it: &Vec<u8>| keys.iter().any(|key| memchr::memmem::find(it, key.as_bytes()).is_some());
        is_manifest(self.path) || (self.path.ends_with(".json") && self.texts.iter().flatten().any(is_config))
    }

    /// Whether it has a new Rust `mod` outside tests. The file that this names may have been for tests alone.
    fn builds_more(&self) -> bool {
        let built = |bytes: &Option<Vec<u8>>| {
            let text = encoding::decode(bytes.as_deref().unwrap_or_default());
            let scopes = unless_it_crashes(|| Unit::of(self.path, self.path, &text)).map(|it| it.outline.scopes);
            let named = |scope: Scope| scope.built_modules.into_iter().map(move |it| (scope.name.clone(), it));
            BTreeSet::from_iter(scopes.into_iter().flatten().flat_map(named))
        };
        self.path.ends_with(".rs") && !built(&self.texts[1]).is_subset(&built(&self.texts[0]))
    }

    /// Whether it decides which of the project's files are followed, as a nested config or an ignore file does.
    fn redraws(&self, project: &Project) -> bool {
        let role = Role::by_name(self.path).filter(|_| paths::inside(&project.root, self.path).is_some());
        role.is_some_and(|it| it != Role::Config || self.comes_or_goes())
    }

    fn comes_or_goes(&self) -> bool {
        self.texts.iter().any(Option::is_none)
    }
}

/// `changed` are the paths that differ between `before` and `files`.
pub fn ripple<'b>(
    workspace: &Workspace,
    (before, files): (&dyn Fn() -> Option<&'b dyn Files>, &Arc<dyn Files>),
    changed: &[String],
    request: &Request,
) -> Vec<String> {
    let text = |tree: &dyn Files, path: &str| {
        let mut bytes = Vec::new();
        (matches!(tree.kind(path), Ok(Some(FileKind::File))) && tree.read(path, &mut bytes).is_ok()).then_some(bytes)
    };
    let changes = std::cell::LazyCell::new(|| {
        let trees = [before(), Some(&**files)];
        let is_opaque = |path: &str| {
            let [was, is] = trees.map(|it| it?.link_target(path));
            was != is || trees.iter().filter_map(|it| (*it)?.index()?.get(path)).any(|it| it.kind == FileKind::Folder)
        };
        let change = |path| Change { path, texts: trees.map(|it| text(it?, path)), is_opaque: is_opaque(path) };
        // Of other files it only matters whether they are there.
        let sketch = |path| Change {
            path,
            texts: trees.map(|it| matches!(it?.kind(path), Ok(Some(FileKind::File))).then(Vec::new)),
            is_opaque: is_opaque(path),
        };
        changed
            .iter()
            .map(|it| if is_source(it) || it.ends_with(".json") || is_manifest(it) { change(it) } else { sketch(it) })
            .collect::<Vec<_>>()
    });
    let modules = Modules::new(files, &request.selection.root);
    let (mut wider, mut stirred) = (Vec::new(), BTreeSet::new());
    for project in workspace.members.iter().map(|it| &it.project) {
        for rule in project.rules.iter().filter(|it| request.runs(it)) {
            match reach(&modules, project, rule, &|| &changes) {
                Reach::None => {}
                Reach::Unknown => _ = stirred.insert(rule.id.clone()),
                Reach::All => wider.push(project.root.clone()),
            }
        }
    }
    if !stirred.is_empty() {
        let replaced =
            changes.iter().filter(|it| it.texts[0] != it.texts[1]).map(|it| (it.path.to_owned(), it.texts[0].clone()));
        let request = Request {
            rules: stirred.into_iter().collect(),
            imports: Arc::default(),
            progress: Arc::default(),
            ..request.clone()
        };
        wider.extend(differing(
            &Overlay::on(files, replaced.collect()),
            files,
            &Targets::new(changed.to_vec()),
            request,
        ));
    }
    wider
}

enum Reach {
    None,
    /// Only running the rule can tell.
    Unknown,
    All,
}

fn reach<'c>(modules: &Modules, project: &Project, rule: &Rule, changes: &dyn Fn() -> &'c Vec<Change<'c>>) -> Reach {
    let follows = |path: &str| project.follows_for(rule, modules.view(), path);
    let around = Surroundings { modules, root: &project.root, follows: &follows, scope: &rule.scope };
    let is_stirred = match rule.matcher().judge(&around) {
        Judge::Alone(_) => false,
        _ if changes().iter().any(|it| it.is_opaque || it.redraws(project)) => return Reach::All,
        Judge::Imports(_) if changes().iter().any(Change::is_of_manifest) => return Reach::All,
        // In Rust a path leads through other files' `use`.
        Judge::Imports(imports) => changes().iter().any(|it| {
            it.comes_or_goes() || it.path.ends_with(".rs") || (imports.is_far_reaching() && is_source(it.path))
        }),
        Judge::Linked(linked) => {
            let interface = |path: &str, bytes: &Option<Vec<u8>>| {
                let (text, arena) = (encoding::decode(bytes.as_deref().unwrap_or_default()), Arena::default());
                unless_it_crashes(|| Ok(linked.interface(path, &Input::new(&arena, path, &text)))).ok()
            };
            let stirs = |change @ Change { path, texts: [old, new], .. }: &Change| {
                let is_followed = is_source(path) && follows(path) && old != new;
                change.is_of_manifest()
                    || (is_followed
                        && ((change.comes_or_goes() && may_shadow(modules, path))
                            || interface(path, old) != interface(path, new)))
            };
            changes().len() > MOST_COMPARED || changes().iter().any(stirs)
        }
    };
    let may_end_tests =
        || rule.scope.skips_tests && rule.matcher().reads("a.rs") && changes().iter().any(Change::builds_more);
    if is_stirred || may_end_tests() { Reach::Unknown } else { Reach::None }
}

/// Whether the file's being there decides what an import of another means: `db.ts` beside `db/index.ts`, or an `__init__.py`.
fn may_shadow(modules: &Modules, path: &str) -> bool {
    let (view, folder) = (modules.view(), paths::parent(path));
    let siblings = [FileKind::File, FileKind::Folder].into_iter().flat_map(|kind| view.list(folder, kind));
    matches!(paths::stem(path), "index" | "__init__" | "mod" | "lib" | "main")
        || siblings.into_iter().any(|it| {
            it != path
                && paths::file_name(&it).rsplit_once('.').map_or(paths::file_name(&it), |it| it.0) == paths::stem(path)
        })
}

/// The files outside `changed` that fail now, and did not fail in the same way before.
fn differing(before: &Arc<dyn Files>, files: &Arc<dyn Files>, changed: &Targets, request: Request) -> Vec<String> {
    let lint = |tree: &Arc<dyn Files>, targets: Vec<String>| {
        let selection = Selection { targets: Targets::new(targets), ..request.selection.clone() };
        run(&Workspace::load(&**files, &selection), tree, &Request { selection, ..request.clone() })
    };
    let failures = |outcome: &Outcome| {
        let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let key = |it: &Finding| (it.rule.id.clone(), it.verdict.status(), it.verdict.identity().cloned());
        outcome
            .findings
            .iter()
            .filter(|it| it.verdict.status() != Status::Sanctioned)
            .for_each(|it| by_file.entry(it.path()).or_default().push(key(it)));
        by_file
    };
    let whole = vec![request.selection.root.clone()];
    let now = lint(files, whole.clone());
    // An error has no file of its own to be judged for.
    let is_news = |old: Outcome| now.problems.iter().any(|it| old.problems.iter().all(|old| old.message != it.message));
    if !now.problems.is_empty() && is_news(lint(before, whole.clone())) {
        return whole;
    }
    let mut failing = failures(&now);
    failing.retain(|path, _| !changed.contains(path));
    let earlier =
        if failing.is_empty() { BTreeMap::new() } else { failures(&lint(before, failing.keys().cloned().collect())) };
    failing.into_iter().filter(|(path, keys)| earlier.get(path) != Some(keys)).map(|it| it.0).collect()
}
