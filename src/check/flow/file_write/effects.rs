//! Writes down what a definition does with files, in terms of its inputs.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::given_modes;
use super::handles::{Handles, Opened};
use super::holes::{self, Holes, Segment};
use super::judge::Judge;
use super::persistence::is_folder;
use super::symbolic_path::Ask;
use crate::analysis::{Piece, Value};
use crate::base::text::split_words;
use crate::check::flow::exports::Export;
use crate::check::flow::spec::Access;
use crate::check::flow::summary::{Giver, Hole, Loan, Persistence, SymbolicPath, Target, Write};
use crate::check::taint::behaviour::{Input, Leak, Share};
use crate::check::taint::{Outlet, Sink};
use crate::lang::facts::Node;

pub struct Effects<'e, 'r, 'a> {
    pub judge: &'e Judge<'r, 'a>,
    pub holes: Holes<'e, 'a>,
    pub takes_stream: bool,
    /// The calls that open the files of this file's sites.
    pub flagged: &'e FxHashSet<Value>,
}

impl Effects<'_, '_, '_> {
    /// Its result, as a path.
    pub fn paths(&self, export: &Export) -> Vec<SymbolicPath> {
        let (judge, mut paths) = (self.judge, Vec::new());
        for &result in &export.results {
            let handed_out = Opened::at(result);
            judge.paths.ask(&handed_out, Ask::Ending);
            for mut path in judge.paths.of(result).iter().filter(|it| !it.text.is_empty()).cloned() {
                if self.is_published(&path) {
                    path.persistence = Persistence::Transient;
                } else if is_folder(&export.symbol) {
                    // `~/.tool/tmp` holds files that last.
                    path.persistence = path.persistence.min(Persistence::InTemporaryFolder);
                }
                paths.extend(Some(self.holes.punched(&path)).filter(|it| !paths.contains(it)));
            }
        }
        // A path of which nothing is known is better told by the call that gave it.
        let is_opaque =
            |it: &SymbolicPath| it.persistence == Persistence::Lasting && it.text.ends_with('›') && !is_hole(it);
        let is_structured = |it: &SymbolicPath| it.has_extension(judge.extensions);
        let is_mixed = paths.iter().any(is_structured) && !paths.iter().all(is_structured);
        if paths.iter().all(is_opaque) || (is_mixed && self.looks_up_an_input()) { Vec::new() } else { paths }
    }

    /// In `def path(name): return NAMES[name]` the caller picks one entry, so the others say nothing of its file.
    fn looks_up_an_input(&self) -> bool {
        let (graph, facts) = (self.holes.graph, &self.holes.graph.tree.facts);
        let (mut pending, mut seen) = (Vec::from_iter(self.holes.function), FxHashSet::default());
        while let Some(function) = pending.pop() {
            if !seen.insert(function) {
                continue;
            }
            let body = facts.function(function).node;
            let mut keys = graph.tree.inside(body).iter().filter_map(|&it| facts.keyed(it));
            if keys.any(|(_, key)| graph.may_be_parameter(Value::of(key))) {
                return true;
            }
            // The table may be read by a helper that is handed the key.
            let calls = graph.tree.within(body, &graph.tree.calls).iter().map(|&it| Value::of(it));
            let hands_on =
                |call: &Value| graph.arguments(*call).iter().any(|it| graph.may_be_parameter(Value::of(it.value)));
            pending.extend(calls.filter(hands_on).flat_map(|it| graph.targets(it)));
        }
        false
    }

    /// Whether the function renames what it has handed out: `yield draft`, and then `os.replace(draft, path)`.
    fn is_published(&self, path: &SymbolicPath) -> bool {
        self.own_moves()
            .iter()
            .any(|(from, to)| from.text == path.text && !to.iter().any(|it| it.text.contains(&path.text)))
    }

    /// What the function renames, and to what, as its own file spells that.
    fn own_moves(&self) -> Vec<(SymbolicPath, Rc<[SymbolicPath]>)> {
        let function = self.holes.function.map(|it| self.holes.graph.tree.facts.function(it).node);
        function.map(|it| self.judge.renames.within(it)).unwrap_or_default()
    }

    /// The same, as other files are to see it.
    pub fn moves(&self) -> Vec<(SymbolicPath, Vec<SymbolicPath>)> {
        let mut moves: Vec<_> = self
            .own_moves()
            .into_iter()
            .map(|(from, to)| (self.holes.punched(&from), to.iter().map(|it| self.holes.punched(it)).collect()))
            .collect();
        moves.dedup();
        moves
    }

    pub fn opens(&self, export: &Export) -> Vec<Target> {
        let opened = |&result: &Value| {
            let files = self.files(result, self.judge.handles.opened(result, None), true);
            files.into_iter().chain(self.streams(result, None))
        };
        export.results.iter().flat_map(opened).collect()
    }

    /// `def with_file(path, fill): fill(open(path, "w"))`.
    pub fn loans(&self) -> Vec<Loan> {
        let (graph, mut loans) = (self.holes.graph, Vec::new());
        let body = self.holes.function.map(|it| graph.tree.facts.function(it).node);
        for call in body.into_iter().flat_map(|it| graph.tree.within(it, &graph.tree.calls)).copied().map(Value::of) {
            let own_parameter = |origin: &Value| match graph.node(*origin) {
                Node::Parameter { function, index } if Some(function) == self.holes.function => Some(index),
                _ => None,
            };
            let callee =
                graph.callee(call).filter(|&it| matches!(graph.node(it), Node::Variable { binding: Some(_), .. }));
            let Some(callback) = callee.and_then(|it| graph.origins(it).iter().find_map(own_parameter)) else {
                continue;
            };
            for (position, given) in graph.positional(call).enumerate() {
                let targets = self.files(call, self.judge.handles.opened(given, None), false);
                loans.extend(targets.into_iter().map(|target| Loan { callback, position, target }));
            }
        }
        loans
    }

    /// A write that is no site yet, if a caller could make it one.
    ///
    /// Very many functions lead to some write, as a logger or a code generator does. So one that does not write an input
    /// whole counts only if it is given the file, or the end of its path. An exclusive create of fixed text is how
    /// a lock is taken, and is no concern of its callers.
    pub fn write(&self, outlet: &Outlet, call: Value) -> Option<Write> {
        let (judge, is_whole) = (self.judge, self.writes_whole(outlet, call));
        let files = judge.files(outlet, call).unwrap_or_default();
        // The `out.write("\n")` after a `json.dump(state, out)` is no second fault.
        let is_flagged = |it: &Opened| it.opener.is_some_and(|it| self.flagged.contains(&it));
        if !is_whole && !files.is_empty() && files.iter().all(is_flagged) {
            return None;
        }
        let is_given = |it: &Target| match it {
            Target::File { paths, access, .. } => *access != Access::Exclusive && paths.iter().any(ends_in_parameter),
            Target::Stream(_) => true,
        };
        let mut targets = self.targets(outlet, call, files);
        targets.retain(|it| is_whole || (is_given(it) && !self.copies_draft(outlet, call, it)));
        (!targets.is_empty()).then(|| Write {
            targets,
            is_whole,
            switches: judge.switches_for(&self.holes, outlet, call),
        })
    }

    fn writes_whole(&self, outlet: &Outlet, call: Value) -> bool {
        match *outlet {
            Outlet::Own(sink) if sink.is_source => true,
            Outlet::Far(number)
                if !self.judge.far_write(call, number).is_some_and(|(it, index)| it.files.writes[index].is_whole) =>
            {
                false
            }
            _ => {
                let data = self.judge.taint.data(call, outlet);
                let is_label = |&it: &Value| matches!(self.holes.graph.node(it), Node::Text(text) if has_label(text));
                let is_labelled = matches!(outlet, Outlet::Own(_)) && data.iter().any(is_label);
                data.is_empty() || (!is_labelled && data.into_iter().any(|it| self.is_whole(it)))
            }
        }
    }

    /// Whether the write puts a caller's data in a file that the function renames, or in one that no opener gives.
    pub fn fills_draft(&self, outlet: &Outlet, call: Value) -> bool {
        let (files, moves) = (self.judge.files(outlet, call), self.own_moves());
        let is_draft = |file: &Opened| {
            let is_moved = |path: &SymbolicPath| moves.iter().any(|(from, _)| from.text == path.text);
            self.judge.paths.of_file(file).iter().any(|it| is_moved(it) || it.persistence == Persistence::Transient)
        };
        files.is_some_and(|it| it.is_empty() || it.iter().any(is_draft)) && self.writes_whole(outlet, call)
    }

    /// Whether the write copies a file that the function otherwise renames to the same place. That is a special case, as
    /// where a download must be unpacked, or is on another device.
    fn copies_draft(&self, outlet: &Outlet, call: Value, target: &Target) -> bool {
        let (judge, graph) = (self.judge, self.holes.graph);
        let Target::File { paths, .. } = target else { return false };
        let mut moves = self.own_moves();
        moves.retain(|(_, to)| paths.iter().all(|path| to.iter().any(|it| self.holes.punched(it).text == path.text)));
        let is_draft =
            |path: Value| judge.paths.of(path).iter().any(|it| moves.iter().any(|(from, _)| from.text == it.text));
        let is_read = |call: Value| {
            let name = graph.callee_name(call).unwrap_or_default();
            split_words(name).iter().any(|it| it == "open" || it == "read")
        };
        // `open(draft)`, `read(draft)` or `open(draft).read()`.
        let reads_draft = |origin: Value| {
            let mut from =
                graph.method(origin).into_iter().flat_map(|(it, _)| graph.origins(it).to_vec()).chain([origin]);
            from.any(|it| is_read(it) && graph.positional(it).next().is_some_and(is_draft))
        };
        let data = judge.taint.data(call, outlet).into_iter();
        !moves.is_empty() && data.flat_map(|it| graph.origins(it).to_vec()).any(reads_draft)
    }

    /// Whether the value may be an input or serialized data, with no more than punctuation around it.
    fn is_whole(&self, value: Value) -> bool {
        let Handles { graph, policy, .. } = *self.judge.handles;
        let found = graph.search(value, |current, earlier| {
            let step = graph.step(current);
            earlier
                .extend(step.earlier.into_iter().chain(graph.additions(current).into_iter().filter_map(Piece::value)));
            let is_source = || policy.sources.iter().any(|it| it.has_call(graph, current));
            let summaries = self.judge.handles.summaries(current);
            match graph.node(current) {
                _ if !step.is_origin || graph.is_prose(current) => {}
                _ if self.holes.of_origin(current).is_some() || is_source() => return Some(()),
                _ if summaries.iter().any(|it| it.behaviour.source.is_some()) => return Some(()),
                Node::Element { of, .. } => earlier.push(current.beside(of)),
                _ if policy.propagators.has_call(graph, current)
                    || summaries.iter().any(|it| it.behaviour.result.has_inputs()) =>
                {
                    // `output.text()` gives a field of its receiver.
                    let is_field =
                        |(input, share): &(Input, Share)| input.parameter.is_none() && *share == Share::Itself;
                    let is_getter = summaries.iter().any(|it| it.behaviour.result.inputs.iter().any(is_field));
                    let receiver = graph.method(current).filter(|_| is_getter).map(|it| it.0);
                    earlier.extend(graph.positional(current).chain(receiver))
                }
                _ => earlier.extend(graph.pieces(current).into_iter().flatten().filter_map(Piece::value)),
            }
            None
        });
        found.is_some()
    }

    fn targets(&self, outlet: &Outlet, call: Value, files: Vec<Opened>) -> Vec<Target> {
        let (judge, graph) = (self.judge, self.holes.graph);
        let mut targets = self.files(call, files, false);
        match *outlet {
            Outlet::Own(sink) if sink.path.is_none() => {
                targets.extend(sink.target(graph, call).into_iter().flat_map(|it| self.streams(it, Some(sink))))
            }
            Outlet::Own(_) => {}
            Outlet::Far(number) => {
                let Some((summary, index)) = judge.far_write(call, number) else { return targets };
                for target in &summary.files.writes[index].targets {
                    let Target::Stream(hole) = target else { continue };
                    let (values, unread) = judge.handles.given(call, &summary, hole);
                    for mut stream in values.into_iter().flat_map(|it| self.streams(it, None)) {
                        if let Target::Stream(Hole { input, .. }) = &mut stream {
                            input.steps.extend_from_slice(unread);
                        }
                        targets.push(stream);
                    }
                }
            }
        }
        targets
    }

    fn streams(&self, value: Value, sink: Option<&Sink>) -> Vec<Target> {
        let graph = self.holes.graph;
        let behind = if self.takes_stream {
            self.judge.handles.behind_encoder(value, sink.and_then(|it| it.on.as_ref()))
        } else {
            Vec::new()
        };
        behind
            .into_iter()
            .filter(|&it| graph.step(it).is_origin)
            .filter_map(|it| self.holes.of_origin(it))
            .map(Target::Stream)
            .collect()
    }

    /// Those that a caller could make a site of.
    fn files(&self, write: Value, files: Vec<Opened>, is_handed_out: bool) -> Vec<Target> {
        let judge = self.judge;
        let target = |file: Opened| {
            let modes = given_modes::holes(&self.holes, judge.handles.modes(), &file.modes);
            if matches!(file.access, Access::Read | Access::Append) && modes.is_empty() {
                return None;
            }
            judge.paths.ask(&file, Ask::Ending);
            let is_at_risk = |it: &&SymbolicPath| {
                let is_draft =
                    || judge.renames.is_moved_later(it, write, &file) || (is_handed_out && self.is_published(it));
                it.persistence == Persistence::Lasting
                    && !it.has_extension(&judge.handles.destination.other_extensions)
                    && !is_draft()
            };
            let paths: Vec<_> =
                judge.paths.of_file(&file).iter().filter(is_at_risk).map(|it| self.holes.punched(it)).collect();
            (!paths.is_empty()).then(|| Target::File { paths, access: file.access, modes, way: judge.way_of(&file) })
        };
        files.into_iter().filter_map(target).collect()
    }
}

