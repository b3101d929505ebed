//! What a call is given at a position, a keyword or a key of its options, as far as that can be known.

use rustc_hash::FxHashSet;

use super::{Graph, Piece, Value};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Binding, Node, NodeId};
use crate::lang::library::Model;

/// Stands for a part of a text that cannot be known.
pub const UNKNOWN: char = '\u{fffc}';

/// A call's first argument is its subject, as in `fetch(url)`, unless its name ends so, as in `axios(config)`.
const OPTION_WORDS: [&str; 9] = ["options", "opts", "config", "cfg", "params", "settings", "init", "request", "req"];

/// A text that is put together in more ways than this is read in only so many.
const MOST_TEXTS: usize = 256;

/// What may be at one place, over all the paths to a call.
#[derive(Clone, Default)]
pub struct Given {
    pub values: Vec<Value>,
    pub may_be_absent: bool,
    pub may_be_unknown: bool,
}

impl Given {
    fn absent() -> Self {
        Self { may_be_absent: true, ..Self::default() }
    }

    fn unknown() -> Self {
        Self { may_be_unknown: true, ..Self::default() }
    }

    fn of(values: Vec<Value>) -> Self {
        Self { values, ..Self::default() }
    }

    /// On another path.
    fn or(mut self, other: Self) -> Self {
        self.values.extend(other.values);
        self.may_be_absent |= other.may_be_absent;
        self.may_be_unknown |= other.may_be_unknown;
        self
    }

    /// What an earlier field gives counts only where this gives nothing.
    fn over(self, earlier: impl FnOnce() -> Self) -> Self {
        if self.may_be_absent { Self { may_be_absent: false, ..self }.or(earlier()) } else { self }
    }
}

