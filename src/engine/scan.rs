//! Reads each file, and runs on it the rules whose prefilter it passes.

use std::borrow::Cow;
use std::cell::{LazyCell, RefCell};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::Request;
use super::task::Task;
use crate::base::document::Document;
use crate::base::encoding;
use crate::base::omission::Omission;
use crate::check::{Input, Match};
use crate::files::{self, Files, Skip};
use crate::identity::Identity;
use crate::identity::path::stored_path;
use crate::identity::tokens;
use crate::lang::{Arena, Unreadable, scripts};
use crate::register::secret::Masked;
use crate::register::site::Site;
use crate::register::verdict::{Coverage, Failure};
use crate::rule::Rule;
use crate::workspace::{Member, Project, Source};

#[derive(Default)]
pub(super) struct Scanned {
    pub files: usize,
    pub by_task: Vec<Found>,
    /// Listed files that no rule read after all.
    pub skipped: Vec<Skip>,
}

#[derive(Default)]
pub(super) struct Found {
    pub sites: Vec<Site>,
    /// Of the files that were parsed, and of those with entries that were left out.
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

/// A file that has passed the prefilter of these tasks.
struct Job<'a> {
    path: &'a str,
    source: Source<'a>,
    tasks: Vec<usize>,
    size: usize,
}

pub(super) fn scan(files: &dyn Files, request: &Request, member: &Member, tasks: &[Task]) -> Scanned {
    let by_task = tasks.iter().map(|_| Found::default()).collect();
    let scanned = Mutex::new(Scanned { by_task, ..Scanned::default() });
    let scanner = Scanner { files, request, project: &member.project, tasks, scanned };
    let read_before = request.progress.load(Ordering::Relaxed);
    let listed = member.listing.files.par_iter();
    let mut jobs: Vec<_> =
        listed.filter_map(|path| BYTES.with_borrow_mut(|bytes| scanner.filter(path, bytes))).collect();
    // Largest first, so that no thread is left with a long file at the end.
    jobs.sort_by_key(|job| Reverse(job.size));
    jobs.iter().par_bridge().for_each(|job| BYTES.with_borrow_mut(|bytes| scanner.search(job, bytes)));
    let scanned = scanner.scanned.into_inner().unwrap_or_else(PoisonError::into_inner);
    Scanned { files: request.progress.load(Ordering::Relaxed) - read_before, ..scanned }
}