/// `Fprintf(out, "row %d: %s", …)` writes a report, and `Fprintf(out, "%s\n", …)` or `"{\"rows\": %s}"` the data.
fn has_label(text: &str) -> bool {
    let after_verb = |it| str::split_once(it, char::is_alphabetic).map_or("", |it| it.1);
    let mut parts = text.rsplit_once('%').map_or(text, |it| it.0).split('%');
    let mut lines = parts.next().into_iter().chain(parts.map(after_verb)).filter_map(|it| it.rsplit('\n').next());
    !text.contains(['{', '[', '"', '\\']) && lines.any(|it| it.contains(|c: char| c.is_alphabetic() || c == ':'))
}

fn is_hole(path: &SymbolicPath) -> bool {
    matches!(holes::segments(&path.text).last(), Some(Segment::Hole(_)))
}

/// Whether a caller has a say in a write: by its data, its stream, its mode or the end of its path.
pub fn depends_on_caller(leak: &Leak, targets: &[Target]) -> bool {
    let is_open = |target: &Target| match target {
        Target::Stream(_) => true,
        Target::File { paths, modes, .. } => !modes.is_empty() || leak.data.has_inputs() || paths.iter().any(is_hole),
    };
    targets.iter().any(is_open)
}

/// Whether it renames something of its own making to a path that it is given.
pub fn publishes(moves: &[(SymbolicPath, Vec<SymbolicPath>)]) -> bool {
    moves.iter().any(|(from, to)| !is_parameter(from) && to.iter().any(is_parameter))
}

fn is_parameter(path: &SymbolicPath) -> bool {
    matches!(&holes::segments(&path.text)[..], [only] if is_argument(only))
}

fn is_argument(segment: &Segment) -> bool {
    match segment {
        Segment::Hole(Hole { giver: Giver::Caller, input }) => input.parameter.is_some(),
        other => matches!(other, Segment::Hole(Hole { giver: Giver::Forwarder(_), .. })),
    }
}

fn ends_in_parameter(path: &SymbolicPath) -> bool {
    holes::segments(&path.text).last().is_some_and(is_argument)
}