impl<'a> Graph<'_, 'a> {
    pub fn given_at(&self, call: Value, position: usize) -> Given {
        let (mut items, is_whole) = self.flattened(self.positional(call));
        match items.len() > position {
            true => Given::of(vec![items.swap_remove(position)]),
            // It may be given by keyword.
            false if !is_whole || self.arguments(call).iter().any(|it| it.name.is_some()) => Given::unknown(),
            false => Given::absent(),
        }
    }

    pub fn given_as(&self, call: Value, key: &str) -> Given {
        // A `**rest` cannot override a keyword.
        if let Some(value) = self.keyword(call, key) {
            return Given::of(vec![value]);
        }
        let has_keywords = self.tree.facts.language.profile().calls.has_keywords;
        let keywords: Vec<_> = self.arguments(call).iter().filter(|it| it.name.is_some()).copied().collect();
        let (items, is_whole) = self.flattened(self.positional(call));
        let in_options = |(position, &item): (usize, &Value)| {
            let may_be_options = !has_keywords && (position > 0 || self.is_named_like_options(item));
            let found = self.field(item, key);
            if may_be_options || !found.values.is_empty() { found } else { Given::absent() }
        };
        let rest = if is_whole { Given::absent() } else { Given::unknown() };
        let found = items
            .iter()
            .enumerate()
            .rev()
            .fold(self.among(call, &keywords, key), |it, item| it.over(|| in_options(item)));
        found.over(|| rest)
    }

    fn is_named_like_options(&self, value: Value) -> bool {
        let makers = self.origins(value).iter().filter_map(|&it| self.callee(it)).collect::<Vec<_>>();
        let mut names = makers.into_iter().chain([value]).filter_map(|it| self.tree.facts.written_name(it.node));
        names.any(|name| OPTION_WORDS.iter().any(|it| name.to_lowercase().ends_with(it)))
    }

    /// The items with each spread list opened, up to the first whose length is unknown, and whether those are all.
    fn flattened(&self, items: impl Iterator<Item = Value>) -> (Vec<Value>, bool) {
        let mut flat = Vec::new();
        for item in items {
            let (inner, is_whole) = match self.node(item) {
                Node::Element { of, .. } if self.tree.facts.has_role(item.node, Role::Spread) => {
                    self.nested(|| self.items(item.beside(of)))
                }
                _ if self.tree.facts.has_role(item.node, Role::Repeated) => (Vec::new(), false),
                _ => (vec![item], true),
            };
            let has_steps = self.spend(1 + inner.len());
            flat.extend(inner);
            if !is_whole || !has_steps {
                return (flat, false);
            }
        }
        (flat, true)
    }

    fn items(&self, list: Value) -> (Vec<Value>, bool) {
        let [only] = self.origins(list)[..] else { return (Vec::new(), false) };
        let (items, is_whole) = match self.node(only) {
            Node::List(items) => self.flattened(items.iter().map(|&it| only.beside(it))),
            // `["git"] + rest`.
            Node::Concat(parts) => parts.iter().fold((Vec::new(), true), |(items, is_whole), &part| {
                let (more, is_whole) =
                    if is_whole { self.nested(|| self.items(only.beside(part))) } else { (Vec::new(), false) };
                ([items, more].concat(), is_whole)
            }),
            _ => (Vec::new(), false),
        };
        (items, is_whole && !self.may_be_changed(list))
    }

    fn field(&self, object: Value, key: &str) -> Given {
        // No value has no origin.
        if matches!(self.node(object), Node::Nothing) {
            return Given::absent();
        }
        let assigned = self.members_of(object, key);
        let in_origin = |&origin: &Value| match self.node(origin) {
            Node::Record { fields, .. } => self.among(origin, fields, key),
            Node::Text(_) | Node::Constant(_) | Node::Concat(_) | Node::List(_) | Node::Function(_) | Node::Nothing => {
                Given::absent()
            }
            _ => Given::unknown(),
        };
        let origins = self.origins(object);
        let written = self.nested(|| Some(origins.iter().map(in_origin).fold(Given::default(), Given::or)));
        let is_newer = |found: &Given, it: &Value| {
            self.tree.starts_before(it.node, object.node)
                && found.values.iter().all(|old| self.tree.starts_before(old.node, it.node) && old != it)
        };
        match written.unwrap_or_else(Given::unknown) {
            found if found.values.is_empty() && !assigned.is_empty() => {
                // In `{ atomic: true, ...more }` the field may be overridden. One that is set after that is not.
                let is_last = |it: &Value| {
                    let follows =
                        |made: &Value| self.tree.facts.span(made.node).end <= self.tree.facts.span(it.node).start;
                    origins.iter().all(follows) && self.tree.starts_before(it.node, object.node)
                };
                Given { may_be_unknown: found.may_be_unknown && !assigned.iter().any(is_last), ..Given::of(assigned) }
            }
            // `options.shell = true` before the call, over the literal's own.
            found if assigned.iter().any(|it| is_newer(&found, it)) => {
                Given::of(assigned.into_iter().filter(|it| is_newer(&found, it)).collect())
            }
            found if found.may_be_absent && self.may_be_changed(object) => found.or(Given::unknown()),
            found => found,
        }
    }

    /// A later field wins, and a spread stands for its own fields.
    fn among(&self, owner: Value, fields: &[Argument], key: &str) -> Given {
        self.spend(fields.len());
        let one = |field: &Argument| match field.name {
            Some(name) if name == key => Given::of(vec![owner.beside(field.value)]),
            None | Some("**") => self.spread_field(owner.beside(field.value), key),
            Some("") => Given::unknown(),
            Some(_) => Given::absent(),
        };
        // In Rust's `Options { atomic, ..base }` the base gives only what is not named.
        let has_base = self.tree.facts.language.profile().names.functions_are_paths;
        let named = fields.iter().find(|it| has_base && it.name == Some(key));
        named.into_iter().chain(fields.iter().rev()).fold(Given::absent(), |found, field| found.over(|| one(field)))
    }

    /// `options = { ...options, retry }` adds nothing to itself.
    fn spread_field(&self, spread: Value, key: &str) -> Given {
        let question = (spread, self.keep(key));
        if let Some(known) = self.spread_fields.borrow().get(&question) {
            return known.clone();
        }
        self.spread_fields.borrow_mut().insert(question, Given::default());
        let mut found = self.field(spread, key);
        found.values.sort();
        found.values.dedup();
        self.spread_fields.borrow_mut().insert(question, found.clone());
        found
    }

    /// Whether a variable's object may gain what its literal lacks: `options[key] = 1`, `options.update(more)`,
    /// `Object.assign(options, more)`.
    pub(super) fn may_be_changed(&self, value: Value) -> bool {
        let (tree, facts) = (self.tree, &self.tree.facts);
        let is_changed = |node: NodeId| {
            tree.parent(node).is_some_and(|parent| match facts.node(parent) {
                Node::Member { .. } => tree.call_of(parent).is_some(),
                // An item's key, and then its object.
                Node::Block([_, last]) => *last == node && tree.parent(parent).is_some_and(|it| tree.is_assigned(it)),
                Node::Element { .. } => tree.is_assigned(parent),
                Node::Call { arguments: [first, ..], .. } => first.value == node && first.name.is_none(),
                _ => false,
            })
        };
        let changes = self.changed.get_or_init(|| {
            let mut changes = Changes::default();
            for node in tree.nodes() {
                if let Node::Variable { binding: Some(binding), .. } = facts.node(node)
                    && is_changed(node)
                {
                    changes.entry(binding).or_default().push(node);
                }
            }
            changes
        });
        let changed = self.search(value, |current, earlier| {
            let Node::Variable { binding: Some(binding), .. } = self.node(current) else { return None };
            earlier.extend(self.step(current).earlier);
            changes.get(&binding)?.iter().find(|&&it| it != value.node)
        });
        changed.is_some()
    }

    /// Each way in which the value may be spelled, with [`UNKNOWN`] for what cannot be told. A list is spelled item by
    /// item, and also joined by spaces.
    pub fn spellings(&self, value: Value) -> Vec<String> {
        let joined = |parts: &mut dyn Iterator<Item = Vec<String>>, between: &str| {
            let add = |starts: Vec<String>, ends: Vec<String>| {
                // Of too many combinations, each start and each end is still in one.
                let (rows, columns) = (starts.len(), ends.len());
                let are_few = rows * columns <= MOST_TEXTS;
                let pair = |index| (if are_few { index / columns } else { index % rows }, index % columns);
                let pairs = (0..if are_few { rows * columns } else { rows.max(columns) }).map(pair);
                let all = pairs.map(|(start, end)| [&starts[start], between, &ends[end]].concat());
                all.filter(|it| self.spend(1 + it.len() / 64)).collect()
            };
            parts.reduce(add).unwrap_or_default()
        };
        let of_origin = |&origin: &Value| match self.node(origin) {
            Node::Text(text) => vec![text.to_owned()],
            Node::Constant(text) => {
                let spelled = self.tree.facts.language.profile().calls.spelled_constants;
                let own = spelled.iter().filter(|(plain, _)| *plain == text).map(|(_, own)| *own);
                own.chain([text]).map(str::to_owned).collect()
            }
            Node::Nothing => {
                let spelled = self.tree.facts.language.profile().calls.spelled_constants;
                spelled.iter().filter(|(plain, _)| plain.is_empty()).map(|(_, own)| (*own).to_owned()).collect()
            }
            Node::Concat(parts) if self.items(origin).0.is_empty() => {
                joined(&mut parts.iter().map(|&it| self.spellings(origin.beside(it))), "")
            }
            Node::List(_) | Node::Concat(_) => {
                let (items, is_whole) = self.items(origin);
                let mut each: Vec<_> = items.iter().map(|&it| self.spellings(it)).collect();
                each.extend((!is_whole).then(|| vec![UNKNOWN.to_string()]));
                [each.concat(), joined(&mut each.into_iter(), " ")].concat()
            }
            // A macro that joins is `format!`. A function that does may put separators in.
            Node::Call { is_macro, .. }
                if self.model(origin).is_some_and(|(it, _)| it == Model::Fills || (is_macro && it == Model::Joins)) =>
            {
                let spelled = |piece| match piece {
                    Piece::Text(text) => vec![text.to_owned()],
                    Piece::Value(value) => self.spellings(value),
                    Piece::Changed => vec![UNKNOWN.to_string()],
                };
                joined(&mut self.pieces(origin).into_iter().flatten().map(spelled), "")
            }
            _ => self.links.map(|it| it.spellings(self, origin)).unwrap_or_default(),
        };
        let origins = if matches!(self.node(value), Node::Nothing) { [value].into() } else { self.origins(value) };
        // In a loop, `line = f"{line} {word}"` is spelled with itself.
        let once = |origin: &Value| {
            self.spelling.enter(*origin, || of_origin(origin)).unwrap_or_else(|| vec![UNKNOWN.to_string()])
        };
        let mut seen = FxHashSet::default();
        let mut all: Vec<_> = self.nested(|| origins.iter().filter(|_| self.spend(1)).flat_map(once).collect());
        all.retain(|it| seen.insert(it.clone()));
        if all.is_empty() { vec![UNKNOWN.to_string()] } else { all }
    }
}

/// The mentions of each variable that may change its object.
pub(super) type Changes = rustc_hash::FxHashMap<Binding, Vec<NodeId>>;
