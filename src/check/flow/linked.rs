//! A flow rule in one project.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::aliases::{self, Aliases};
use super::analysis::{Analysis, Found, Order, Outcome, Summaries};
use super::callees::{Blank, Callees};
use super::exports::Exports;
use super::filters::Filters;
use super::ledger::{Ledger, Report};
use super::makeup::{self, Makeup};
use super::offers::family;
use super::reconcile::reconciled;
use super::summary::{Key, Summary, Topic, one_for_each, root_of};
use super::{Flows, blanks, left_out, spec};
use crate::analysis::Tree;
use crate::base::memo::Memo;
use crate::base::paths;
use crate::check::by_language::Lazily;
use crate::check::linker::{CONSTRUCTORS, KnownConstants, Linker};
use crate::check::taint::Precision;
use crate::check::trigger::Prefilter;
use crate::check::vocabulary::{Vocabulary, Words, word};
use crate::check::{Depth, Doubt, Findings, Input, Lead, Lessons, Linked, Surroundings, Unknown, Unresolved};
use crate::identity::Identity;
use crate::identity::digest::is_digest;
use crate::lang::outline::Owners;
use crate::lang::{Language, Unreadable, is_test_path, supports_tests};
use crate::modules::{Gap, Known, Place, Resolver, Unit, is_source};

pub(super) struct LinkedFlows<'m> {
    rule: &'m Flows,
    around: &'m Surroundings<'m>,
    known: Known,
    /// The same if no file were left out.
    known_of_all: Known,
    constants: KnownConstants,
    analyses: Lazily<&'m spec::Calls, Box<dyn Analysis>>,
    /// The files that have passed a limit. Each further try would take as long.
    faults: Memo<String, Unreadable>,
    own_sites: Memo<String, Result<Vec<Found>, Unreadable>>,
    /// Those of the files whose entries are in doubt.
    calls: Memo<String, Option<Arc<left_out::Calls>>>,
    makeups: Memo<String, Arc<[Makeup]>>,
    ledger: Arc<RwLock<Ledger>>,
    /// Whether the ledger is an earlier run's, and stays as it is.
    is_recalled: bool,
    /// Those of the round under way.
    reports: Mutex<BTreeMap<Arc<str>, Report>>,
}

impl<'m> LinkedFlows<'m> {
    pub fn new(rule: &'m Flows, around: &'m Surroundings<'m>) -> Self {
        let (known, known_of_all, own_sites, calls, makeups, ledger, reports) = Default::default();
        Self {
            rule,
            around,
            known,
            known_of_all,
            faults: Memo::default(),
            constants: KnownConstants::default(),
            analyses: rule.languages.afresh(),
            own_sites,
            calls,
            makeups,
            ledger,
            reports,
            is_recalled: false,
        }
    }

    fn analysis(&self, path: &str) -> Option<&dyn Analysis> {
        let compile = |language, calls: &&spec::Calls| {
            self.rule.analysis(language, calls, &|names| names.in_project(language, self.around, &self.known))
        };
        self.analyses.get_kin(path, compile).map(|it| &**it)
    }

    fn passes(&self, path: &str, passes: impl Fn(&Filters) -> bool) -> bool {
        self.analysis(path).is_some_and(|it| passes(it.filters()))
    }

