//! Follows a handle back through its wrappers to the call that opened the file.

use std::cell::{Cell, LazyCell, RefCell};
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::modes::Modes;
use super::vocabulary::Opener;
use super::{builders, far_fields, given_modes};
use crate::analysis::{Graph, UnderWay, Value};
use crate::check::flow::callees::Callees;
use crate::check::flow::spec::{Access, Destination};
use crate::check::flow::summary::{Giver, Hole, Summary, SymbolicPath, Target};
use crate::check::linker::CONSTRUCTORS;
use crate::check::names::NameSet;
use crate::check::taint::behaviour::{Field, Step, Way};
use crate::check::taint::{Policy, Slot};
use crate::lang::facts::{Node, NodeId};

pub type KnownOpeners = FxHashMap<NodeId, Cell<Option<Option<usize>>>>;

/// A file that is written to.
#[derive(Clone)]
pub struct Opened {
    /// With `far`, the call or the constant that leads there.
    pub path: Value,
    pub far: Option<Far>,
    /// What its mode was read from.
    pub modes: Vec<Value>,
    pub opener: Option<Value>,
    pub access: Access,
    /// Earlier statements that set up the opener's builder, and so its mode.
    pub settings: Vec<NodeId>,
}

impl Opened {
    /// A path, with nothing known of how it is opened.
    pub fn at(path: Value) -> Self {
        Self { path, far: None, modes: Vec::new(), opener: None, access: Access::Write, settings: Vec::new() }
    }
}

/// A file that another file's definition opens.
#[derive(Clone)]
pub struct Far {
    pub summary: Arc<Summary>,
    pub paths: Vec<SymbolicPath>,
    pub way: Way,
}

pub struct Handles<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    pub policy: &'r Policy,
    pub callees: Option<&'r Callees<'r>>,
    pub destination: &'r Destination,
    pub openers: &'r [Opener],
    /// For each call that may write or open a file, which opener it is, once that has been asked.
    pub known: &'r dyn Deref<Target = KnownOpeners>,
    /// The handles and the modes that are being followed.
    pub under_way: UnderWay,
    /// The files of each handle, with how much news other files had given by then.
    pub files: RefCell<FxHashMap<Value, (usize, Vec<Opened>)>>,
}

impl<'r, 'a> Handles<'r, 'a> {
    pub fn modes(&self) -> Modes<'_, 'a> {
        Modes {
            graph: self.graph,
            destination: self.destination,
            callees: self.callees,
            option: None,
            under_way: &self.under_way,
        }
    }

    /// The files that `handle` may be. One of unknown origin is none.
    pub fn opened(&self, handle: Value, encoder: Option<&NameSet>) -> Vec<Opened> {
        // `self.out = fdopen(self.out.fileno())` adds nothing to itself.
        let find = || self.under_way.enter(handle, || self.behind(handle, encoder)).unwrap_or_default();
        if encoder.is_some() || !self.under_way.is_empty() {
            return find();
        }
        let news = self.callees.map_or(0, |it| it.news.get());
        let known = self.files.borrow().get(&handle).filter(|it| it.0 == news).map(|it| it.1.clone());
        known.unwrap_or_else(|| {
            let files = find();
            self.files.borrow_mut().insert(handle, (news, files.clone()));
            files
        })
    }

