//! Symbolic paths: a path's literal text, with a symbol for each part that is unknown.
//!
//! Two equal ones are the same file. One also shows the extension, and whether the file is temporary.
//!
//! ```js
//! path.join(dir, "state.json")   // ‹"dir"›state.json
//! `${dir}/state.json`            // the same
//! ```

mod endings;
mod far;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

pub use far::Ask;
use rustc_hash::{FxHashMap, FxHashSet};

use super::handles::{Handles, Opened};
use super::{far_fields, holes};
use crate::analysis::{Graph, Piece, Value};
use crate::check::flow::spec::Destination;
use crate::check::flow::summary::{Persistence, SymbolicPath};
use crate::check::names::last_segment;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId, Takes};
use crate::lang::library::Model;

/// More alternatives than this are told apart only by their extensions.
const MOST_PATHS: usize = 32;
const MOST_BYTES: usize = 1_000;
/// What stands before a number that is all of a path.
const DESCRIPTOR: &str = "‹descriptor›";
/// The members by which an open file or a temporary folder tells its path.
const LOCATORS: [&str; 3] = ["name", "Name", "path"];

impl SymbolicPath {
    pub fn has_extension(&self, extensions: &[String]) -> bool {
        let Some((_, ending)) = self.text.rsplit_once('.') else { return false };
        let is_in_capitals = || !ending.contains(char::is_lowercase);
        extensions.iter().any(|it| ending == it || (ending.eq_ignore_ascii_case(it) && is_in_capitals()))
    }

    fn unknown(what: impl std::fmt::Debug) -> Self {
        Self { text: format!("‹{what:?}›"), persistence: Persistence::Lasting }
    }

    fn followed_by(&self, next: &Self) -> Self {
        let [(own, own_persistence), (other, other_persistence)] = [self.beside(next), next.beside(self)];
        let text = [own, other].concat();
        let start = text.ceil_char_boundary(text.len().saturating_sub(MOST_BYTES));
        Self { text: text[start..].to_owned(), persistence: own_persistence.max(other_persistence) }
    }

    /// The `1` of `page(1)` is no descriptor once that makes `page-1.json` of it.
    fn beside(&self, other: &Self) -> (&str, Persistence) {
        match self.text.strip_prefix(DESCRIPTOR).filter(|_| !other.text.is_empty()) {
            Some(number) => (number, Persistence::Lasting),
            None => (&self.text, self.persistence),
        }
    }
}

pub struct SymbolicPaths<'r, 'a> {
    graph: &'r Graph<'r, 'a>,
    destination: &'r Destination,
    handles: &'r Handles<'r, 'a>,
    known: RefCell<FxHashMap<Value, Rc<[SymbolicPath]>>>,
    asked: RefCell<FxHashSet<(Value, Ask)>>,
    /// The names that other files have given a path for. Each use of one is spelled out, or equal paths would differ.
    told: RefCell<FxHashSet<&'a str>>,
}

impl<'r, 'a> SymbolicPaths<'r, 'a> {
    pub fn new(handles: &'r Handles<'r, 'a>) -> Self {
        Self {
            graph: handles.graph,
            destination: handles.destination,
            handles,
            known: RefCell::default(),
            asked: RefCell::default(),
            told: RefCell::default(),
        }
    }

    /// One symbolic path for each file that the value may be.
    pub fn of(&self, value: Value) -> Rc<[SymbolicPath]> {
        if let Some(known) = self.known.borrow().get(&value) {
            return Rc::clone(known);
        }
        self.known.borrow_mut().insert(value, Rc::default());
        let paths: Rc<[SymbolicPath]> = self.graph.nested(|| self.evaluate(value)).into();
        self.known.borrow_mut().insert(value, Rc::clone(&paths));
        paths
    }

    /// What the name of a function says of the first parameter of a callback that it is given.
    fn lent(&self, parameter: Value) -> Option<Persistence> {
        let (graph, tree) = (self.graph, self.graph.tree);
        let Node::Parameter { function, index: 0 } = graph.node(parameter) else { return None };
        let call = Value::of(tree.parent(tree.facts.function(function).node)?);
        let name =
            graph.callee_name(call).filter(|_| self.handles.callees.is_some() && graph.step(parameter).is_origin)?;
        Some(super::persistence::of_lender(self.destination, name))
    }

