//! The summaries so far, and which files must be looked at again because of them.
//!
//! Files are analysed in rounds. Within one the ledger stands still, so no answer depends on an order or on threads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::offers::{Offer, Offers, family};
use super::summary::{Key, Summary};
use crate::check::Lead;
use crate::check::taint::Precision;
use crate::check::vocabulary::{Vocabulary, Word, Words};
use crate::lang::Language;
use crate::modules::Gap;

/// A path may grow with each turn of a cycle of calls, so a summary changes only so often.
const MOST_REVISIONS: usize = 8;

/// A round takes at least one in so many of the waiting files. Where each waits for the next, it would else take one.
const LEAST_SHARE: usize = 64;

/// A top-level name of a file.
pub type Root = (Arc<str>, String);
type Files = BTreeSet<Arc<str>>;

/// What one visit to one file has found out.
#[derive(Default)]
pub struct Report {
    pub summaries: Vec<(Key, Summary)>,
    /// Its top-level names that hold an outside value, each with a member of that which is a source.
    pub held: Vec<(String, Word)>,
    pub wanted: BTreeSet<Key>,
    /// What it has looked up for its code, and what for its exports.
    pub used: BTreeSet<Key>,
    pub passed_on: BTreeSet<Root>,
    /// The names under which others can take what it announces or passes on.
    pub offers: Vec<Offer>,
    pub leads: Vec<Lead>,
    /// The files that it needs and cannot see, which may be itself.
    pub gaps: Vec<Arc<Gap>>,
    /// With the members that it has followed; `None` if it has followed all of its names.
    pub vocabulary: Option<(Arc<Vocabulary>, Words)>,
    /// The exported functions that write a file atomically; `None` if they were not looked for.
    pub cures: Option<Vec<String>>,
    pub precision: Precision,
}

#[derive(Default)]
pub struct Ledger {
    /// Each with the number of its revisions.
    summaries: FxHashMap<Key, (Arc<Summary>, usize)>,
    wanted: FxHashMap<Arc<str>, BTreeSet<Key>>,
    /// The last names of what is announced under each.
    members: FxHashMap<Root, Words>,
    pub offers: Offers,
    leads: BTreeSet<(Option<Language>, Lead)>,
    users: FxHashMap<Arc<str>, FxHashMap<Key, Files>>,
    relays: FxHashMap<Root, Files>,
    gaps: FxHashMap<Arc<str>, Vec<Arc<Gap>>>,
    vocabularies: FxHashMap<Arc<str>, (Arc<Vocabulary>, Words)>,
    /// The files that each has used.
    needs: FxHashMap<Arc<str>, Files>,
    waiting: Files,
    /// A sweep judges each file once. Without that, the start of a cycle would settle anew for each change further on.
    swept: Files,
    for_next_sweep: Files,
    relaying: Files,
    due: Files,
    /// Whether those are due for new questions, and not for new answers.
    are_only_asked: bool,
    analysed: Files,
    pub cures: BTreeMap<Arc<str>, Vec<String>>,
    /// The files that were run less than exactly, for their cost.
    pub inexact: BTreeMap<Arc<str>, Precision>,
}

/// What one round has changed.
#[derive(Default)]
struct News {
    keys: Vec<Key>,
    roots: Vec<Root>,
    broken: Vec<Arc<str>>,
    wanted: Vec<Key>,
    offers: Offers,
    leads: Vec<(Arc<str>, Lead)>,
}

impl Ledger {
    pub fn summary(&self, key: &Key) -> Option<&Arc<Summary>> {
        self.summaries.get(key).map(|(summary, _)| summary)
    }

    /// What others have asked of a file, and what it has announced before.
    pub fn wanted_of(&self, file: &str) -> impl Iterator<Item = &Key> {
        self.wanted.get(file).into_iter().flatten()
    }

    pub fn members(&self, root: &Root) -> Option<&Words> {
        self.members.get(root)
    }