    fn behind(&self, handle: Value, encoder: Option<&NameSet>) -> Vec<Opened> {
        let mut files = Vec::new();
        let behind = self.behind_encoder(handle, encoder);
        for &call in &behind {
            // The project's own `open` only shares its name with a builder's or a path's.
            let Some((opener, access)) = self.opener_of(call).and_then(|it| Some((it, self.access(it, call)?))) else {
                files.extend(self.lent(call));
                // A variable has the summary of what it holds, but not the arguments that fill its holes.
                let is_variable = matches!(self.graph.node(call), Node::Variable { binding: Some(_), .. });
                let counts = |_: &&Arc<Summary>| !is_variable && !self.policy.trusted.has_call(self.graph, call);
                for summary in self.summaries(call).iter().filter(counts) {
                    let opened = self.graph.nested(|| self.reached(call, summary, &summary.files.opens));
                    // Its identity has the call here, and nothing of the other file.
                    files.extend(
                        opened
                            .into_iter()
                            .map(|it| Opened { opener: it.opener.or(self.graph.callee(call).map(|_| call)), ..it }),
                    );
                }
                continue;
            };
            let Some(path) = opener.path.value(self.graph, call) else { continue };
            // A file that is opened to append and then emptied is overwritten: `open(p, "a+")`, `f.truncate(0)`.
            let is_emptied = |read: &Value| {
                let calls = self.graph.tree.methods_called_on(read.node);
                self.graph.spend(calls.len() / 16);
                calls
                    .into_iter()
                    .filter_map(|call| self.graph.method(Value::of(call)))
                    .any(|(_, name)| self.destination.truncate.iter().any(|it| it == name))
            };
            let access = if access == Access::Append && self.may_empty() && behind.iter().any(is_emptied) {
                Access::Write
            } else {
                access
            };
            // `gzip.open(file)` wraps a handle where it could take a path.
            let wrapped = self.graph.nested(|| self.opened(path, None));
            if wrapped.is_empty() && !opener.wraps {
                let builder = self.graph.method(call).filter(|_| opener.builder.is_some());
                let settings = builder.map(|(builder, _)| builders::settings(self.graph, builder)).unwrap_or_default();
                let modes = self.mode_arguments(opener, call).0;
                files.push(Opened { path, far: None, modes, opener: Some(call), access, settings });
            } else if access != Access::Append {
                files.extend(wrapped.into_iter().filter(|inner| inner.opener != Some(call)));
            }
        }
        files
    }

    /// Every value on the way back from a stream; none if no call on it, here or in another file, makes the `encoder`.
    pub fn behind_encoder(&self, stream: Value, encoder: Option<&NameSet>) -> Vec<Value> {
        let behind = self.policy.behind_stream(self.graph, stream);
        if encoder.is_none_or(|it| self.makes_encoder(&behind, it)) { behind } else { Vec::new() }
    }

    /// The sinks, by their places in the rule, whose encoder the value is.
    pub fn encodes(&self, value: Value) -> impl Iterator<Item = usize> {
        let behind = LazyCell::new(move || self.policy.behind_stream(self.graph, value));
        let encoders = self.policy.sinks.iter().enumerate().filter_map(|(index, it)| Some((index, it.on.as_ref()?)));
        encoders.filter(move |(_, names)| self.makes_encoder(&behind, names)).map(|it| it.0)
    }

    fn makes_encoder(&self, calls: &[Value], encoder: &NameSet) -> bool {
        let is_its = |&sink: &usize| {
            self.policy.sinks.get(sink).and_then(|it| it.on.as_ref()).is_some_and(|it| std::ptr::eq(it, encoder))
        };
        let is_far = |call| self.summaries(call).iter().any(|it| it.files.encodes.iter().any(is_its));
        calls.iter().any(|&it| encoder.has_call(self.graph, it) || is_far(it))
    }

    /// Whether the file has a call such as `file.truncate()`.
    pub fn may_empty(&self) -> bool {
        self.destination.truncate.iter().any(|name| self.graph.tree.has_method_call(name))
    }

