//! A base class's call of its own method may run a subclass's override, which is often in another file.
//!
//! ```python
//! class Store:
//!     def save(self, state): self.put(json.dumps(state))   # the site
//! class FileStore(Store):
//!     def put(self, text): self.path.write_text(text)
//! ```
//!
//! Overrides count only for the sites in the base's own methods. They are in no summary of it, or a call of
//! `MemoryStore.save` would be blamed for `FileStore`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::callees::Callees;
use super::ledger::{Report, Root};
use super::offers::{Offer, family};
use super::summary::Key;
use crate::analysis::{Graph, Value};
use crate::check::Lead;
use crate::check::linker::CONSTRUCTORS;
use crate::check::vocabulary::word;
use crate::lang::Language;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};
use crate::lang::outline::Meaning;
use crate::modules::{Gap, Place, distinct};

const MOST_GENERATIONS: usize = 8;

/// For one file's classes, by class and method, the announced methods of their subclasses.
#[derive(Default)]
pub struct Overrides(BTreeMap<String, BTreeMap<String, BTreeSet<Key>>>);

/// A subclass's method, under one of its ancestors.
pub struct Override {
    pub base_file: Arc<str>,
    base: String,
    method: String,
    key: Key,
}

impl Overrides {
    /// Says whether it is news.
    pub fn add(&mut self, Override { base, method, key, .. }: Override) -> bool {
        self.0.entry(base).or_default().entry(method).or_default().insert(key)
    }

    /// What `self.put` may be besides the class's own.
    pub fn of_callee(&self, graph: &Graph, callee: Value) -> Vec<Key> {
        let (Node::Member { object, name }, facts) = (graph.node(callee), &graph.tree.facts) else { return Vec::new() };
        if facts.super_of(object).is_some() || !self.0.values().any(|it| it.contains_key(name)) {
            return Vec::new();
        }
        let of_receiver = |&origin: &Value| match graph.node(origin) {
            Node::Instance(class) if facts.has_role(origin.node, Role::Receiver) => self.0.get(class)?.get(name),
            _ => None,
        };
        graph.origins(callee.beside(object)).iter().filter_map(of_receiver).flatten().cloned().collect()
    }

    /// Whether the node is in a method of one of the classes.
    pub fn concern(&self, graph: &Graph, node: NodeId) -> bool {
        let mut owners = graph.tree.functions_around(node).filter_map(|it| graph.tree.facts.function(it).owner);
        owners.any(|it| self.0.contains_key(it))
    }
}

/// Tells the ancestors of a file's classes of its announced methods. An ancestor's file may have no word of the rule's,
/// so it is searched for as a user of them.
pub fn report(callees: &Callees, announced: &[Key], report: &mut Report) {
    // Go's embedding and Rust's `Deref` give methods too, but override none.
    let has_classes = matches!(family(&callees.file), Some(Language::JavaScript | Language::Python));
    for key in announced.iter().filter(|_| has_classes) {
        let Some((class, method)) = key.symbol.split_once('.') else { continue };
        if method.contains(['.', '(']) || CONSTRUCTORS.contains(&method) {
            continue;
        }
        let (bases, gaps) = ancestors(callees, class);
        report.hidden_bases.extend(gaps.into_iter().map(|gap| (method.to_owned(), gap)));
        for (base_file, base) in bases {
            report.offers.push(Offer {
                file: Arc::clone(&callees.file),
                language: family(&callees.file),
                name: word(&base),
                members: [word(method)].into(),
                package: None,
                is_public: true,
            });
            report.leads.push(Lead::Word(base.clone()));
            report.overrides.push(Override { base_file, base, method: method.to_owned(), key: key.clone() });
        }
    }
}

/// Also gives the files that may hide more.
fn ancestors(callees: &Callees, class: &str) -> (BTreeSet<Root>, Vec<Arc<Gap>>) {
    let (mut found, mut gaps) = (BTreeSet::new(), Vec::new());
    let Some(unit) = callees.linker.unit() else { return (found, gaps) };
    let own = unit.outline.scopes[0].names.get(class).into_iter().flatten().filter_map(|it| match *it {
        Meaning::Definition(index) => Some(Place::Definition(Arc::clone(unit), index, String::new())),
        _ => None,
    });
    // What a function returns or a constant holds is an instance, and its place ends in a call.
    let class_of = |place: &Place| match place {
        Place::Definition(unit, index, rest) => {
            let definition = &unit.outline.definitions[*index];
            (rest.is_empty() && !definition.is_function).then(|| (Arc::clone(&unit.path), definition.symbol.clone()))
        }
        _ => None,
    };
    let mut last = Vec::from_iter(own.filter(|it| class_of(it).is_some()));
    for _ in 0..MOST_GENERATIONS {
        last = distinct(last.iter().flat_map(|it| callees.linker.likes(it)).collect());
        gaps.extend(
            last.iter().filter_map(|it| if let Place::Unseen(gap) = it { Some(Arc::clone(gap)) } else { None }),
        );
        last.retain(|it| class_of(it).is_some_and(|class| found.insert(class)));
    }
    (found, gaps)
}
