//! Reads each file, and notes for it the rules whose prefilter it passes.

mod closing;
mod imports;
mod search;
mod sites;
mod survey;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
pub(super) use sites::{in_scope, sites};

use super::Run;
use super::doubts::LostName;
use super::task::Task;
use crate::base::encoding;
use crate::base::omission::Omission;
use crate::base::problem::Problem;
use crate::check::vocabulary::Vocabulary;
use crate::check::{Depth, Doubt, Judge, Lead, Leftovers, Surroundings, Unresolved};
use crate::files::{self, Skip};
use crate::lang::{Language, scripts};
use crate::register::site::Site;
use crate::register::verdict::Coverage;
use crate::workspace::{Member, Source};

#[derive(Default)]
pub(super) struct Scanned {
    pub files: usize,
    /// For each task, by the path from the project's folder: the files that were parsed, and those with entries that were left out.
    pub by_task: Vec<BTreeMap<String, Judged>>,
    /// Each with its task.
    pub lost_names: Vec<(usize, LostName)>,
    /// Listed files that no rule read after all.
    pub skipped: Vec<Skip>,
    pub unresolved: Vec<Unresolved>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Each with its task, and the language of the file that gave it.
    leads: BTreeSet<(usize, Language, Lead)>,
    /// Whether a file that lacks a rule's words is broken. Only a survey can tell if that matters.
    needs_survey: bool,
}

pub(super) struct Judged {
    pub coverage: Coverage,
    pub sites: Vec<Site>,
    pub doubts: Vec<Doubt>,
}

impl From<Coverage> for Judged {
    fn from(coverage: Coverage) -> Self {
        Self { coverage, sites: Vec::new(), doubts: Vec::new() }
    }
}

thread_local! {
    /// Most files are read and dropped at once, so each thread reuses one buffer.
    static BYTES: RefCell<Vec<u8>> = RefCell::new(Vec::with_capacity(1 << 18));
}

struct Scanner<'a> {
    run: &'a Run<'a>,
    member: &'a Member,
    tasks: &'a [Task],
    surroundings: &'a [Surroundings<'a>],
    judges: &'a [Judge<'a>],
    /// For each task, whether leads pick the files to follow. Else all of its files are followed in full.
    are_surveyed: Vec<bool>,
    files: AtomicUsize,
    kept_bytes: AtomicUsize,
    scanned: Mutex<Scanned>,
}

/// A file that some task judges, or looks to for leads.
struct File<'a> {
    path: &'a str,
    source: Source<'a>,
    size: usize,
    /// Whether it is neither generated nor minified.
    is_written: bool,
    leftovers: Leftovers,
    work: Vec<Work>,
}

/// One task's business with one file.
struct Work {
    task: usize,
    is_judged: bool,
    /// How far its names have been followed.
    done: Option<Depth>,
    /// Whether nothing but thoroughness spoke for that.
    is_idle: bool,
    due: Option<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    depth: Depth,
    finds: bool,
    leads: bool,
    /// Whether nothing but thoroughness speaks for it.
    is_idle: bool,
    /// Whether all names are followed only because the rounds have run out.
    is_forced: bool,
}

pub(super) fn scan(run: &Run, member: &Member, tasks: &[Task]) -> Scanned {
    let (project, modules) = (&member.project, &run.modules);
    let follows: Vec<_> =
        tasks.iter().map(|task| |path: &str| project.follows_for(&task.rule, modules.view(), path)).collect();
    let surroundings: Vec<_> = tasks
        .iter()
        .zip(&follows)
        .map(|(task, follows)| Surroundings { modules, root: &project.root, follows, scope: &task.rule.scope })
        .collect();
    let mut judges: Vec<_> =
        tasks.iter().zip(&surroundings).map(|(task, around)| task.rule.matcher().judge(around)).collect();
    for (task, judge) in tasks.iter().zip(&mut judges) {
        let Judge::Linked(linked) = judge else {
            run.notes.inspect(|it| it.keep(project, task, None));
            continue;
        };
        task.lessons.iter().for_each(|it| linked.recall(Arc::clone(it)));
        run.notes.inspect(|it| it.keep(project, task, linked.lessons()));
    }
    let attempt = |is_forced| {
        let scanned =
            Mutex::new(Scanned { by_task: tasks.iter().map(|_| BTreeMap::new()).collect(), ..Scanned::default() });
        let are_surveyed =
            tasks.iter().zip(&judges).map(|(task, judge)| survey::suits(run, member, task, judge, is_forced)).collect();
        Scanner {
            run,
            member,
            tasks,
            surroundings: &surroundings,
            judges: &judges,
            are_surveyed,
            files: AtomicUsize::new(0),
            kept_bytes: AtomicUsize::new(0),
            scanned,
        }
        .scan()
    };
    Some(attempt(false)).filter(|it| !it.needs_survey).unwrap_or_else(|| attempt(true))
}

impl<'a> Scanner<'a> {
    fn scan(self) -> Scanned {
        let others = self.unlisted();
        let listed =
            self.member.listing.files.par_iter().map(|it| (it, true)).chain(others.par_iter().map(|it| (it, false)));
        let mut files: Vec<_> =
            listed.filter_map(|(path, is_listed)| with_buffer(|bytes| self.filter(path, is_listed, bytes))).collect();
        self.search_all(files.iter_mut());
        self.judge_imports(&files);
        self.follow_leads(files);
        self.close();
        Scanned { files: self.files.into_inner(), ..self.scanned.into_inner().unwrap_or_else(PoisonError::into_inner) }
    }

