//! A flow rule's names for one language, with the project's options applied.

use super::spec::{self, Access, Slot};
use crate::check::names::NameSet;
use crate::check::trigger::{Prefilter, Role, Trigger};
use crate::lang::Language;
use crate::lang::graph::{Graph, Value};
use crate::toml_file::Short;

pub struct Vocabulary {
    pub sources: Vec<NameSet>,
    pub sinks: Vec<Sink>,
    pub through: NameSet,
    pub sanitizers: NameSet,
    pub openers: Vec<Opener>,
    pub renames: Vec<Rename>,
    pub atomic: NameSet,
    pub prefilter: Prefilter,
}

pub struct Sink {
    pub names: NameSet,
    pub data: Slot,
    pub path: Option<Slot>,
    pub handle: Option<Slot>,
    pub mode: Option<Slot>,
    pub serializes: bool,
    pub on: Option<NameSet>,
}

pub struct Opener {
    pub names: NameSet,
    pub path: Slot,
    pub mode: Option<Slot>,
    pub default: Access,
    pub builder: Option<NameSet>,
}

pub struct Rename {
    pub names: NameSet,
    pub from: Slot,
    pub to: Slot,
    pub arguments: Option<usize>,
}

impl Vocabulary {
    /// `extensions` is `None` for a rule that does not look at destinations.
    pub fn new(
        language: Language,
        calls: &spec::Calls,
        options: &spec::Options,
        formats: &[String],
        extensions: Option<&[String]>,
    ) -> Self {
        // A writer that is passed in is injected, but a logger that is passed in still logs.
        let names = |patterns: &[String]| match extensions {
            Some(_) => NameSet::of_functions(language, patterns),
            None => NameSet::new(language, patterns).with_own_names(),
        };
        let own_names = |patterns: &[String]| NameSet::of_project(language, patterns);
        let if_any = |patterns: &[String]| (!patterns.is_empty()).then(|| names(patterns));
        let is_on = |format: &Option<String>| format.as_ref().is_none_or(|format| formats.contains(format));
        let sink = |sink: &spec::Sink, names| Sink {
            names,
            data: sink.data.clone().unwrap_or(Slot::Named("any".to_owned())),
            path: sink.path.clone(),
            handle: sink.handle.clone(),
            mode: sink.mode.clone(),
            serializes: sink.format.is_some(),
            on: if_any(&sink.on),
        };
        let writer = |Short(writer): &Short<spec::Sink>| {
            let plain = sink(writer, own_names(&writer.calls));
            let names_format = |name: &String| formats.iter().any(|format| name.to_lowercase().ends_with(format));
            Sink {
                path: plain.path.or(plain.handle.is_none().then_some(Slot::Position(0))),
                serializes: plain.serializes || (writer.data.is_none() && writer.calls.iter().all(names_format)),
                ..plain
            }
        };
        let opener = |it: &spec::Opener| Opener {
            names: names(&it.calls),
            path: it.path.clone(),
            mode: it.mode.clone(),
            default: it.default,
            builder: if_any(&it.on),
        };
        let rename = |it: &spec::Rename, names| Rename {
            names,
            from: it.from.clone().unwrap_or(Slot::Position(0)),
            to: it.to.clone().unwrap_or(Slot::Position(1)),
            arguments: it.arguments,
        };

        let sources = calls.sources.iter().filter(|it| is_on(&it.0.format)).flat_map(|it| it.0.calls.clone());
        let sources = vec![names(&sources.collect::<Vec<_>>()), own_names(&options.serializers)];
        let sinks = calls.sinks.iter().filter(|it| is_on(&it.0.format)).map(|Short(it)| sink(it, names(&it.calls)));
        let sinks: Vec<_> = options.writers.iter().filter(|it| is_on(&it.0.format)).map(writer).chain(sinks).collect();
        let openers: Vec<_> = calls.openers.iter().map(opener).collect();
        let renames = calls.renames.iter().map(|Short(it)| rename(it, names(&it.calls).even_if_injected()));
        let encoders = calls.sinks.iter().flat_map(|it| it.0.on.clone());
        Self {
            prefilter: Prefilter::new(&trigger(&sources, &sinks, &openers, extensions)),
            through: names(&calls.through.iter().cloned().chain(encoders).collect::<Vec<_>>()),
            sanitizers: names(&calls.sanitizers),
            renames: renames.chain([rename(&spec::Rename::default(), own_names(&options.atomic))]).collect(),
            atomic: own_names(&options.atomic),
            sources,
            sinks,
            openers,
        }
    }
}

/// A site needs a sink, something that marks its data, and for a handle the call that opened it.
fn trigger(sources: &[NameSet], sinks: &[Sink], openers: &[Opener], extensions: Option<&[String]>) -> Trigger {
    let with =
        |names: &NameSet, on: &Option<NameSet>| Trigger::All(on.iter().chain([names]).map(NameSet::trigger).collect());
    let opened = Trigger::Any(openers.iter().map(|it| with(&it.names, &it.builder)).collect());
    let mut marks: Vec<_> = sources.iter().map(NameSet::trigger).collect();
    marks.extend(sinks.iter().filter(|sink| sink.serializes).map(|sink| with(&sink.names, &sink.on)));
    for extension in extensions.unwrap_or_default() {
        marks.extend(
            [extension.clone(), extension.to_uppercase()].iter().map(|text| Trigger::word(text, Role::Extension)),
        );
    }
    let any_sink = |needs_opener: bool| {
        let chosen = sinks.iter().filter(|sink| (extensions.is_some() && sink.path.is_none()) == needs_opener);
        Trigger::Any(chosen.map(|sink| with(&sink.names, &sink.on)).collect())
    };
    Trigger::All(vec![
        Trigger::Any(vec![any_sink(false), Trigger::All(vec![opened, any_sink(true)])]),
        Trigger::Any(marks),
    ])
}

impl Slot {
    pub fn values(&self, graph: &Graph, call: Value) -> Vec<Value> {
        match self {
            Self::Position(index) => graph.positional(call).nth(*index).into_iter().collect(),
            Self::Several(slots) => slots.iter().flat_map(|slot| slot.values(graph, call)).collect(),
            Self::Named(name) => match name.as_str() {
                "receiver" => graph.method(call).map(|(receiver, _)| receiver).into_iter().collect(),
                "any" => graph.arguments(call).iter().map(|argument| call.beside(argument.value)).collect(),
                keyword => graph.keyword(call, keyword).into_iter().collect(),
            },
        }
    }

    pub fn value(&self, graph: &Graph, call: Value) -> Option<Value> {
        self.values(graph, call).first().copied()
    }
}

impl Sink {
    /// The path or handle that is written to.
    pub fn target(&self, graph: &Graph, call: Value) -> Option<Value> {
        self.path.as_ref().or(self.handle.as_ref())?.value(graph, call)
    }

    pub fn data(&self, graph: &Graph, call: Value) -> Vec<Value> {
        let target = self.target(graph, call);
        self.data.values(graph, call).into_iter().filter(|&value| Some(value) != target).collect()
    }
}
