//! A file-write rule's names for one language, with the project's options applied.

use crate::analysis::Graph;
use crate::base::shapes::Short;
use crate::base::text::capitalised;
use crate::check::Input;
use crate::check::flow::filters::{Data, Filters};
use crate::check::flow::policy::{self, is_on};
use crate::check::flow::spec::{self, Access, Destination};
use crate::check::names::NameSet;
use crate::check::taint::{Extent, Policy, Sink, Slot};
use crate::check::trigger::{Prefilter, Role, Trigger};
use crate::lang::Language;
use crate::lang::facts::NodeId;

pub struct Vocabulary {
    /// Its sources are serializers, and its sinks write.
    pub policy: Policy,
    pub openers: Vec<Opener>,
    pub renames: Vec<Rename>,
    /// The file extensions of the formats that are on.
    pub extensions: Vec<String>,
    /// The names of the options that make a helper's write safe.
    pub options: Vec<String>,
    pub filters: Filters,
}

pub struct Opener {
    pub names: NameSet,
    pub path: Slot,
    pub mode: Option<Slot>,
    pub mode_option: Option<String>,
    pub wraps: bool,
    pub default: Access,
    pub builder: Option<NameSet>,
}

pub struct Rename {
    pub names: NameSet,
    pub from: Slot,
    pub to: Slot,
    pub arguments: Option<usize>,
    /// Whether the config names it.
    pub is_stated: bool,
    /// A file that fails this has no such call. For `*rename*`, every call would have to be resolved to tell.
    filter: Option<Prefilter>,
}

impl Vocabulary {
    /// The calls that may write or open a file, in running order.
    pub fn candidates(&self, graph: &Graph) -> Vec<NodeId> {
        let sinks = self.policy.sinks.iter().map(|it| &it.names);
        NameSet::candidates(&Vec::from_iter(sinks.chain(self.openers.iter().map(|it| &it.names))), graph)
    }

    /// Those that the file may call.
    pub fn renames_in(&self, input: &Input) -> Vec<&Rename> {
        self.renames.iter().filter(|it| it.filter.as_ref().is_none_or(|it| input.passes(it))).collect()
    }

    pub fn new(
        language: Language,
        calls: &spec::Calls,
        options: &spec::Options,
        formats: &[String],
        destination: &Destination,
        placed: &dyn Fn(NameSet) -> NameSet,
    ) -> Self {
        // Only resolved names count: a writer that is passed in, as in `this.fs.writeFile`, may be a test's double.
        let names = |patterns: &[String]| NameSet::of_functions(language, patterns);
        // A full name holds however the function is imported.
        let project_names = |patterns: &[String]| {
            let full = Vec::from_iter(
                patterns.iter().filter(|it| it.contains(['.', ':']) && !it.contains(['#', '*'])).cloned(),
            );
            let homes = placed(NameSet::new(language, &full));
            NameSet::of_project(language, &Vec::from_iter(patterns.iter().chain(homes.homes()).cloned()))
        };
        let writer = |Short(written): &Short<spec::Sink>| {
            let sink = policy::sink(written, &names);
            // `writeJson(path, value)` serializes, unless the config says which argument is the text.
            let ends_in_format = |name: &String| formats.iter().any(|format| name.to_lowercase().ends_with(format));
            Sink {
                names: project_names(&written.calls),
                path: sink.path.or(sink.stream.is_none().then_some(Slot::Position(0))),
                is_source: sink.is_source || (written.data.is_none() && written.calls.iter().all(ends_in_format)),
                ..sink
            }
        };
        let opener = |it: &spec::Opener| Opener {
            names: names(&it.calls),
            path: it.path.clone(),
            mode: it.mode.clone(),
            mode_option: it.mode_option.clone(),
            wraps: it.wraps,
            default: it.default,
            builder: (!it.on.is_empty()).then(|| names(&it.on)),
        };
        let rename = |it: &spec::Rename, names, filter| Rename {
            is_stated: false,
            filter,
            names,
            from: it.from.clone().unwrap_or(Slot::Position(0)),
            to: it.to.clone().unwrap_or(Slot::Position(1)),
            arguments: it.arguments,
        };

        let mut policy = policy::policy(calls, &names, formats, Extent::WholeValue);
        policy.sources.push(project_names(&options.serializers));
        policy.sinks.splice(..0, options.writers.iter().filter(|it| is_on(&it.0.format, formats)).map(writer));
        policy.foreign_text.clone_from(&destination.other_text);
        policy.trusted = project_names(&options.atomic);
        let openers: Vec<_> = calls.openers.iter().map(opener).collect();
        let renames = calls.renames.iter().map(|Short(it)| {
            let names = names(&it.calls).even_if_injected();
            let filter = Prefilter::of_names(language, &names.trigger());
            rename(it, names, Some(filter))
        });
        let extensions: Vec<_> =
            formats.iter().filter_map(|it| destination.extensions.get(it)).flatten().cloned().collect();
        // Another file may hand out the project's own under any name.
        let own =
            || Rename { is_stated: true, ..rename(&spec::Rename::default(), project_names(&options.atomic), None) };
        let renames: Vec<_> = renames.chain((!options.atomic.is_empty()).then(own)).collect();
        let mut filters = filters(language, &policy, &openers, &extensions, destination, &renames);
        let stated =
            options.writers.iter().flat_map(|it| &it.0.calls).chain(&options.serializers).chain(&options.atomic);
        let by_path: Vec<_> = stated.filter(|it| it.contains('#')).cloned().collect();
        filters.names.missing = placed(NameSet::new(language, &by_path)).missing;
        let mut options: Vec<_> = destination.atomic_option.iter().chain(&destination.append).cloned().collect();
        if language == Language::Go {
            // A field that other packages set has a capital.
            let exported = |it: &String| Some(capitalised(it)).filter(|new| new != it);
            options.extend(options.iter().filter_map(exported).collect::<Vec<_>>());
        }
        Self { filters, renames, policy, openers, extensions, options }
    }
}