    fn filter<'p>(&self, path: &'p str, is_listed: bool, bytes: &mut Vec<u8>) -> Option<File<'p>> {
        let request = Some(self.run.request).filter(|_| !self.is_cancelled())?;
        let source = Source::new(&**self.run.files, &self.member.project, &request.selection.named, path);
        let is_named_with_rule = source.is_named && !request.rules.is_empty();
        let mut judged: Vec<_> = (0..self.tasks.len()).filter(|_| is_listed).collect();
        self.leave_out(path, &source, &mut judged, |task| task.omission(&source, is_named_with_rule));
        let helps = |task: usize| self.are_surveyed[task] && self.may_help(task, path);
        if judged.is_empty() && !(0..self.tasks.len()).any(helps) {
            return None;
        }
        let content = self.content(path, bytes);
        let guess = content.as_ref().ok().and_then(|it| scripts::not_written_code(&source.typed, it));
        let is_binary = || match &content {
            Ok(content) => encoding::is_binary(content),
            Err(_) => self
                .run
                .files
                .start_of(path)
                .is_some_and(|it| encoding::decode_utf16(&it).is_none() && encoding::is_binary(&it)),
        };
        self.leave_out(path, &source, &mut judged, |task| source.omission_by_content(&task.rule, guess, is_binary));
        [&self.files, &*request.progress]
            .into_iter()
            .for_each(|it| _ = it.fetch_add(usize::from(!judged.is_empty()), Ordering::Relaxed));
        let vocabulary = OnceCell::new();
        let work = (0..self.tasks.len()).filter(|task| judged.contains(task) || (guess.is_none() && helps(*task))).map(
            |task| {
                let is_judged = judged.contains(&task);
                Work {
                    task,
                    is_judged,
                    done: None,
                    is_idle: false,
                    due: self.first_step(task, is_judged, (path, &source), (content.as_deref().ok(), &vocabulary)),
                }
            },
        );
        let work: Vec<_> =
            work.filter(|it| it.due.is_some() || !matches!(self.judges[it.task], Judge::Alone(_))).collect();
        (!work.is_empty()).then(|| File {
            path,
            source,
            work,
            is_written: guess.is_none(),
            leftovers: Leftovers { vocabulary: vocabulary.into_inner(), ..Leftovers::default() },
            size: content.map_or(0, |it| it.len()),
        })
    }

    fn first_step(
        &self,
        task: usize,
        is_judged: bool,
        (path, source): (&str, &Source),
        (content, vocabulary): (Option<&[u8]>, &OnceCell<Arc<Vocabulary>>),
    ) -> Option<Step> {
        let language = Language::of_path(&source.typed).map(Language::family);
        let listed = |bytes| Arc::clone(vocabulary.get_or_init(|| Arc::new(Vocabulary::of(language, bytes))));
        let typed = source.typed_for(&self.tasks[task].rule);
        // A file with entries is parsed even with no trigger in it: broken, it could prove none of them stale.
        let has_entries = is_judged && self.tasks[task].has_entries_in(source.relative);
        let whole = Step { depth: Depth::All, finds: true, leads: false, is_idle: false, is_forced: false };
        match &self.judges[task] {
            Judge::Alone(matcher) => {
                (has_entries || content.is_none_or(|it| matcher.may_match(typed, it))).then_some(whole)
            }
            Judge::Linked(linked) => {
                let finds = is_judged && (has_entries || content.is_none_or(|it| linked.may_match(typed, it)));
                if !self.are_surveyed[task] {
                    return Some(Step { is_idle: !finds && !self.run.is_recalling, ..whole });
                }
                let leads =
                    (finds && linked.learns()) || content.is_none_or(|it| linked.may_lead(typed, it, &|| listed(it)));
                (finds || leads).then_some(Step {
                    depth: if has_entries { Depth::All } else { Depth::OwnWords },
                    finds,
                    leads,
                    ..whole
                })
            }
            // The graph keeps what is read now, or why nothing could be.
            Judge::Imports(_) => {
                drop(self.run.modules.edges(path, content));
                None
            }
        }
    }

    /// Drops the tasks that do not read the file. If that is all of them, accounts for the file.
    fn leave_out(&self, path: &str, source: &Source, tasks: &mut Vec<usize>, why: impl Fn(&Task) -> Option<Omission>) {
        let mut telling = None;
        tasks.retain(|&index| {
            let Some(omission) = why(&self.tasks[index]) else { return true };
            if self.tasks[index].has_entries_in(source.relative) {
                self.note(index, source, Coverage::Unscanned(omission).into());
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
    }

    /// The file's bytes, with UTF-16 turned into UTF-8 so that the prefilter finds its words.
    fn content<'b>(&self, path: &str, bytes: &'b mut Vec<u8>) -> io::Result<Cow<'b, [u8]>> {
        self.run.files.read(path, bytes).and_then(|()| files::check_size(bytes))?;
        Ok(encoding::decode_utf16(bytes).map_or(Cow::Borrowed(bytes), |text| Cow::Owned(text.into_bytes())))
    }

    fn is_cancelled(&self) -> bool {
        self.run.request.is_cancelled.load(Ordering::Relaxed)
    }

    fn note(&self, task: usize, source: &Source, judged: Judged) {
        self.record(|scanned| drop(scanned.by_task[task].insert(source.relative.to_owned(), judged)));
    }

    fn record<T>(&self, change: impl FnOnce(&mut Scanned) -> T) -> T {
        change(&mut self.scanned.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn with_buffer<T>(work: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    // A thread may take up another file while it waits within one, so the buffer is lent and not borrowed.
    let mut bytes = BYTES.take();
    let result = work(&mut bytes);
    BYTES.set(bytes);
    result
}
