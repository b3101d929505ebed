//! Reads each file once, and runs on it the rules whose prefilter it passes.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::Request;
use super::task::Task;
use crate::base::document::Document;
use crate::base::encoding;
use crate::check::{Input, Match};
use crate::files::{self, Files, Skip};
use crate::identity::Identity;
use crate::identity::path::stored_path;
use crate::lang::{self, Arena, Language, Unreadable, scripts};
use crate::register::site::Site;
use crate::register::verdict::{Coverage, Failure};
use crate::rule::Rule;
use crate::workspace::{Member, Project};

#[derive(Default)]
pub(super) struct Scanned {
    pub files: usize,
    pub by_task: Vec<Found>,
    pub skipped: Vec<Skip>,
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

pub(super) fn scan(
    files: &dyn Files,
    request: &Request,
    Member { project, listing, .. }: &Member,
    tasks: &[Task],
) -> Scanned {
    let by_task = tasks.iter().map(|_| Found::default()).collect();
    let scanned = Mutex::new(Scanned { by_task, ..Scanned::default() });
    let scanner = Scanner { files, request, project, tasks, scanned };
    let read_before = request.progress.load(Ordering::Relaxed);
    let is_wanted =
        |path: &str| lang::extension(path).is_none() || tasks.iter().any(|task| task.rule.matcher().reads(path));
    // Files differ so much in cost that each is a job of its relative.
    let wanted = listing.files.par_iter().with_max_len(1).filter(|path| is_wanted(path));
    wanted.for_each(|path| BYTES.with_borrow_mut(|bytes| scanner.visit(path, bytes)));
    let mut scanned = scanner.scanned.into_inner().unwrap_or_else(PoisonError::into_inner);
    scanned.skipped.extend(listing.skipped.iter().filter(|skip| !skip.is_file || is_wanted(&skip.path)).cloned());
    Scanned { files: request.progress.load(Ordering::Relaxed) - read_before, ..scanned }
}

impl Scanner<'_> {
    fn record(&self, change: impl FnOnce(&mut Scanned)) {
        change(&mut self.scanned.lock().unwrap_or_else(PoisonError::into_inner));
    }

    fn visit(&self, path: &str, bytes: &mut Vec<u8>) {
        let relative = self.project.relative(path);
        let typed = &*self.typed_path(path, relative);
        let is_named = !self.request.rules.is_empty() && self.request.selection.targets.names(path);
        let mut tasks: Vec<_> =
            self.tasks.iter().enumerate().filter(|(_, task)| task.reads(relative, typed, is_named)).collect();
        if tasks.is_empty() {
            return;
        }
        let read = self.files.read(path, bytes);
        let wide = encoding::decode_utf16(bytes).filter(|_| read.is_ok());
        let content = wide.as_ref().map_or(&bytes[..], String::as_bytes);
        if read.is_ok() && Language::of_path(typed).is_some() && files::is_minified(content) {
            return self.record(|it| it.skipped.push(Skip { path: path.to_owned(), why: "minified", is_file: true }));
        }
        self.request.progress.fetch_add(1, Ordering::Relaxed);
        if let Err(cause) = read.and_then(|()| files::check_size(bytes)) {
            let failure = Failure { cause: format!("it cannot be read: {cause}"), at: None };
            return tasks.iter().for_each(|&(index, _)| self.note(index, relative, Err(failure.clone())));
        }
        // A file with entries is parsed even with no trigger in it: broken, it could prove none of them stale.
        tasks.retain(|(_, task)| task.rule.matcher().may_match(typed, content) || task.has_entries_in(relative));
        if tasks.is_empty() {
            return;
        }
        let text = encoding::decode(content);
        let arena = Arena::default();
        let input = Input::new(&arena, typed, &text);
        let document = std::cell::LazyCell::new(|| Document::new(path, &*text));
        for (index, task) in tasks {
            let sites = match find(&task.rule, relative, &input) {
                Ok(matches) => Ok(matches.into_iter().map(|found| site(relative, &document, found)).collect()),
                Err(Unreadable { cause, at }) => Err(Failure { cause, at: at.map(|span| document.at(span)) }),
            };
            self.note(index, relative, sites);
        }
    }

    /// The path that tells matchers the file's type. A script with a shebang gets its language's extension.
    fn typed_path<'p>(&self, path: &str, relative: &'p str) -> Cow<'p, str> {
        let start = lang::extension(relative).is_none().then(|| self.files.start_of(path)).flatten();
        let language = start.and_then(|start| scripts::by_shebang(&start));
        language
            .map_or(Cow::Borrowed(relative), |language| Cow::Owned(format!("{relative}.{}", language.extensions()[0])))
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
    let mut matches = catch_unwind(AssertUnwindSafe(|| rule.matcher().find(input))).unwrap_or_else(crashed)?;
    let is_allowed = |found: &Match| {
        (rule.scope.skips_tests && input.is_test_code(found.span))
            || rule.scope.seam.allows(path, found.symbol.as_deref())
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