fn filters(
    language: Language,
    policy: &Policy,
    openers: &[Opener],
    extensions: &[String],
    destination: &Destination,
    renames: &[Rename],
) -> Filters {
    let opens = |it: &Opener| Trigger::All(it.builder.iter().chain([&it.names]).map(NameSet::trigger).collect());
    let overwrites = |it: &Opener| {
        if it.default == Access::Read && language == Language::Python {
            opens(it).with_role("open", Role::WithMode)
        } else {
            opens(it)
        }
    };
    let overwrites = Trigger::Any(openers.iter().map(overwrites).collect());
    let opens = Trigger::Any(openers.iter().map(opens).collect());
    let sinks = |takes_path: bool| policy.sinks.iter().filter(move |sink| sink.path.is_some() == takes_path);
    let writes = |takes_path| Trigger::Any(sinks(takes_path).map(Sink::trigger).collect());
    let endings = extensions.iter().flat_map(|it| [it.clone(), it.to_uppercase()]);
    let structured = Trigger::Any(
        policy.source_triggers().into_iter().chain(endings.map(|it| Trigger::word(&it, Role::Extension))).collect(),
    );
    // A site needs a write, a sign that its data is structured, and for a handle the call that opened it.
    let alone = Trigger::Any(vec![writes(true), Trigger::All(vec![overwrites.clone(), writes(false)])]);
    // The project's atomic helper may write through a handle that no opener gives.
    let drafts = Trigger::Any(destination.drafts.iter().map(|it| Trigger::word(it, Role::Any)).collect());
    let moves = Trigger::Any(renames.iter().map(|it| it.names.trigger()).collect());
    let publishes = Trigger::All(vec![drafts, writes(false), moves.clone()]);
    let builds = Trigger::Any(openers.iter().flat_map(|it| &it.builder).map(NameSet::trigger).collect());
    // Every file of Python 2 seems to pass on `print`.
    let of_streams = sinks(false).flat_map(|it| it.on.iter().chain([&it.names]));
    let of_streams = NameSet::union(of_streams).without_globals();
    let of_openers = openers.iter().flat_map(|it| it.builder.iter().chain([&it.names]));
    let relayed = NameSet::union(sinks(true).map(|it| &it.names).chain(of_openers).chain([&of_streams]));
    Filters {
        alone: Prefilter::of_names(language, &Trigger::All(vec![alone, structured.clone()])),
        any: Prefilter::of_names(
            language,
            &Trigger::Any(vec![writes(true), writes(false), opens, builds.clone(), structured, moves.clone()]),
        ),
        seed: Prefilter::of_names(language, &Trigger::Any(vec![writes(true), overwrites, publishes, builds])),
        relay: Prefilter::of_names(language, &relayed.lead_trigger(language).with_role("open", Role::Renamed)),
        broken: Default::default(),
        names: NameSet::union([&policy.names(), &relayed].into_iter()),
        relayed,
        sources: None,
        data: Some(Data {
            sources: Prefilter::of_names(language, &Trigger::Any(policy.source_triggers())),
            has_source: Default::default(),
            extensions: extensions.to_vec(),
        }),
    }
}