    /// The files that another file's function passes for this parameter of its callback.
    fn lent(&self, parameter: Value) -> Vec<Opened> {
        let (graph, mut files) = (self.graph, Vec::new());
        let Node::Parameter { function, index } = graph.node(parameter) else { return files };
        let passed = graph.tree.mentions(function).iter().copied().chain([graph.tree.facts.function(function).node]);
        for call in passed
            .filter(|_| self.callees.is_some())
            .filter_map(|it| graph.tree.parent(it))
            .map(|it| parameter.beside(it))
        {
            for summary in self.summaries(call).iter().filter(|_| !self.policy.trusted.has_call(graph, call)) {
                let given = |at| summary.behaviour.signature.given(graph, call, Some(at));
                let is_given = |at| given(at).is_some_and(|it| graph.functions(it).contains(&function));
                for loan in summary.files.loans.iter().filter(|it| it.position == index && is_given(it.callback)) {
                    files.extend(self.reached(call, summary, std::slice::from_ref(&loan.target)));
                }
            }
        }
        files
    }

    pub fn summaries(&self, value: Value) -> Vec<Arc<Summary>> {
        self.callees.map(|it| it.known(self.graph, value.node)).unwrap_or_default()
    }

    /// The files that another file's definition gets at, when `call` runs it.
    pub fn reached(&self, call: Value, summary: &Arc<Summary>, targets: &[Target]) -> Vec<Opened> {
        let exactly = |hole| {
            Some(self.given(call, summary, hole)).filter(|it| it.1.is_empty()).map(|it| it.0).unwrap_or_default()
        };
        let mut files = Vec::new();
        for target in targets {
            match target {
                Target::Stream(hole) => files.extend(exactly(hole).into_iter().flat_map(|it| self.opened(it, None))),
                Target::File { paths, access, modes, way } => {
                    let filled =
                        modes.iter().flat_map(|mode| exactly(&mode.hole).into_iter().map(move |it| (mode, it)));
                    let filled: Vec<_> = filled.collect();
                    let given = given_modes::access(self.modes(), &filled);
                    let modes = filled.into_iter().map(|it| it.1).collect();
                    let far = Some(Far { summary: Arc::clone(summary), paths: paths.clone(), way: way.clone() });
                    files.push(Opened { far, modes, access: given.unwrap_or(*access), ..Opened::at(call) });
                }
            }
        }
        files
    }