    fn ledger(&self) -> RwLockReadGuard<'_, Ledger> {
        self.ledger.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, file: &str, report: Report) {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner).insert(file.into(), report);
    }

    /// Where tests are left out, so is what they define. A declaration file defines nothing.
    fn is_left_out(&self, file: &str) -> bool {
        is_declaration(file) || (self.around.scope.skips_tests() && is_test_path(&self.around.relative(file)))
    }

    /// Judges the file if `finds`, and reports what others can learn from it.
    fn visit(&self, file: &str, input: &Input, depth: Depth, finds: bool) -> Result<Findings, Unreadable> {
        let Some(analysis) = self.analysis(input.path) else { return Ok(Findings::default()) };

        let (ledger, filters) = (self.ledger(), analysis.filters());
        let linker = |depth| Linker::new(self.around, &self.known, (file, input), &filters.relayed, depth);
        let vocabulary = ledger.vocabulary(file).unwrap_or_else(|| input.vocabulary());
        let (offered, words) = ledger.offers.open_to(file, &vocabulary);
        let passes = |filter: &Prefilter| filter.passes_with(input.text.as_bytes(), &vocabulary);
        // A file that names an announced type and none of its announced methods can only pass the type on.
        let may_act = || depth == Depth::All || !words.is_empty() || passes(&filters.seed);
        let is_active =
            ledger.is_due(file) || ((finds || !ledger.is_analysed(file) || depth == Depth::All) && may_act());
        let mut report = Report {
            vocabulary: (depth != Depth::All).then(|| (Arc::clone(&vocabulary), words.clone())),
            ..Report::default()
        };
        let callees = Callees::new(
            linker(Depth::All).sharing(&self.constants),
            &ledger,
            (filters, analysis.writes_files()),
            file,
            (depth, words),
        );
        let findings =
            if is_active { self.analyse(analysis, input, &callees, finds, &mut report)? } else { Findings::default() };
        if self.is_recalled {
            return Ok(findings);
        } else if !self.is_left_out(file) {
            let fresh = report.summaries.iter().filter(|it| it.1.is_announced).map(|it| &it.0);
            let earlier = ledger.wanted_of(file).filter(|key| ledger.summary(key).is_some_and(|it| it.is_announced));
            let mut own: BTreeMap<_, Words> = BTreeMap::new();
            fresh
                .chain(earlier)
                .for_each(|key| _ = own.entry(key.root().to_owned()).or_default().insert(key.last_word()));
            let may_relay = depth == Depth::All
                || (!ledger.has_followed(file, &callees.words)
                    && (!callees.words.is_empty() || passes(&filters.relay)));
            let (relaying, is_lead) = (linker(depth), |name: &str| callees.words.contains(&word(name)));
            let sources = filters.sources.iter().filter(|_| may_relay);
            for (holder, member) in sources.flat_map(|it| relaying.holders(it, &is_lead)) {
                own.entry(root_of(holder).to_owned()).or_default().insert(word(member));
                report.held.push((root_of(holder).to_owned(), word(member)));
            }
            if !own.is_empty() || !offered.is_empty() || depth == Depth::All {
                // Broken, it may hide that it passes a name on.
                let unit = input.unit(file)?;
                let makeups = self.makeups.get(file, || makeup::of(&unit.outline).into());
                Aliases {
                    callees: &callees,
                    own,
                    carriers: offered,
                    passed_on: BTreeSet::new(),
                    known: BTreeMap::new(),
                }
                .report(&makeups, &mut report);
            }
            for lead in if may_relay { relaying.public_leads(&is_lead) } else { Vec::new() } {
                match lead {
                    // `from io import open` gives others no word that they lack.
                    Lead::Word(name) if filters.relayed.has_name(&name) => {}
                    Lead::Word(name) => aliases::offer(&callees, &name, [word(&name)].into(), &mut report),
                    other => report.leads.push(other),
                }
            }
        }
        (report.wanted, report.used) = (callees.wanted.take(), callees.used.take());
        self.report(file, report);
        Ok(findings)
    }

    fn analyse(
        &self,
        analysis: &dyn Analysis,
        input: &Input,
        callees: &Callees,
        finds: bool,
        report: &mut Report,
    ) -> Result<Findings, Unreadable> {
        let (file, filters, mut graph) = (&*callees.file, analysis.filters(), input.graph()?);
        graph.links = Some(callees);
        let (facts, path) = (&graph.tree.facts, self.around.relative(file));
        let counts = |node| {
            !self.around.scope.is_seam(&path, facts.symbol_at(facts.span(node)))
                && !facts.is_test_code(facts.span(node))
        };
        let exports = LazyCell::new(|| Exports::new(&graph, callees.linker.unit().map(|it| &it.outline)));
        let is_addition = !finds && callees.ledger.is_only_asked(file);
        self.faults.known(file).filter(|_| !is_addition).map_or(Ok(()), Err)?;
        let wanted = callees.ledger.wanted_of(file).filter(|it| !is_addition || callees.ledger.summary(it).is_none());
        let is_test = || self.around.scope.skips_tests() && self.around.modules.is_test_module(file);
        let wanted = (!self.is_left_out(file) && !self.is_recalled && !is_test()).then(|| wanted.cloned().collect());
        let own = (finds && analysis.writes_files()).then(|| self.alone(analysis, file, input));
        let own_sinks = own.iter().flatten().flatten().map(|it| it.sink.0).collect();
        let order = Order { exports: &|| &exports, wanted, is_addition, counts: &counts, own_sinks };
        let Outcome { found, fed, fault, precision, summaries: Summaries { all, cures } } =
            analysis.linked(input, &graph, callees, &order);
        fault.map_or(Ok(()), |it| Err(self.faults.keep(file.to_owned(), it)))?;
        report.precision = precision;
        // What it no longer does must be taken back.
        let mut all = one_for_each(all);
        order.wanted().iter().for_each(|key| _ = all.entry(key.clone()).or_default());
        (report.summaries, report.cures) = (all.into_iter().collect(), Some(cures).filter(|_| !is_addition));
        if order.wanted.is_some() {
            let own = graph.finish().err().map(|it| Gap::in_source(file, input.text, it));
            self.add_gaps(report, (graph.tree, callees), filters, own);
        }
        if !finds {
            return Ok(Findings::default());
        }
        let own = match own {
            Some(own) => own?,
            None if callees.has_answered.get() => self.alone(analysis, file, input)?,
            None => found.clone(),
        };
        let own_spans: BTreeSet<_> = own.iter().map(|it| it.described.span).collect();
        let mut matches = reconciled(own, found, &fed, analysis.writes_files());
        if self.around.scope.skips_tests() && supports_tests(&path) {
            matches.iter_mut().for_each(|it| it.is_excused |= !own_spans.contains(&it.span));
        }
        let blanks = callees.blanks.borrow();
        let doubts = blanks.iter().filter_map(|it| self.doubt(file, filters, it));
        Ok(Findings { matches, doubts: doubts.chain(callees.linker.unread_constants()).collect() })
    }

    fn alone(&self, analysis: &dyn Analysis, file: &str, input: &Input) -> Result<Vec<Found>, Unreadable> {
        let find = || {
            let graph = input.graph()?;
            let found = analysis.alone(input, &graph);
            graph.finish().map(|()| found)
        };
        self.own_sites.get(file, || if input.passes(&analysis.filters().alone) { find() } else { Ok(Vec::new()) })
    }

    /// Whether a broken file is the rule's concern. A word that it happens to share with some helper does not make it so.
    fn may_act(&self, file: &str, input: &Input) -> bool {
        let (ledger, bytes) = (self.ledger(), input.text.as_bytes());
        let (modules, vocabulary) = (self.around.modules, input.vocabulary());
        let (names, members) = ledger.offers.open_to(file, &vocabulary);
        let imports_home =
            || modules.may_import(file, bytes, &modules.with_barrels(ledger.offers.homes(file, &vocabulary)));
        let passes_on = |path: &Arc<str>| modules.bytes(path).is_ok_and(|it| Vocabulary::of(None, &it).has_any(&names));
        let may_call = || {
            self.passes(input.path, |it| it.any.passes(bytes))
                || modules.spelled_imports(file, bytes).iter().any(passes_on)
        };
        self.may_match(input.path, bytes)
            || (!members.is_empty() && may_call())
            || (!names.is_empty() && imports_home())
    }

    /// Whether a blank may hide a site. Without any of the rule's words, a broken file holds no source and no sink. But
    /// a plain flow asks only of what is given taint, and that may hand it on to one.
    fn matters(&self, filters: &Filters, gap: &Gap, blank: &Blank) -> bool {
        if !is_source(&gap.path) || blank.is_announced {
            return blank.is_announced;
        } else if blank.is_needed && filters.data.is_none() {
            return !self.is_left_out(&gap.path);
        }
        let has_words = || {
            let bytes = self.around.modules.bytes(&gap.path);
            let passes = |filter: &Prefilter| bytes.as_ref().map_or(true, |it| filter.passes(it));
            [&filters.seed, &filters.any].map(|it| !self.is_left_out(&gap.path) && passes(it))
        };
        filters.broken.get(&*gap.path, has_words)[usize::from(blank.is_needed)]
    }

    fn doubt(&self, file: &str, filters: &Filters, blank: &Blank) -> Option<Doubt> {
        let about = match &blank.place {
            Place::Unseen(gap) => Unknown::File { gap: Arc::clone(gap), matters: self.matters(filters, gap, blank) },
            Place::Unresolved(written) => {
                Unknown::Import(Unresolved { importer: file.to_owned(), written: written.clone() })
            }
            _ => return None,
        };
        let is_close = blank.is_needed || matches!(about, Unknown::File { matters: true, .. });
        Some(Doubt { about, clue: blank.name.clone().filter(|_| !is_close) })
    }

    /// A file that may hide a sink makes the functions doubtful that lead there, so those are announced to their users.
    fn add_gaps(
        &self,
        report: &mut Report,
        (tree, callees): (&Tree, &Callees),
        filters: &Filters,
        own: Option<Arc<Gap>>,
    ) {
        let mut doubtful = Vec::from_iter(tree.facts.functions.iter().filter(|_| own.is_some()).map(|it| it.body));
        report.gaps.extend(own);
        let mut seen: BTreeSet<_> = report.gaps.iter().map(|it| it.path.clone()).collect();
        for blank in callees.blanks.borrow().iter() {
            let Place::Unseen(gap) = &blank.place else { continue };
            if is_source(&gap.path) && self.matters(filters, gap, blank) {
                doubtful.extend((!blank.is_needed).then_some(blank.node));
                if seen.insert(gap.path.clone()) {
                    report.gaps.push(Arc::clone(gap));
                }
            }
        }
        let Some(outline) = doubtful.first().and_then(|_| Some(&callees.linker.unit()?.outline)) else { return };
        let (owners, leading) = (Owners::new(outline), tree.functions_leading_to(doubtful));
        let definitions: BTreeSet<_> =
            leading.iter().filter_map(|&it| owners.at_end_of(tree.facts.span(tree.facts.function(it).node))).collect();
        // A class stands for its constructor.
        let with_class = |symbol: &str| {
            [
                Some(symbol.to_owned()),
                symbol.rsplit_once('.').filter(|it| CONSTRUCTORS.contains(&it.1)).map(|it| it.0.to_owned()),
            ]
        };
        for symbol in definitions.into_iter().flat_map(|it| with_class(&outline.definitions[it].symbol)).flatten() {
            let key = Key { file: Arc::clone(&callees.file), symbol, topic: Topic::Effects };
            match report.summaries.iter_mut().find(|it| it.0 == key) {
                Some((_, summary)) => summary.is_announced = true,
                None => {
                    let earlier = callees.ledger.summary(&key).map(|it| Summary::clone(it)).unwrap_or_default();
                    report.summaries.push((key, Summary { is_announced: true, ..earlier }))
                }
            }
        }
    }
}