    pub fn vocabulary(&self, file: &str) -> Option<Arc<Vocabulary>> {
        self.vocabularies.get(file).map(|(vocabulary, _)| Arc::clone(vocabulary))
    }

    /// Whether an earlier visit has had the same words to go by.
    pub fn has_followed(&self, file: &str, words: &Words) -> bool {
        self.vocabularies.get(file).is_some_and(|(_, followed)| followed == words)
    }

    pub fn is_analysed(&self, file: &str) -> bool {
        self.analysed.contains(file)
    }

    /// Whether something has changed for the file since its last analysis.
    pub fn is_due(&self, file: &str) -> bool {
        self.due.contains(file)
    }

    /// Whether all that is left to do for the file in this round is to answer new questions.
    pub fn is_only_asked(&self, file: &str) -> bool {
        self.are_only_asked && self.is_due(file) && self.is_analysed(file)
    }

    /// The files that could not be analysed themselves.
    pub fn broken(&self) -> impl Iterator<Item = &Arc<Gap>> {
        self.gaps.iter().flat_map(|(file, gaps)| gaps.iter().filter(move |it| *it.path == **file))
    }

    /// A file that was not run exactly: this one, or one that it uses, however indirectly.
    pub fn inexact_behind(&self, file: &str) -> Option<Arc<str>> {
        let (mut pending, mut seen) = (vec![Arc::from(file)], Files::new());
        while let Some(next) = pending.pop().filter(|_| !self.inexact.is_empty()) {
            if self.inexact.contains_key(&next) {
                return Some(next);
            }
            pending
                .extend(self.needs.get(&next).into_iter().flatten().filter(|it| seen.insert(Arc::clone(it))).cloned());
        }
        None
    }

    pub fn gaps_of(&self, file: &str) -> &[Arc<Gap>] {
        self.gaps.get(file).map_or(&[], Vec::as_slice)
    }

    /// Takes in one round's reports. Returns each new lead, with the file that gave it.
    pub fn settle(&mut self, reports: BTreeMap<Arc<str>, Report>) -> Vec<(Arc<str>, Lead)> {
        let mut news = News::default();
        reports.into_iter().for_each(|(file, report)| self.take_in(file, report, &mut news));
        let of_keys = news.keys.iter().filter_map(|key| self.users.get(&key.file)?.get(key));
        let of_broken = news.broken.iter().filter_map(|it| self.users.get(it)).flat_map(FxHashMap::values);
        let mut judged: Files = of_keys.chain(of_broken).flatten().cloned().collect();
        let mut relays = std::mem::take(&mut self.relaying);
        relays.extend(news.roots.iter().filter_map(|it| self.relays.get(it)).flatten().cloned());
        for (file, (vocabulary, followed)) in self.vocabularies.iter().take_while(|_| !news.offers.is_empty()) {
            let (names, members) = news.offers.open_to(file, vocabulary);
            if !names.is_empty() {
                (if members.is_subset(followed) { &mut relays } else { &mut judged }).insert(Arc::clone(file));
            }
        }
        let is_new = |key: &Key| self.wanted.entry(Arc::clone(&key.file)).or_default().insert(key.clone());
        let asked: Files = news.wanted.into_iter().filter(is_new).map(|it| it.file).collect();
        // A file waits until all questions are answered, and for those that it uses, so that it runs once with all of their news.
        for file in judged {
            (if self.swept.contains(&file) { &mut self.for_next_sweep } else { &mut self.waiting }).insert(file);
        }
        let judged = if asked.is_empty() { self.take_ready() } else { Files::new() };
        self.are_only_asked = !asked.is_empty();
        self.due = asked.union(&judged).cloned().collect();
        // Those that only pass names on go last, when there is most to pass on.
        if !self.due.is_empty() {
            self.relaying = std::mem::take(&mut relays);
        }
        let lead = |file: &Arc<str>| {
            (Arc::clone(file), Lead::File { path: file.to_string(), is_judged: judged.contains(file) })
        };
        news.leads.extend(self.due.union(&relays).map(lead));
        news.leads
    }

