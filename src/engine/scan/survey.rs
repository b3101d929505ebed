//! Finds the files that matter to a rule only through others, without parsing the rest.
//!
//! Following every name of a file is exact, and for a few files it is also quickest. For many, the files that have the
//! rule's own words are read first. What they export is searched for next, and so on.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::{File, Scanner, Step, with_buffer};
use crate::base::paths;
use crate::check::vocabulary::{Vocabulary, Words, word};
use crate::check::{Depth, Judge, Lead, Leftovers};
use crate::engine::Run;
use crate::engine::task::Task;
use crate::lang::Language;
use crate::workspace::Member;

/// So many files, or such a part of those listed, are followed in full rather than surveyed.
const FEW_FILES: usize = 64;
const SMALL_PART: usize = 20;
/// Each round looks at all files again. After this many, the rest are followed in full instead.
const MOST_ROUNDS: usize = 6;

pub(super) fn suits(run: &Run, member: &Member, task: &Task, judge: &Judge, is_forced: bool) -> bool {
    let few = FEW_FILES.max(member.listing.files.len() / SMALL_PART);
    let is_all = task.rule.scope.include.is_none() && run.request.selection.targets.contains(&member.project.root);
    let Judge::Linked(linked) = judge else { return false };
    // What a callee does may depend on any number of files, so a rule that learns surveys for any file that imports.
    let is_linked = |path: &str| {
        run.modules.unit(path).map_or(true, |it| it.language == Language::Go || !it.outline.imports.is_empty())
    };
    let judged = || member.read_by(&**run.files, &task.rule);
    !linked.needs_every_file()
        && !run.is_recalling
        && (is_forced || is_all || judged().nth(few).is_some() || (linked.learns() && judged().any(is_linked)))
}

/// The new leads of one task in one language.
struct Leads {
    /// For a file that has not been judged, and for one that has been by the rule's own words.
    words: [Words; 2],
    modules: Vec<String>,
    /// Each folder with its words, and with those that other packages can take.
    packages: Vec<(String, [Words; 2])>,
}