fn is_declaration(path: &str) -> bool {
    [".d.ts", ".d.mts", ".d.cts"].iter().any(|it| path.ends_with(it))
}

impl Linked for LinkedFlows<'_> {
    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.passes(path, |it| if is_declaration(path) { it.alone.passes(bytes) } else { it.seed.passes(bytes) })
    }

    fn may_lead(&self, path: &str, bytes: &[u8], vocabulary: &dyn Fn() -> Arc<Vocabulary>) -> bool {
        let passes = |filter: &Prefilter| filter.passes_with(bytes, &vocabulary());
        !is_declaration(path) && self.passes(path, |it| passes(&it.seed) || passes(&it.relay))
    }

    fn can_use(&self, file: &str) -> bool {
        !is_declaration(file)
    }

    fn looks_into(&self, file: &str) -> bool {
        !self.is_left_out(file)
    }

    fn is_news(&self, _: &str, lead: &Lead) -> bool {
        matches!(lead, Lead::Module(_))
    }

    fn needs_every_file(&self) -> bool {
        false
    }

    fn learns(&self) -> bool {
        true
    }

    fn find(&self, file: &str, input: &Input, depth: Depth) -> Result<Findings, Unreadable> {
        let found = self.visit(file, input, depth, true);
        if found.is_err() && depth != Depth::All && !self.may_act(file, input) {
            Ok(Findings::default())
        } else {
            found
        }
    }

    fn leads(&self, file: &str, input: &Input, depth: Depth) -> Vec<Lead> {
        let Err(cause) = self.visit(file, input, depth, false) else { return Vec::new() };
        self.report(file, Report { gaps: vec![Gap::in_source(file, input.text, cause)], ..Report::default() });

        Vec::from_iter((self.may_act(file, input) && !self.is_left_out(file)).then(|| Lead::Module(file.to_owned())))
    }

    fn may_return_to(&self, file: &str) -> bool {
        let reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        // Rust is so slow to parse that its trees are worth keeping on the mere chance.
        family(file) == Some(Language::Rust)
            || reports.get(file).is_some_and(|it| !it.wanted.is_empty() || !it.summaries.is_empty())
    }

    fn lessons(&self) -> Option<Lessons> {
        Some(Arc::clone(&self.ledger) as Lessons)
    }

    fn recall(&mut self, lessons: Lessons) {
        self.ledger = lessons.downcast().unwrap_or_default();
        self.is_recalled = true;
    }

    fn settle(&self) -> Vec<(Language, Lead)> {
        if self.is_recalled {
            return Vec::new();
        }
        let reports = std::mem::take(&mut *self.reports.lock().unwrap_or_else(PoisonError::into_inner));
        let leads = self.ledger.write().unwrap_or_else(PoisonError::into_inner).settle(reports);
        leads.into_iter().map(|(file, lead)| (family(&file).unwrap_or(Language::Shell), lead)).collect()
    }

    /// The nearest, and of those one that says what it is.
    fn cure(&self, file: &str, symbol: Option<&str>) -> Option<String> {
        let ledger = self.ledger();
        let kin = ledger.cures.iter().filter(|(home, _)| family(home) == family(file));
        let all = kin.flat_map(|(home, symbols)| symbols.iter().map(move |it| (home, it)));
        let others = all.filter(|(home, name)| ***home != *file || symbol != Some(name));
        let shared = |home: &str| paths::ancestors(home).filter(|it| paths::inside(it, file).is_some()).count();
        let (home, name) =
            others.rev().max_by_key(|(home, name)| (shared(home), name.to_lowercase().contains("atomic")))?;
        Some(format!("{name}() from {}", self.around.relative(home)))
    }

    fn doubts_about(&self, file: &str, site: &Identity) -> Vec<Doubt> {
        let resolver = Resolver::new(self.around.modules, &self.known, self.around.follows, true);
        let ledger = self.ledger();
        let mut unknown = blanks::behind(&resolver, self.around.modules, (file, site), ledger.broken());
        let calls_of =
            |file: &str| self.calls.get(file, || left_out::calls_in(self.around.modules, file).map(Arc::new));
        let is_still_written =
            is_digest(&site.code) || calls_of(file).is_none_or(|it| it.made_from.contains_key(&site.code));
        if is_still_written {
            unknown.extend(left_out::cause((self.around, &self.known_of_all), (file, site), &calls_of));
            unknown.extend(ledger.inexact_behind(file).map(|it| {
                let cause =
                    "its values are too many to follow exactly; if the site is gone, delete the entry".to_owned();
                Unknown::File { gap: Arc::new(Gap { path: it.to_string(), cause, at: None }), matters: false }
            }));
        }
        unknown.into_iter().map(|about| Doubt { about, clue: Some(site.code.clone()) }).collect()
    }

    fn cut_short(&self) -> Vec<String> {
        self.ledger().inexact.iter().filter(|it| *it.1 == Precision::Shallow).map(|it| it.0.to_string()).collect()
    }

    fn missing_names(&self) -> Vec<String> {
        self.analyses.missing_names(|it| &it.filters().names.missing)
    }

    fn interface(&self, file: &str, input: &Input) -> String {
        let is_read = self.analysis(input.path).is_some() && !self.is_left_out(file);
        // Any part of a file may show in a summary, unless it is a script that hands out nothing.
        let hands_out = |unit: &Arc<Unit>| {
            unit.outline.scopes.len() > 1
                || !unit.outline.exported(0).is_empty()
                || !unit.outline.scopes[0].globs.is_empty()
        };
        if is_read && input.unit(file).map_or(true, hands_out) { input.text.to_owned() } else { String::new() }
    }
}