impl Scanner<'_> {
    fn filter<'p>(&self, path: &'p str, bytes: &mut Vec<u8>) -> Option<Job<'p>> {
        let source = Source::new(self.files, self.project, &self.request.selection.named, path);
        let is_named_with_rule = source.is_named && !self.request.rules.is_empty();
        let mut tasks: Vec<_> = (0..self.tasks.len()).collect();
        self.leave_out(path, &source, &mut tasks, |task| task.omission(&source, is_named_with_rule))?;
        let content = self.content(path, bytes);
        if let Some(guess) = content.as_ref().ok().and_then(|it| scripts::not_written_code(&source.typed, it)) {
            self.leave_out(path, &source, &mut tasks, |task| source.omission_by_content(&task.rule, guess))?;
        }
        self.request.progress.fetch_add(1, Ordering::Relaxed);
        // A file with entries is parsed even with no trigger in it: broken, it could prove none of them stale.
        tasks.retain(|&index| {
            let task = &self.tasks[index];
            content.as_ref().map_or(true, |it| task.rule.matcher().may_match(source.typed_for(&task.rule), it))
                || task.has_entries_in(source.relative)
        });
        (!tasks.is_empty()).then(|| Job { path, source, tasks, size: content.map_or(0, |it| it.len()) })
    }

    /// Drops the tasks that do not read the file. If that is all of them, accounts for the file and returns `None`.
    fn leave_out(
        &self,
        path: &str,
        source: &Source,
        tasks: &mut Vec<usize>,
        why: impl Fn(&Task) -> Option<Omission>,
    ) -> Option<()> {
        let mut telling = None;
        tasks.retain(|&index| {
            let Some(omission) = why(&self.tasks[index]) else { return true };
            if self.tasks[index].has_entries_in(source.relative) {
                self.note(index, source, Coverage::Unscanned(omission), Vec::new());
            }
            // No rule would read it, so it is no news unless the user asked for it.
            let is_out_of_scope = matches!(omission, Omission::OtherType | Omission::NotIncluded);
            if !is_out_of_scope || (source.is_named && telling.is_none()) {
                telling = Some(omission);
            }
            false
        });
        if let Some(why) = telling.filter(|_| tasks.is_empty()) {
            self.record(|it| it.skipped.push(Skip { path: path.to_owned(), why, is_file: true }));
        }
        (!tasks.is_empty()).then_some(())
    }

    /// The file's bytes, with UTF-16 turned into UTF-8 so that the prefilter finds its words.
    fn content<'b>(&self, path: &str, bytes: &'b mut Vec<u8>) -> io::Result<Cow<'b, [u8]>> {
        self.files.read(path, bytes).and_then(|()| files::check_size(bytes))?;
        Ok(encoding::decode_utf16(bytes).map_or(Cow::Borrowed(bytes), |text| Cow::Owned(text.into_bytes())))
    }

    fn search(&self, Job { path, source, tasks, .. }: &Job, bytes: &mut Vec<u8>) {
        let content = match self.content(path, bytes) {
            Ok(content) => content,
            Err(cause) => {
                let failure = Failure { cause: format!("it cannot be read: {cause}"), at: None };
                return tasks
                    .iter()
                    .for_each(|&index| self.note(index, source, Coverage::Unjudged(failure.clone()), Vec::new()));
            }
        };
        let (text, arena) = (encoding::decode(&content), Arena::default());
        let (code, plain) =
            (Input::new(&arena, &source.typed, &text), LazyCell::new(|| Input::new(&arena, source.relative, &text)));
        let document = LazyCell::new(|| Document::new(*path, &*text));
        for &index in tasks {
            let rule = &self.tasks[index].rule;
            let input = if source.typed_for(rule) == source.typed { &code } else { &*plain };
            let (coverage, sites) = match find(rule, source.relative, input) {
                Ok(matches) if matches.is_empty() => (Coverage::Scanned, Vec::new()),
                Ok(matches) => (Coverage::Scanned, sites(rule, source.relative, &document, matches)),
                Err(Unreadable { cause, at }) => {
                    (Coverage::Unjudged(Failure { cause, at: at.map(|span| document.at(span)) }), Vec::new())
                }
            };
            self.note(index, source, coverage, sites);
        }
    }

    fn note(&self, task: usize, source: &Source, coverage: Coverage, sites: Vec<Site>) {
        self.record(|scanned| {
            scanned.by_task[task].sites.extend(sites);
            scanned.by_task[task].coverage.insert(stored_path(source.relative), coverage);
        });
    }

    fn record(&self, change: impl FnOnce(&mut Scanned)) {
        change(&mut self.scanned.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

/// The rule's matches in one file, in the order of its text. A panic is that file's error.
pub(super) fn find(rule: &Rule, path: &str, input: &Input) -> Result<Vec<Match>, Unreadable> {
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

pub(super) fn sites(rule: &Rule, path: &str, document: &Arc<Document>, matches: Vec<Match>) -> Vec<Site> {
    let masked = Masked::new(document, matches.iter().filter(|_| rule.is_secret()).map(|it| it.span).collect());
    matches
        .into_iter()
        .map(|it| (it.span, site(path, document, it)))
        .map(|(span, site)| masked.site(site, span))
        .collect()
}

fn site(path: &str, document: &Arc<Document>, found: Match) -> Site {
    let identity = Identity { path: stored_path(path), symbol: found.symbol, code: found.code, via: found.via };
    // Version 1 stored a site that is only a comment with no code at all.
    let is_comment = identity.code.is_empty();
    Site {
        subject: found.subject,
        label: found.label,
        related: found.related.into_iter().map(|(span, label)| (document.at(span), label)).collect(),
        hint: found.hint,
        is_excused: found.is_excused,
        aliases: Vec::from_iter(is_comment.then(|| identity.clone())),
        ..Site::new(
            if is_comment {
                Identity { code: tokens::comment(found.span.of(&document.text)), ..identity }
            } else {
                identity
            },
            document.at(found.span),
        )
    }
}
