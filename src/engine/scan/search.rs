//! Runs on each file the work that is due for it, with one parse for all rules.

use std::cell::{LazyCell, OnceCell};
use std::cmp::Reverse;
use std::sync::atomic::Ordering;

use rayon::prelude::*;

use super::{File, Judged, Scanner, Work, in_scope, sites, with_buffer};
use crate::base::document::Document;
use crate::base::encoding;
use crate::check::{Depth, Findings, Input, Judge, Lead, RuleKind};
use crate::lang::{Arena, Unreadable, unless_it_crashes};
use crate::register::verdict::{Coverage, Failure};

/// The trees of so much code are kept for a later round. A tree is many times the size of its text.
const MOST_KEPT_BYTES: usize = 8 << 20;

impl Scanner<'_> {
    pub(super) fn search_all<'f, 'p: 'f>(&self, files: impl Iterator<Item = &'f mut File<'p>>) {
        let mut due: Vec<_> = files.filter(|file| file.work.iter().any(|it| it.due.is_some())).collect();
        // Largest first, so that no thread is left with a long file at the end.
        due.sort_by_key(|it| Reverse(it.size));
        due.into_iter()
            .take_while(|_| !self.is_cancelled())
            .par_bridge()
            .for_each(|file| with_buffer(|bytes| self.search(file, bytes)));
    }

    fn search(&self, File { path, source, work, is_written, leftovers, size }: &mut File, bytes: &mut Vec<u8>) {
        self.kept_bytes.fetch_sub(leftovers.parsed.get_mut().as_ref().map_or(0, |_| *size), Ordering::Relaxed);
        let content =
            self.content(path, bytes).map_err(|cause| Unreadable::because(format!("it cannot be read: {cause}")));
        let (text, arena) = (encoding::decode(content.as_deref().unwrap_or_default()), Arena::default());
        let (mut code, plain) =
            (Input::new(&arena, &source.typed, &text), LazyCell::new(|| Input::new(&arena, source.relative, &text)));
        let is_linked = |it: &Work| it.due.is_some() && matches!(self.judges[it.task], Judge::Linked(_));
        if *is_written && content.is_ok() && work.iter().any(is_linked) {
            code = code.sharing_outline(&self.run.modules, path);
        }
        let (mut code, path) = (code.reusing(leftovers), *path);
        let mut lean = OnceCell::new();
        let document = LazyCell::new(|| Document::new(path, &*text));
        for work in work.iter_mut() {
            let Some(mut step) = work.due.take() else { continue };
            let (rule, judge) = (&self.tasks[work.task].rule, &self.judges[work.task]);
            let input = match () {
                () if source.typed_for(rule) != source.typed => &*plain,
                // A pattern or a text rule may speak of the whole file.
                () if rule.scope.skips_tests
                    && matches!(rule.kind, Some(RuleKind::Call | RuleKind::Flow | RuleKind::Handler)) =>
                {
                    lean.get_or_init(|| code.without_tests(path)).as_ref().unwrap_or(&code)
                }
                () => &code,
            };
            // A broken file has no names to follow, so in this round and later ones its words still tell whether it matters.
            if step.is_forced && input.tree().is_err() {
                (step.depth, step.is_idle) = (Depth::OwnWords, false);
            }
            (work.done, work.is_idle) =
                ((step.finds || !work.is_judged).then_some(step.depth).or(work.done), step.is_idle);
            let found = step
                .finds
                .then(|| content.as_ref().map_err(Clone::clone).and_then(|_| judge.find(path, input, step.depth)));
            if let (true, Judge::Linked(linked), Some(language)) = (step.leads, judge, input.language)
                && !(linked.learns() && matches!(found, Some(Ok(_))))
            {
                let leads = content
                    .as_ref()
                    .map_err(Clone::clone)
                    .and_then(|_| unless_it_crashes(|| Ok(linked.leads(path, input, step.depth))));
                let leads = leads.unwrap_or_else(|_| vec![Lead::Module(path.to_owned())]);
                self.record(|it| it.leads.extend(leads.into_iter().map(|lead| (work.task, language.family(), lead))));
            }
            let Some(found) = found else { continue };
            let judged = match found {
                Ok(Findings { matches, doubts }) => {
                    let matches = in_scope(rule, source.relative, input, matches);
                    let sites = if matches.is_empty() {
                        Vec::new()
                    } else {
                        sites(rule, source.relative, &document, &self.run.modules, matches)
                    };
                    Judged { coverage: Coverage::Scanned, sites, doubts }
                }
                Err(_) if step.is_idle => {
                    self.record(|it| it.needs_survey |= !self.are_surveyed[work.task]);
                    continue;
                }
                Err(Unreadable { cause, at }) => {
                    Coverage::Unjudged(Failure { cause, at: at.map(|span| document.at(span)) }).into()
                }
            };
            self.note(work.task, source, judged);
        }
        let may_return = |it: &Work| matches!(&self.judges[it.task], Judge::Linked(it) if it.may_return_to(path));
        let used = lean.get_mut().and_then(Option::as_mut).unwrap_or(&mut code).take_parsed();
        let make_room = |kept: usize| Some(kept + *size).filter(|it| *it <= MOST_KEPT_BYTES);
        let has_room = || self.kept_bytes.fetch_update(Ordering::Relaxed, Ordering::Relaxed, make_room).is_ok();
        leftovers
            .parsed
            .replace(used.or(leftovers.parsed.take()).filter(|_| work.iter().any(may_return) && has_room()));
    }
}