    /// What `call` puts in a hole, as far as this file shows, and the steps that are left from there.
    pub fn given<'h>(
        &self,
        call: Value,
        summary: &Summary,
        Hole { giver, input }: &'h Hole,
    ) -> (Vec<Value>, &'h [Step]) {
        let (graph, signature) = (self.graph, &summary.behaviour.signature);
        let receiver = || match graph.node(call) {
            Node::Member { object, .. } => Some(call.beside(object)),
            _ => signature.given(graph, call, None),
        };
        let mut values = match giver {
            Giver::Forwarder(keyword) => Vec::from_iter(graph.argument(call, input.parameter, Some(keyword))),
            Giver::Maker(maker, keyword) => {
                let from_maker = |&made: &Value| {
                    let name = graph.callee_name(made)?;
                    let is_class = CONSTRUCTORS.contains(&maker.as_str()) && name.starts_with(char::is_uppercase);
                    let given = graph.argument(made, input.parameter, Some(keyword));
                    given.filter(|_| is_class || name == maker)
                };
                let made = receiver().into_iter().chain(graph.callee(call)).flat_map(|it| graph.origins(it).to_vec());
                made.collect::<Vec<_>>().iter().filter_map(from_maker).collect()
            }
            _ if input.parameter.is_none() => Vec::from_iter(receiver()),
            _ => Vec::from_iter(signature.given(graph, call, input.parameter)),
        };
        for (done, step) in input.steps.iter().enumerate() {
            let Step::Member(Field::Name(name)) = step else { return (values, &input.steps[done..]) };
            let members: Vec<_> = values
                .iter()
                .flat_map(|&it| [graph.members_of(it, name), far_fields::given(graph, self.callees, it, name)].concat())
                .collect();
            if members.is_empty() {
                return (values, &input.steps[done..]);
            }
            values = members;
        }
        (values, &[])
    }

    /// Whether a call or a constant is an open file, as it stands.
    pub fn opens(&self, value: Value) -> bool {
        self.opener_of(value).is_some() || self.summaries(value).iter().any(|it| !it.files.opens.is_empty())
    }

    /// Whether only the callers of its function can tell that the call opens a file: `options.open(path)`.
    pub fn is_given_builder(&self, call: Value) -> bool {
        self.opener_of(call).is_some_and(|it| it.builder.is_some())
            && self.graph.method(call).is_some_and(|(builder, _)| self.graph.may_be_parameter(builder))
    }

    fn opener_of(&self, call: Value) -> Option<&Opener> {
        let known = self.graph.callee(call).and_then(|_| self.known.get(&call.node))?;
        let index =
            known.get().unwrap_or_else(|| self.openers.iter().position(|it| it.names.has_call(self.graph, call)));
        known.set(Some(index));
        self.openers.get(index?)
    }

    /// The arguments that hold the mode, and its key if they are options: `open(path, **options)`.
    fn mode_arguments<'o>(&self, opener: &'o Opener, call: Value) -> (Vec<Value>, Option<&'o str>) {
        let given: Vec<_> = opener.mode.iter().flat_map(|slot| slot.values(self.graph, call)).collect();
        let is_dictionary = |&it: &Value| given.is_empty() && !self.graph.may_be_parameter(it);
        let keyword = opener.mode.as_ref().and_then(Slot::keyword);
        match self.graph.keyword(call, "**").filter(is_dictionary).zip(keyword) {
            Some((options, keyword)) => (vec![options], Some(keyword)),
            None => (given, opener.mode_option.as_deref()),
        }
    }

    /// Whether the file makes a builder, which it may hand out unused.
    pub fn has_builder(&self) -> bool {
        let builders: Vec<_> = self.openers.iter().filter_map(|it| it.builder.as_ref()).collect();
        let is_one = |call: NodeId| builders.iter().any(|it| it.has_call(self.graph, Value::of(call)));
        !builders.is_empty() && NameSet::candidates(&builders, self.graph).into_iter().any(is_one)
    }

    /// How a builder that a function returns opens files.
    pub fn built(&self, result: Value) -> Option<Access> {
        self.openers.iter().find_map(|it| self.built_by(it.builder.as_ref()?, result))
    }

    fn built_by(&self, constructors: &NameSet, builder: Value) -> Option<Access> {
        builders::access(self.modes(), constructors, builder, &|call| self.opens(call))
    }

    /// How the file is opened; `None` if the call only shares an opener's name.
    fn access(&self, opener: &Opener, call: Value) -> Option<Access> {
        if let Some(builder) = &opener.builder {
            let (receiver, _) = self.graph.method(call)?;
            return self.built_by(builder, receiver);
        }
        let (given, option) = self.mode_arguments(opener, call);
        // In `open(*args)` only a caller can tell. In `open(path, *args)` the spread is there for the mode.
        let is_left_to_caller =
            |mode: &Value| mode.pick.is_some() && (self.graph.positional(call).skip(1).all(|it| it.node != mode.node));
        if given.iter().all(is_left_to_caller) {
            return Some(opener.default);
        }
        // Something that is written to, and not known to append, is taken to overwrite. But `archive.open(name)`
        // is no `path.open(mode)`.
        let is_any_receiver =
            opener.path.value(self.graph, call) == self.graph.method(call).map(|(receiver, _)| receiver);
        // `path.open(mode)` waits for a caller's.
        let is_open = |&it: &Value| {
            let is_mode = self.graph.keyword(call, "mode") == Some(it)
                || self.graph.tree.facts.written_name(it.node).is_some_and(|it| it.ends_with("mode"));
            is_mode
                && self.graph.positional(call).all(|other| other == it)
                && self.callees.is_some()
                && self.graph.may_be_parameter(it)
        };
        let unread =
            || if is_any_receiver { given.iter().any(is_open).then_some(Access::Read) } else { Some(Access::Write) };
        Modes { option, ..self.modes() }.access(given.iter().copied()).or_else(unread)
    }
}