    pub fn of_file(&self, file: &Opened) -> Rc<[SymbolicPath]> {
        file.far
            .as_ref()
            .map_or_else(|| self.of(file.path), |far| self.filled(file.path, &far.summary, &far.paths).into())
    }

    fn evaluate(&self, value: Value) -> Vec<SymbolicPath> {
        let graph = self.graph;
        if let Some(parts) = self.variadic(value) {
            return self.joined(vec![SymbolicPath::default()], parts);
        }
        let step = graph.step(value);
        // A place that the file sets only to nothing is set from somewhere else.
        let is_unset = || {
            matches!(graph.node(value), Node::Variable { .. } | Node::Member { .. }) && graph.origins(value).is_empty()
        };
        let mut all = if step.is_origin || is_unset() { self.evaluate_origin(value) } else { Vec::new() };
        let is_field = matches!(graph.node(value), Node::Member { .. });
        for &earlier in &step.earlier {
            for mut path in self.of(earlier).iter().cloned() {
                // A path that is kept in a field is meant to be read again, whichever folder it is in.
                if is_field && path.persistence == Persistence::InTemporaryFolder {
                    path.persistence = Persistence::Lasting;
                }
                if !all.contains(&path) {
                    all.push(path);
                    all = widened(all);
                }
            }
        }
        let named = graph.named_by(value);
        let name = match graph.node(named) {
            Node::Import(name) => name,
            // A `TempDir`, whatever it is called.
            Node::Parameter { function, index }
                if let Some(name @ ("TempDir" | "NamedTempFile" | "TempPath")) =
                    graph.tree.facts.function(function).parameters[index].type_name =>
            {
                name
            }
            _ => graph.tree.facts.written_name(named.node).unwrap_or_default(),
        };
        let outside = graph.links.map(|it| it.passed_on_names(value.node)).unwrap_or_default();
        let names = outside.iter().map(|it| last_segment(it)).chain([name]);
        let persistence = names.map(|it| super::persistence::of_name(self.destination, it)).chain(self.lent(value));
        let persistence = persistence.max().unwrap_or_default();
        if persistence != Persistence::Lasting && !self.is_scratch_table(name, &step.earlier) {
            all.iter_mut().for_each(|path| path.persistence = path.persistence.max(persistence));
        }
        self.with_additions(all, value)
    }

    /// Additions in the arms of one branch give a path each. The file alone joins them all, as version 1 did.
    fn with_additions(&self, mut all: Vec<SymbolicPath>, read: Value) -> Vec<SymbolicPath> {
        let (graph, calls) = (self.graph, self.graph.tree.additions_to(read.node));
        let are_arms = |&a: &NodeId, &b: &NodeId| self.handles.callees.is_some() && graph.tree.are_alternatives(a, b);
        graph.spend(calls.len());
        for arms in calls.chunk_by(are_arms) {
            all = widened(arms.iter().flat_map(|&it| self.joined(all.clone(), graph.added(read.beside(it)))).collect());
        }
        all
    }

