//! Reads each file once, and runs on it the rules whose prefilter it passes.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

use super::task::Task;
use super::{Project, Request};
use crate::check::{Input, Match};
use crate::lang::{self, Arena, Language, Unreadable, scripts};
use crate::location::Document;
use crate::problem::Problem;
use crate::register::stored_path;
use crate::rule::Rule;
use crate::site::{Identity, Site};
use crate::source::{self, Files, Skip};
use crate::verdict::{Coverage, Failure};
use crate::{paths, text};

#[derive(Default)]
pub(super) struct Scanned {
    pub files: usize,
    pub by_task: Vec<Found>,
    pub skipped: Vec<Skip>,
    pub projects: Vec<String>,
    pub problems: Vec<Problem>,
}

#[derive(Default)]
pub(super) struct Found {
    pub sites: Vec<Site>,
    /// Of the files that were parsed.
    pub coverage: HashMap<String, Coverage>,
}

thread_local! {
    /// Most files are read and dropped at once, so each thread reuses one buffer.
    static BYTES: RefCell<Vec<u8>> = RefCell::new(Vec::with_capacity(1 << 18));
}

struct Scanner<'a> {
    files: &'a dyn Files,
    request: &'a Request,
    project: &'a Project,
    tasks: &'a [Task],
    scanned: Mutex<Scanned>,
}

pub(super) fn scan(files: &dyn Files, request: &Request, project: &Project, tasks: &[Task]) -> Scanned {
    let by_task = tasks.iter().map(|_| Found::default()).collect();
    let scanned = Mutex::new(Scanned { by_task, ..Scanned::default() });
    let scanner = Scanner { files, request, project, tasks, scanned };
    let read_before = request.progress.load(Ordering::Relaxed);
    let is_wanted =
        |path: &str| lang::extension(path).is_none() || tasks.iter().any(|task| task.rule.matcher.reads(path));
    let visit = |path: &str| BYTES.with_borrow_mut(|bytes| scanner.visit(path, bytes));
    let walked = project.walk(files, request, &request.targets, is_wanted, visit);
    let mut scanned = scanner.scanned.into_inner().unwrap_or_else(PoisonError::into_inner);
    scanned.skipped.extend(walked.skipped);
    Scanned {
        files: request.progress.load(Ordering::Relaxed) - read_before,
        projects: walked.projects,
        problems: walked.problems,
        ..scanned
    }
}

impl Scanner<'_> {
    fn record(&self, change: impl FnOnce(&mut Scanned)) {
        change(&mut self.scanned.lock().unwrap_or_else(PoisonError::into_inner));
    }

    fn visit(&self, path: &str, bytes: &mut Vec<u8>) {
        let own = paths::inside(&self.project.root, path).unwrap_or(path);
        let typed = &*self.typed_path(path, own);
        let is_named = !self.request.rules.is_empty() && self.request.targets.names(path);
        let mut tasks: Vec<_> =
            self.tasks.iter().enumerate().filter(|(_, task)| task.reads(own, typed, is_named)).collect();
        if tasks.is_empty() {
            return;
        }
        let read = self.files.read(path, bytes);
        let wide = text::decode_utf16(bytes).filter(|_| read.is_ok());
        let content = wide.as_ref().map_or(&bytes[..], String::as_bytes);
        if read.is_ok() && Language::of_path(typed).is_some() && source::is_minified(content) {
            return self.record(|it| it.skipped.push(Skip { path: path.to_owned(), why: "minified" }));
        }
        self.request.progress.fetch_add(1, Ordering::Relaxed);
        if let Err(cause) = read.and_then(|()| source::check_size(bytes)) {
            let failure = Failure { cause: format!("it cannot be read: {cause}"), at: None };
            return tasks.iter().for_each(|&(index, _)| self.note(index, own, Err(failure.clone())));
        }
        // A file with entries is parsed even with no trigger in it: broken, it could prove none of them stale.
        tasks.retain(|(_, task)| task.rule.matcher.may_match(typed, content) || task.has_entries_in(own));
        if tasks.is_empty() {
            return;
        }
        let text = text::decode(content);
        let arena = Arena::default();
        let input = Input::new(&arena, typed, &text);
        let document = std::cell::LazyCell::new(|| Document::new(path, &*text));
        for (index, task) in tasks {
            let sites = match find(&task.rule, own, &input) {
                Ok(matches) => Ok(matches.into_iter().map(|found| site(own, &document, found)).collect()),
                Err(Unreadable { cause, at }) => Err(Failure { cause, at: at.map(|span| document.at(span)) }),
            };
            self.note(index, own, sites);
        }
    }

    /// The path that tells matchers the file's type. A script with a shebang gets its language's extension.
    fn typed_path<'p>(&self, path: &str, own: &'p str) -> Cow<'p, str> {
        let start = lang::extension(own).is_none().then(|| self.files.start_of(path)).flatten();
        let language = start.and_then(|start| scripts::by_shebang(&start));
        language.map_or(Cow::Borrowed(own), |language| Cow::Owned(format!("{own}.{}", language.extensions()[0])))
    }

    fn note(&self, task: usize, path: &str, sites: Result<Vec<Site>, Failure>) {
        self.record(|scanned| {
            let found = &mut scanned.by_task[task];
            let coverage =
                sites.map(|sites| found.sites.extend(sites)).map_or_else(Coverage::Unjudged, |()| Coverage::Scanned);
            found.coverage.insert(stored_path(path), coverage);
        });
    }
}

/// The rule's matches in one file, in the order of its text. A panic is that file's error.
fn find(rule: &Rule, path: &str, input: &Input) -> Result<Vec<Match>, Unreadable> {
    let crashed = |_| Err(Unreadable::because("seamlint crashed on it, which is a bug worth reporting"));
    let mut matches = catch_unwind(AssertUnwindSafe(|| rule.matcher.find(input))).unwrap_or_else(crashed)?;
    let is_allowed = |found: &Match| {
        (rule.scope.skips_tests && input.is_test_code(found.span))
            || rule.scope.seam.holds(path, found.symbol.as_deref())
    };
    matches.retain(|found| !is_allowed(found));
    matches.sort_by_key(|found| found.span);
    Ok(matches)
}

fn site(path: &str, document: &Arc<Document>, found: Match) -> Site {
    Site {
        identity: Identity { path: stored_path(path), symbol: found.symbol, code: found.code, via: found.via },
        at: document.at(found.span),
        message: None,
        subject: found.subject,
        label: found.label,
        related: found.related.into_iter().map(|(span, label)| (document.at(span), label)).collect(),
        hint: found.hint,
    }
}