impl Scanner<'_> {
    /// The project's files that a partial run has not listed, if they may give leads.
    pub(super) fn unlisted(&self) -> Vec<String> {
        let (run, project) = (self.run, &self.member.project);
        if !self.are_surveyed.contains(&true) || run.request.selection.targets.contains(&project.root) {
            return Vec::new();
        }
        let listed: HashSet<_> = self.member.listing.files.iter().collect();
        let family = |path: &str| Language::of_path(path).map(Language::family);
        let families: HashSet<_> = listed
            .iter()
            .map(|it| family(it).or_else(|| crate::lang::extension(it).is_none().then_some(Language::Shell)))
            .collect();
        let mut all = run.workspace.all_files(&**run.files, &run.request.selection, project);
        // A script with no extension may be of any language.
        all.retain(|it| {
            !listed.contains(it) && (families.contains(&family(it)) || families.contains(&Some(Language::Shell)))
        });
        all
    }

    pub(super) fn may_help(&self, task: usize, path: &str) -> bool {
        let reads = |it: Language| self.tasks[task].rule.matcher().reads(&it.some_file());
        let is_kin = |own: Language| Language::ALL.into_iter().any(|it| it.family() == own.family() && reads(it));
        let is_wanted = matches!(&self.judges[task], Judge::Linked(it) if it.looks_into(path));
        is_wanted && Language::of_path(path).is_some_and(is_kin) && (self.surroundings[task].follows)(path)
    }

    pub(super) fn follow_leads(&self, files: Vec<File>) {
        let mut files: HashMap<_, _> = files.into_iter().map(|it| (it.path, it)).collect();
        let mut known = BTreeSet::new();
        for round in 0.. {
            self.settle(&mut files);
            let mut fresh: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for found in
                self.record(|it| std::mem::take(&mut it.leads)).into_iter().filter(|it| known.insert(it.clone()))
            {
                fresh.entry((found.0, found.1)).or_default().push(found.2);
            }
            if fresh.is_empty() || self.is_cancelled() {
                return;
            }
            let fresh: BTreeMap<_, _> = fresh.into_iter().map(|(key, leads)| (key, self.sorted(key, &leads))).collect();
            files
                .par_iter_mut()
                .for_each(|(_, file)| with_buffer(|bytes| self.pick(file, &fresh, round >= MOST_ROUNDS, bytes)));
            self.search_all(files.values_mut());
        }
    }

    /// Goes back to the files that learning rules name, until they name none. That reads no other file.
    fn settle(&self, files: &mut HashMap<&str, File>) {
        loop {
            let (mut due, mut is_settled) = (BTreeMap::new(), true);
            for (task, judge) in self.judges.iter().enumerate() {
                let Judge::Linked(linked) = judge else { continue };
                for (language, lead) in linked.settle() {
                    let Lead::File { path, is_judged } = lead else {
                        self.record(|it| it.leads.insert((task, language, lead)));
                        continue;
                    };
                    // Even if the file is not here, as an ignored one is not, others may be waiting for the next round.
                    is_settled = false;
                    due.extend(files.remove_entry(path.as_str()));
                    for work in due
                        .get_mut(path.as_str())
                        .into_iter()
                        .flat_map(|it: &mut File| &mut it.work)
                        .filter(|it| it.task == task)
                    {
                        let depth = work.done.unwrap_or(Depth::OwnWords);
                        work.due = Some(Step {
                            depth,
                            finds: is_judged && work.is_judged && work.done.is_some(),
                            leads: true,
                            is_idle: work.is_idle,
                            is_forced: false,
                        });
                    }
                }
            }
            if is_settled {
                return;
            }
            self.search_all(due.values_mut());
            files.extend(due);
        }
    }

    fn sorted(&self, (task, language): (usize, Language), leads: &[Lead]) -> Leads {
        let typed = language.some_file();
        let is_news = |lead: &Lead| matches!(&self.judges[task], Judge::Linked(it) if it.is_news(&typed, lead));
        let words = |are_all: bool| {
            let chosen = leads.iter().filter(|it| are_all || is_news(it));
            chosen.filter_map(|it| if let Lead::Word(name) = it { Some(word(name)) } else { None }).collect()
        };
        let modules = leads.iter().filter_map(|it| if let Lead::Module(path) = it { Some(path.clone()) } else { None });
        let mut packages: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for lead in leads {
            if let Lead::InPackage { word, folder } = lead {
                packages.entry(folder.clone()).or_default().push(word.as_str());
            }
        }
        let filters = |words: Vec<&str>| {
            [false, true].map(|is_far| {
                words.iter().filter(|it| !is_far || it.starts_with(char::is_uppercase)).map(|it| word(it)).collect()
            })
        };
        let packages = packages.into_iter().map(|(folder, words)| (folder, filters(words))).collect();
        Leads { words: [words(true), words(false)], modules: modules.collect(), packages }
    }

    fn pick(
        &self,
        File { path, source, work, leftovers: Leftovers { vocabulary, .. }, .. }: &mut File,
        fresh: &BTreeMap<(usize, Language), Leads>,
        is_last: bool,
        bytes: &mut Vec<u8>,
    ) {
        let Some(language) = Language::of_path(&source.typed).map(Language::family) else { return };
        let open: Vec<_> = work
            .iter_mut()
            .filter(|it| {
                it.done != Some(Depth::All) && matches!(&self.judges[it.task], Judge::Linked(it) if it.can_use(path))
            })
            .filter_map(|it| Some((fresh.get(&(it.task, language))?, it)))
            .collect();
        let content = LazyCell::new(|| self.content(path, bytes).unwrap_or_default());
        let mut has_any = |words: &Words| {
            !words.is_empty()
                && vocabulary.get_or_insert_with(|| Arc::new(Vocabulary::of(Some(language), &content))).has_any(words)
        };
        for (leads, work) in open {
            let learns = matches!(&self.judges[work.task], Judge::Linked(it) if it.learns());
            let imports_one = !leads.modules.is_empty() && self.run.modules.may_import(path, &content, &leads.modules);
            let is_led_to = imports_one
                || has_any(&leads.words[usize::from(work.done.is_some())])
                || (work.done.is_none()
                    && leads.packages.iter().any(|(folder, [near, far])| match paths::parent(path) == folder {
                        true => has_any(near),
                        false => has_any(far) && self.run.modules.may_import_package(&content, folder),
                    }));
            // A rule that learns takes the leads' words for its own. For any other, some of them are.
            let has_own_words = is_led_to && !imports_one && !is_last && (learns || !has_any(&leads.words[1]));
            let step = Step {
                depth: if has_own_words { Depth::OwnWords } else { Depth::All },
                finds: work.is_judged,
                leads: learns || !is_last,
                is_idle: !is_led_to && work.done.is_none(),
                is_forced: learns && !imports_one && is_last,
            };
            work.due = (is_led_to || is_last).then_some(step);
        }
    }
}
