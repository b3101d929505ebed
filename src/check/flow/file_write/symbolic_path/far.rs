//! Asks other files for the paths that their functions and constants give, and fills the holes in those.

use std::rc::Rc;

use super::{LOCATORS, SymbolicPaths, widened};
use crate::analysis::{Frame, Piece, Value};
use crate::check::flow::file_write::far_fields;
use crate::check::flow::file_write::handles::Opened;
use crate::check::flow::file_write::holes::{self, Segment};
use crate::check::flow::summary::{Giver, Hole, Persistence, Summary, SymbolicPath, Topic};
use crate::check::taint::behaviour::{Field, Step};
use crate::lang::facts::{Node, Takes};

/// How much of a path other files are asked about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ask {
    Ending,
    All,
}

impl Ask {
    /// How many segments that is, counted from the end.
    fn segments(self) -> usize {
        match self {
            Ask::Ending => 1,
            Ask::All => usize::MAX,
        }
    }
}

impl<'a> SymbolicPaths<'_, 'a> {
    /// Asks other files about the calls and constants that a file's path is made from.
    pub fn ask(&self, file: &Opened, ask: Ask) {
        let (graph, Some(callees)) = (self.graph, self.handles.callees) else { return };
        let in_holes = |call, summary: &Summary, paths: &[SymbolicPath]| {
            let segments = paths.iter().flat_map(|it| holes::segments(&it.text).into_iter().rev().take(ask.segments()));
            let holes = segments.filter_map(|it| if let Segment::Hole(hole) = it { Some(hole) } else { None });
            let given = |hole| match self.rest_for(call, summary, &hole) {
                Some(rest) => rest.into_iter().rev().take(ask.segments()).collect(),
                None => self.handles.given(call, summary, &hole).0,
            };
            holes.flat_map(given).collect::<Vec<_>>()
        };
        let mut pending =
            file.far.as_ref().map_or_else(|| vec![file.path], |far| in_holes(file.path, &far.summary, &far.paths));
        while let Some(value) = pending.pop() {
            if !self.asked.borrow_mut().insert((value, ask)) {
                continue;
            }
            for &origin in graph.origins(value).iter() {
                let is_named = is_named(graph.node(origin));
                if is_named && self.pieces(origin).is_none() {
                    self.ask_about(origin);
                    // It may have turned out to be the library's, as a `resolve` that another file passes on.
                    pending.extend(graph.callee(origin).into_iter().flat_map(|_| graph.step(origin).earlier));
                }
                pending.extend(self.far_template(origin).into_iter().chain(self.shortened(origin)));
                pending.extend(far_fields::of_read(graph, Some(callees), origin).unwrap_or_default());
                if let Some(pieces) = self.pieces(origin) {
                    let ending = pieces.iter().rev().filter(|it| !matches!(it, Piece::Text("")));
                    pending.extend(ending.take(ask.segments()).filter_map(|it| it.value()));
                } else if is_named {
                    pending.extend(self.located(origin).filter(|_| ask == Ask::All));
                    if self
                        .passed_objects(origin)
                        .into_iter()
                        .filter(|it| callees.ask_member(graph, origin.node, it.node))
                        .count()
                        > 0
                    {
                        self.known.take();
                    }
                    pending.extend(
                        callees.known(graph, origin.node).iter().flat_map(|it| in_holes(origin, it, &it.files.paths)),
                    );
                }
            }
        }
    }

    /// Says whether the answer is news.
    pub fn ask_about(&self, origin: Value) -> bool {
        let is_news = self.handles.callees.is_some_and(|it| it.ask(self.graph, origin.node, Topic::Path));
        if is_news {
            self.told.borrow_mut().extend(self.name_of(origin));
            self.known.take();
        }
        is_news
    }

    /// What a call or a read is written with.
    fn name_of(&self, value: Value) -> Option<&'a str> {
        self.graph.tree.facts.written_name(self.graph.named_by(value).node)
    }

    /// The `folder` of `folder.path()` or `folder.name`.
    fn located(&self, origin: Value) -> Option<Value> {
        match self.graph.node(self.graph.named_by(origin)) {
            Node::Member { object, name } if LOCATORS.contains(&name) => Some(origin.beside(object)),
            _ => None,
        }
    }

    /// What a caller has passed for the object of this member, if that is an import.
    fn passed_objects(&self, member: Value) -> Vec<Value> {
        let graph = self.graph;
        let Node::Member { object, .. } = graph.node(member) else { return Vec::new() };
        let is_passed = member.frame != Frame::default() && graph.names(member).list.is_empty();
        let origins = if is_passed { graph.origins(member.beside(object)) } else { Rc::default() };
        origins.iter().copied().filter(|&it| !graph.names(it).list.is_empty()).collect()
    }

    /// The imported `STATE_FILE` of `STATE_FILE % name`.
    pub(super) fn far_template(&self, origin: Value) -> Option<Value> {
        let (template, _) = self.graph.method(origin).filter(|it| matches!(it.1, "format" | "__mod__"))?;
        (!self.graph.names(template).list.is_empty()).then_some(template)
    }

    /// What other files say of a call or a constant.
    pub(super) fn far_paths(&self, origin: Value) -> Option<Vec<SymbolicPath>> {
        let callees = self.handles.callees.filter(|_| is_named(self.graph.node(origin)))?;
        let name = self.graph.tree.facts.written_name(origin.node);
        if self.name_of(origin).is_some_and(|it| self.told.borrow().contains(it)) {
            callees.ask(self.graph, origin.node, Topic::Path);
        }
        let mut summaries = callees.known(self.graph, origin.node);
        summaries.extend(
            self.passed_objects(origin).iter().flat_map(|it| callees.known_member(it.node, name.unwrap_or_default())),
        );
        let fitting = summaries.iter().filter(|it| it.behaviour.is_read == self.graph.callee(origin).is_none());
        Some(fitting.flat_map(|it| self.filled(origin, it, &it.files.paths)).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
    }

    /// The paths of another file's definition, with what `call` gives it in their holes.
    pub fn filled(&self, call: Value, summary: &Summary, paths: &[SymbolicPath]) -> Vec<SymbolicPath> {
        let mut all = Vec::new();
        for path in paths {
            let mut starts = vec![SymbolicPath { text: String::new(), ..*path }];
            for segment in holes::segments(&path.text) {
                let mut endings = match segment {
                    Segment::Text(text) => vec![SymbolicPath { text: text.to_owned(), ..SymbolicPath::default() }],
                    Segment::Hole(hole) => self.of_hole(call, summary, &hole),
                };
                // Below a folder that the helper chooses, `tmp/` is the application's own, and what is in it lasts.
                // A hole within a symbol is an argument, and below nothing: `Uri.file(path)`.
                let is_folder = |text: &str| !text.is_empty() && text.matches('‹').count() == text.matches('›').count();
                if starts.iter().all(|it| is_folder(&it.text)) {
                    let in_folder = endings.iter_mut().filter(|it| it.persistence == Persistence::InTemporaryFolder);
                    in_folder.for_each(|it| it.persistence = Persistence::Lasting);
                }
                starts = self.combined(&starts, &endings);
            }
            all.extend(starts.into_iter().filter(|it| !all.contains(it)).collect::<Vec<_>>());
        }
        widened(all)
    }

    /// The arguments that a hole stands for, if it is the `...parts` of `join(...parts)`.
    fn rest_for(&self, call: Value, summary: &Summary, Hole { giver, input }: &Hole) -> Option<Vec<Value>> {
        let index = input.parameter.filter(|_| *giver == Giver::Caller && input.steps.is_empty())?;
        (summary.behaviour.signature.parameters.get(index)?.1 == Takes::Rest)
            .then(|| self.graph.positional(call).skip(index).collect())
    }

    fn of_hole(&self, call: Value, summary: &Summary, hole: &Hole) -> Vec<SymbolicPath> {
        if let Some(rest) = self.rest_for(call, summary, hole) {
            return self.joined(vec![SymbolicPath::default()], rest.into_iter().map(Piece::Value).collect());
        }
        let (values, unread) = self.handles.given(call, summary, hole);
        // A factory has filled it: `temporary_store().put(name, text)`.
        let receiver = self.graph.method(call).filter(|_| values.is_empty() && matches!(hole.giver, Giver::Maker(..)));
        if let Some(persistence) = receiver.and_then(|(it, _)| self.of(it).iter().map(|it| it.persistence).min()) {
            return vec![SymbolicPath { persistence, ..SymbolicPath::unknown(()) }];
        }
        let with_members = |mut path: SymbolicPath| {
            for step in unread {
                path.text =
                    format!("‹{}.{}›", path.text, if let Step::Member(Field::Name(name)) = step { name } else { "" });
            }
            path
        };
        values.into_iter().flat_map(|it| self.of(it).to_vec()).map(with_members).collect()
    }
}

/// Whether it is a call or a read, which another file may define.
fn is_named(node: Node) -> bool {
    matches!(node, Node::Call { .. } | Node::Member { .. } | Node::Import(_) | Node::Variable { .. })
}