    fn take_ready(&mut self) -> Files {
        if self.waiting.is_empty() {
            (self.waiting, self.swept) = (std::mem::take(&mut self.for_next_sweep), Files::new());
        }
        let ready = self.ready();
        ready.iter().for_each(|it| self.swept.extend(self.waiting.take(it)));
        ready
    }

    /// The waiting files that lead to no other, however indirectly. A cycle is cut where the search comes back to it.
    fn ready(&self) -> Files {
        if self.waiting.len() < 2 {
            return self.waiting.clone();
        }
        let needs = |file: &Arc<str>| self.needs.get(file).into_iter().flatten();
        // Whether a file is waiting or leads to one. It is false until the file's search has ended.
        let (mut is_unsettled, mut ready) = (FxHashMap::default(), Files::new());
        let least = self.waiting.len() / LEAST_SHARE;
        for start in &self.waiting {
            let mut path = Vec::from_iter((!is_unsettled.contains_key(start)).then(|| (start, needs(start))));
            while let Some((file, rest)) = path.last_mut() {
                let file = *file;
                is_unsettled.insert(file, false);
                if let Some(next) = rest.find(|it| !is_unsettled.contains_key(it)) {
                    path.push((next, needs(next)));
                    continue;
                }
                let (is_waiting, is_blocked) = (self.waiting.contains(file), needs(file).any(|it| is_unsettled[it]));
                ready.extend((is_waiting && (!is_blocked || ready.len() < least)).then(|| Arc::clone(file)));
                is_unsettled.insert(file, is_waiting || is_blocked);
                path.pop();
            }
        }
        ready
    }

    fn take_in(&mut self, file: Arc<str>, report: Report, news: &mut News) {
        for key in report.used {
            self.needs.entry(Arc::clone(&file)).or_default().insert(Arc::clone(&key.file));
            self.users.entry(Arc::clone(&key.file)).or_default().entry(key).or_default().insert(Arc::clone(&file));
        }
        report
            .passed_on
            .into_iter()
            .for_each(|root| _ = self.relays.entry(root).or_default().insert(Arc::clone(&file)));
        news.wanted.extend(report.wanted);
        if report.precision > self.inexact.get(&file).copied().unwrap_or_default() {
            self.inexact.insert(Arc::clone(&file), report.precision);
        }
        // A gap is never taken back, so this ends too.
        if !report.gaps.is_empty() && !self.gaps.contains_key(&file) {
            self.gaps.insert(Arc::clone(&file), report.gaps);
            news.broken.push(Arc::clone(&file));
        }

        let announced = report.summaries.iter().filter(|it| it.1.is_announced);
        for (name, member) in announced.map(|(key, _)| (key.root().to_owned(), key.last_word())).chain(report.held) {
            let root = (Arc::clone(&file), name);
            if self.members.entry(root.clone()).or_default().insert(member) {
                news.roots.push(root);
            }
        }
        for (key, summary) in report.summaries {
            self.wanted.entry(Arc::clone(&file)).or_default().insert(key.clone());
            let (old, revisions) = self.summaries.entry(key.clone()).or_default();
            if **old != summary && *revisions < MOST_REVISIONS {
                news.keys.extend((!old.is_inert() || !summary.is_inert()).then_some(key));
                (*old, *revisions) = (Arc::new(summary), *revisions + 1);
            }
        }
        report.offers.into_iter().filter_map(|it| self.offers.add(it)).for_each(|it| _ = news.offers.add(it));
        let is_new = |lead: &Lead| self.leads.insert((family(&file), lead.clone()));
        news.leads.extend(report.leads.into_iter().filter(is_new).map(|it| (Arc::clone(&file), it)));
        match report.vocabulary {
            Some(own) => self.vocabularies.insert(Arc::clone(&file), own),
            None => self.vocabularies.remove(&file),
        };
        let Some(cures) = report.cures else { return };
        self.analysed.insert(Arc::clone(&file));
        if cures.is_empty() {
            self.cures.remove(&file)
        } else {
            self.cures.insert(file, cures)
        };
    }
}