    /// All that a caller gives for the `parts...` of Go's `Join(parts...)`. The file alone goes by the first, as version 1 did.
    fn variadic(&self, spread: Value) -> Option<Vec<Piece<'a>>> {
        let is_spread = self.handles.callees.is_some() && self.graph.tree.facts.has_role(spread.node, Role::Spread);
        let [value] = is_spread.then(|| self.graph.step(spread))?.earlier[..] else { return None };
        let Node::Parameter { function, index } = self.graph.node(value) else { return None };
        let parameter = self.graph.tree.facts.function(function).parameters[index];
        let is_one = parameter.takes == Takes::Rest && parameter.name.is_some();
        let running = self.graph.activations(value.frame).find(|it| is_one && it.function == function)?;
        Some(self.graph.positional(running.call).skip(index).map(Piece::Value).collect())
    }

    /// In `tmp = {}` and `tmp = line.split()` it is the variable that is temporary. `tmpFiles = []` does speak of files.
    fn is_scratch_table(&self, name: &str, assigned: &[Value]) -> bool {
        let graph = self.graph;
        let is_table = |&it: &Value| {
            matches!(graph.node(it), Node::Record { type_name: None, .. } | Node::List(_))
                || graph.method(it).is_some_and(|(_, name)| name == "split")
        };
        super::persistence::is_one_word(name) && !assigned.is_empty() && assigned.iter().all(is_table)
    }

    fn evaluate_origin(&self, origin: Value) -> Vec<SymbolicPath> {
        let graph = self.graph;
        let start = || vec![SymbolicPath::default()];
        if let Some(pick) = origin.pick {
            return vec![SymbolicPath { text: holes::forwarded(pick), ..SymbolicPath::default() }];
        } else if let Some(mut pieces) = self.pieces(origin) {
            // Such a template comes before what fills it, unless it has the extension.
            let has_ending = |it: &SymbolicPath| {
                it.text.rsplit_once('.').is_some_and(|(_, end)| end.chars().all(char::is_alphanumeric))
            };
            if self.far_template(origin).is_some_and(|it| self.of(it).iter().any(has_ending)) {
                pieces.reverse();
            }
            return self.joined(start(), pieces);
        }
        if let Some(whole) = self.shortened(origin) {
            // The name is now in another folder, whatever it was in.
            let paths = self.joined(vec![SymbolicPath::unknown("basename")], vec![Piece::Value(whole)]);
            return paths.into_iter().map(|it| SymbolicPath { persistence: Persistence::Lasting, ..it }).collect();
        }
        if let Some(given) = far_fields::of_read(graph, self.handles.callees, origin) {
            return widened(given.into_iter().flat_map(|it| self.of(it).to_vec()).collect());
        }
        if let Some(mut paths) = self.far_paths(origin) {
            // `temp_dir.path(name)` is temporary for its receiver's sake, whatever the method knows.
            let receivers = graph.method(origin).map(|(receiver, _)| self.of(receiver)).unwrap_or_default();
            let least = receivers.iter().map(|it| it.persistence).min().unwrap_or_default();
            paths.iter_mut().for_each(|it| it.persistence = it.persistence.max(least));
            return paths;
        }
        let around = |inner: Value, suffix: String| -> Vec<SymbolicPath> {
            let wrap = |it: &SymbolicPath| SymbolicPath { text: format!("‹{}{suffix}›", it.text), ..*it };
            let wrapped: Vec<_> = self.of(inner).iter().map(wrap).collect();
            if wrapped.is_empty() { vec![SymbolicPath::unknown(origin.node)] } else { wrapped }
        };
        match graph.node(origin) {
            Node::Text(text) => self.joined(start(), vec![Piece::Text(text)]),
            Node::Constant(number) if self.is_whole_path(origin) => {
                let text = format!("{DESCRIPTOR}{}", SymbolicPath::unknown(number).text);
                vec![SymbolicPath { text, persistence: Persistence::Transient }]
            }
            Node::Constant(number) => vec![SymbolicPath::unknown(number)],
            Node::Parameter { .. } => {
                vec![SymbolicPath { text: holes::parameter(origin.node), ..SymbolicPath::default() }]
            }
            Node::Import(name) | Node::Instance(name) | Node::Variable { name, .. } => {
                vec![SymbolicPath::unknown(name)]
            }
            Node::Member { object, name } => match self.path_of_handle(origin.beside(object), name) {
                Some(path) => path,
                None => around(origin.beside(object), format!(".{name}")),
            },
            Node::Element { of, .. }
                if graph.tree.facts.has_role(origin.node, Role::Spread) && self.is_rest(origin.beside(of)) =>
            {
                self.of(origin.beside(of)).to_vec()
            }
            Node::Element { of, index } => around(origin.beside(of), format!("[{index:?}]")),
            Node::Call { callee, .. } => {
                let handle = graph.method(origin).and_then(|(handle, name)| self.path_of_handle(handle, name));
                let first = |argument| self.of(argument).first().map(|it| it.text.clone());
                let arguments: Vec<_> = graph.positional(origin).filter_map(first).collect();
                let suffix = || format!("({})", crate::base::text::clip(&arguments.join(","), MOST_BYTES));
                let mut paths = handle.unwrap_or_else(|| around(origin.beside(callee), suffix()));
                match (graph.tree.facts.written_name(callee), graph.positional(origin).nth(1)) {
                    // `environ.get("STATE", "state.json")`.
                    (Some("get" | "getenv"), Some(default)) => paths.extend_from_slice(&self.of(default)),
                    // Electron's folders.
                    (Some("getPath"), None) if arguments == ["temp"] => {
                        paths.iter_mut().for_each(|it| it.persistence = Persistence::InTemporaryFolder)
                    }
                    _ => {}
                }
                paths
            }
            _ => vec![SymbolicPath::unknown(origin.node)],
        }
    }

    /// What an origin is built from. The `path` of `path.join(..)` is no part of the result.
    fn pieces(&self, origin: Value) -> Option<Vec<Piece<'a>>> {
        let mut pieces = self.graph.pieces(origin)?;
        let module = self.graph.method(origin).map(|(receiver, _)| receiver).filter(|&it| self.is_module(it));
        pieces.retain(|it| module.is_none() || it.value() != module);
        Some(pieces)
    }

    /// The `file` of `basename(file)`. The file alone takes no ending from it, as version 1 did not.
    fn shortened(&self, call: Value) -> Option<Value> {
        let [only] = self.graph.arguments(call) else { return None };
        let is_one = self.handles.callees.is_some() && self.graph.function_model(call) == Some(Model::Shortens);
        is_one.then(|| call.beside(only.value))
    }

    fn is_rest(&self, value: Value) -> bool {
        let [only] = self.graph.origins(value)[..] else { return false };
        matches!(self.graph.node(only), Node::Parameter { function, index }
            if self.graph.tree.facts.function(function).parameters[index].takes == Takes::Rest)
    }

    fn is_module(&self, value: Value) -> bool {
        let is_one = |name: &str| {
            matches!(
                name.rsplit(['.', '/']).next(),
                Some("path" | "posixpath" | "ntpath" | "filepath" | "upath" | "pathe")
            )
        };
        self.graph.names(value).list.first().is_some_and(|name| is_one(name))
    }

    /// A number on its own is a descriptor: `writeFileSync(1, text)` prints.
    fn is_whole_path(&self, number: Value) -> bool {
        let call = self.graph.tree.parent(number.node).map(|parent| number.beside(parent));
        call.is_some_and(|call| self.graph.positional(call).next() == Some(number) && self.graph.pieces(call).is_none())
    }

    /// `file.name` and `file.Name()` are the path that the file was opened with.
    fn path_of_handle(&self, handle: Value, member: &str) -> Option<Vec<SymbolicPath>> {
        let files = LOCATORS.contains(&member).then(|| self.handles.opened(handle, None))?;
        Some(self.of_file(files.first()?).to_vec())
    }

    fn joined(&self, mut all: Vec<SymbolicPath>, pieces: Vec<Piece<'a>>) -> Vec<SymbolicPath> {
        for piece in pieces {
            let endings = match piece {
                Piece::Value(value) => self.of(value).to_vec(),
                Piece::Changed => Vec::new(),
                // `join(dir, name)` and `dir + "/" + name` are one path.
                Piece::Text(text) => {
                    vec![SymbolicPath {
                        text: text.replace(['/', '\\'], ""),
                        persistence: super::persistence::of_text(self.destination, text),
                    }]
                }
            };
            all = self.combined(&all, &endings);
        }
        all
    }

    fn combined(&self, starts: &[SymbolicPath], endings: &[SymbolicPath]) -> Vec<SymbolicPath> {
        let unknown = [SymbolicPath::unknown(())];
        let endings = if endings.is_empty() { &unknown } else { endings };
        self.graph.spend(starts.len());
        widened(starts.iter().flat_map(|start| endings.iter().map(|ending| start.followed_by(ending))).collect())
    }
}

/// Keeps all that a verdict needs of too many paths: each extension, and how long its file lasts.
fn widened(all: Vec<SymbolicPath>) -> Vec<SymbolicPath> {
    if all.len() <= MOST_PATHS {
        return all;
    }
    let kinds = all.iter().map(|it| {
        let extension = it.text.rfind('.').map(|dot| &it.text[dot..]).filter(|it| it.len() <= 8 && !it.contains('›'));
        (extension.unwrap_or_default(), it.persistence)
    });
    let path = |(extension, persistence)| SymbolicPath { text: format!("‹many›{extension}"), persistence };
    kinds.collect::<BTreeSet<_>>().into_iter().map(path).collect()
}
