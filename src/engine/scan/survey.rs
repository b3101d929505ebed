//! Finds the files that matter to a rule only through others, without parsing the rest.
//!
//! Following every name of a file is exact, and for a few files it is also quickest. For many, the files that have the
//! rule's own words are read first. What they export is searched for next, and so on.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rayon::prelude::*;

use super::{File, Scanner, Step, with_buffer};
use crate::check::{Depth, Judge, Lead, Prefilter};
use crate::engine::Run;
use crate::engine::task::Task;
use crate::lang::Language;
use crate::workspace::Member;

/// So many files, or such a part of those listed, are followed in full rather than surveyed.
const FEW_FILES: usize = 64;
const SMALL_PART: usize = 20;
/// Each round reads all files again. After this many, the rest are followed in full instead.
const MOST_ROUNDS: usize = 6;

pub(super) fn suits(run: &Run, member: &Member, task: &Task, judge: &Judge, is_forced: bool) -> bool {
    let few = FEW_FILES.max(member.listing.files.len() / SMALL_PART);
    let is_all = task.rule.scope.include.is_none() && run.request.selection.targets.contains(&member.project.root);
    matches!(judge, Judge::Linked(linked) if !linked.needs_every_file())
        && (is_forced || is_all || member.read_by(&**run.files, &task.rule).nth(few).is_some())
}

/// The new leads of one task in one language.
struct Leads {
    /// For a file that has not been judged, and for one that has been by the rule's own words.
    words: [Prefilter; 2],
    modules: Vec<String>,
}

impl Scanner<'_> {
    /// The project's files that a partial run has not listed, if they may give leads.
    pub(super) fn unlisted(&self) -> Vec<String> {
        let (run, project) = (self.run, &self.member.project);
        if !self.are_surveyed.contains(&true) || run.request.selection.targets.contains(&project.root) {
            return Vec::new();
        }
        let listed: HashSet<_> = self.member.listing.files.iter().collect();
        let mut all = run.workspace.all_files(&**run.files, &run.request.selection, project);
        all.retain(|it| !listed.contains(it));
        all
    }

    pub(super) fn may_help(&self, task: usize, path: &str) -> bool {
        let reads = |it: Language| self.tasks[task].rule.matcher().reads(&format!("_.{}", it.extensions()[0]));
        let is_kin = |own: Language| Language::ALL.into_iter().any(|it| it.family() == own.family() && reads(it));
        Language::of_path(path).is_some_and(is_kin) && (self.surroundings[task].follows)(path)
    }

    pub(super) fn follow_leads(&self, files: &mut [File]) {
        let mut known = BTreeSet::new();
        for round in 0..=MOST_ROUNDS {
            let mut fresh: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for found in
                self.record(|it| std::mem::take(&mut it.leads)).into_iter().filter(|it| known.insert(it.clone()))
            {
                fresh.entry((found.0, found.1)).or_default().push(found.2);
            }
            if fresh.is_empty() {
                return;
            }
            let fresh: BTreeMap<_, _> = fresh.into_iter().map(|(key, leads)| (key, self.sorted(key, &leads))).collect();
            files
                .par_iter_mut()
                .for_each(|file| with_buffer(|bytes| self.pick(file, &fresh, round == MOST_ROUNDS, bytes)));
            self.search_all(files);
        }
    }

    fn sorted(&self, (task, language): (usize, Language), leads: &[Lead]) -> Leads {
        let typed = format!("_.{}", language.extensions()[0]);
        let is_news = |lead: &Lead| matches!(&self.judges[task], Judge::Linked(it) if it.is_news(&typed, lead));
        let words = |are_all: bool| {
            Prefilter::of_words(
                leads
                    .iter()
                    .filter(|it| are_all || is_news(it))
                    .filter_map(|it| if let Lead::Word(word) = it { Some(word.as_str()) } else { None }),
            )
        };
        let modules = leads.iter().filter_map(|it| if let Lead::Module(path) = it { Some(path.clone()) } else { None });
        Leads { words: [words(true), words(false)], modules: modules.collect() }
    }

    fn pick(
        &self,
        File { path, source, work, .. }: &mut File,
        fresh: &BTreeMap<(usize, Language), Leads>,
        is_last: bool,
        bytes: &mut Vec<u8>,
    ) {
        let Some(language) = Language::of_path(&source.typed).map(Language::family) else { return };
        let open: Vec<_> = work
            .iter_mut()
            .filter(|it| it.done != Some(Depth::All))
            .filter_map(|it| Some((fresh.get(&(it.task, language))?, it)))
            .collect();
        let Some(content) = (!open.is_empty()).then(|| self.content(path, bytes).ok()).flatten() else { return };
        for (leads, work) in open {
            let is_led_to = leads.words[usize::from(work.done.is_some())].passes(&content)
                || self.run.modules.may_import(path, &content, &leads.modules);
            let step = Step {
                depth: Depth::All,
                finds: work.is_judged,
                leads: !is_last,
                is_idle: !is_led_to && work.done.is_none(),
            };
            work.due = (is_led_to || is_last).then_some(step);
        }
    }
}
