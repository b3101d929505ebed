//! A call rule in one project.

mod transitive;

use std::sync::Arc;

use super::{Calls, Vocabulary, imports, spec, types};
use crate::check::by_language::Lazily;
use crate::check::constants;
use crate::check::linker::{KnownConstants, Linker};
use crate::check::names::NameSet;
use crate::check::{Depth, Findings, Input, Lead, Linked, Surroundings, vocabulary};
use crate::lang::Unreadable;
use crate::modules::{Gap, Known, is_source};

pub(super) struct LinkedCalls<'m> {
    rule: &'m Calls,
    around: &'m Surroundings<'m>,
    known: Known,
    constants: KnownConstants,
    vocabularies: Lazily<&'m spec::Names, Vocabulary>,
    calls: transitive::CallGraph,
}

impl<'m> LinkedCalls<'m> {
    pub fn new(rule: &'m Calls, around: &'m Surroundings<'m>) -> Self {
        Self {
            rule,
            around,
            known: Known::default(),
            constants: KnownConstants::default(),
            vocabularies: rule.languages.afresh(),
            calls: transitive::CallGraph::default(),
        }
    }

    fn vocabulary(&self, path: &str) -> Option<&Vocabulary> {
        let compile = |language, written: &&spec::Names| {
            self.rule.vocabulary(language, written, &|names| {
                NameSet::of_rule(language, names).in_project(language, self.around, &self.known)
            })
        };
        self.vocabularies.get_kin(path, compile)
    }

    /// Without one of the rule's words, a broken file passes on none of its names. It may still call what does.
    fn matters(&self, gap: &Gap, names: &NameSet, written: Option<&str>) -> bool {
        match () {
            () if self.rule.fields.transitive => true,
            () if is_source(&gap.path) => {
                self.around.modules.bytes(&gap.path).map_or(true, |it| self.has_lead_words(&gap.path, &it))
            }
            () => names.has_own() && written.is_some_and(|it| names.has_key_in(it)),
        }
    }

    fn has_lead_words(&self, path: &str, bytes: &[u8]) -> bool {
        self.vocabulary(path).is_some_and(|it| it.lead_prefilter.passes(bytes))
    }
}

impl Linked for LinkedCalls<'_> {
    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.needs_every_file() || self.vocabulary(path).is_some_and(|it| it.prefilter.passes(bytes))
    }

    fn may_lead(&self, path: &str, bytes: &[u8], _: &dyn Fn() -> Arc<vocabulary::Vocabulary>) -> bool {
        self.has_lead_words(path, bytes)
    }

    fn is_news(&self, path: &str, lead: &Lead) -> bool {
        !matches!(lead, Lead::Word(word) if self.vocabulary(path).is_some_and(|it| it.all.has_key_in(word)))
    }

    fn needs_every_file(&self) -> bool {
        self.rule.fields.transitive
    }

    fn find(&self, file: &str, input: &Input, depth: Depth) -> Result<Findings, Unreadable> {
        let Some(vocabulary) = self.vocabulary(input.path) else { return Ok(Findings::default()) };
        let linker =
            Linker::new(self.around, &self.known, (file, input), &vocabulary.all, depth).sharing(&self.constants);
        let mut graph = input.graph()?;
        graph.links = Some(&linker);
        let mut matches = self.rule.uses(&graph, input, vocabulary);
        if self.rule.fields.imports {
            matches.extend(imports::find(&linker, input, vocabulary, &self.rule.fields)?);
        }
        if self.rule.fields.types {
            matches.extend(types::find(&linker, input, vocabulary)?);
        }
        if self.rule.fields.transitive {
            matches.extend(self.calls_that_lead_on(&linker, &graph, input, vocabulary));
        }
        matches.sort_by_key(|it| it.span);
        matches.dedup_by_key(|it| it.span);
        graph.finish().map(|()| Findings {
            matches,
            doubts: linker.doubts(|gap, written| self.matters(gap, &vocabulary.all, written)),
        })
    }

    fn leads(&self, file: &str, input: &Input, depth: Depth) -> Vec<Lead> {
        let leads = |it: &Vocabulary| Linker::new(self.around, &self.known, (file, input), &it.all, depth).leads();
        self.vocabulary(input.path).map(leads).unwrap_or_default()
    }

    fn missing_names(&self) -> Vec<String> {
        self.vocabularies.missing_names(|it| &it.all.missing)
    }

    fn interface(&self, file: &str, input: &Input) -> String {
        let Some(vocabulary) = self.vocabulary(input.path) else { return String::new() };
        if self.rule.fields.transitive {
            return input.text.to_owned();
        }
        let reads_constants = vocabulary.names.iter().any(|(names, _)| names.has_conditions());
        let constants = reads_constants.then(|| format!("{:?}", constants::of(input).ok()));
        let names = input.unit(file).map_or_else(|_| "unreadable".to_owned(), |it| it.outline.interface());
        names + &constants.unwrap_or_default()
    }
}
