//! Decides whether one write is a site, and says why.

use std::cell::LazyCell;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::handles::{Handles, Opened};
use super::modes::Modes;
use super::renames::Renames;
use super::symbolic_path::{Persistence, SymbolicPaths};
use super::vocabulary::Vocabulary;
use crate::analysis::{Graph, Value};
use crate::check::flow::spec::{Access, Destination};
use crate::check::taint::{Judgement, Meeting, Sink, Taint};
use crate::check::{Input, Match};
use crate::identity;
use crate::lang::facts::{Facts, NodeId};

/// Why a write is a site.
struct Evidence {
    /// `None` if only the path's extension says that the data is structured.
    serializer: Option<NodeId>,
    file: Opened,
}

struct Judge<'r, 'a> {
    graph: &'r Graph<'r, 'a>,
    destination: &'r Destination,
    extensions: &'r [String],
    taint: &'r Taint<'r, 'a>,
    handles: &'r Handles<'r, 'a>,
    paths: &'r SymbolicPaths<'r, 'a>,
    renames: Renames<'r, 'a>,
}

pub fn matches(input: &Input, graph: &Graph, vocabulary: &Vocabulary, destination: &Destination) -> Vec<Match> {
    let taint = &Taint::new(&vocabulary.policy, graph);
    let handles = &Handles { graph, taint, destination, openers: &vocabulary.openers };
    let paths = &SymbolicPaths::new(handles);
    let renames = Renames::new(graph, destination, vocabulary, paths);
    let judge = Judge { graph, destination, extensions: &vocabulary.extensions, taint, handles, paths, renames };
    let meetings = taint.meetings(&|sink, call| judge.write(sink, call));
    meetings.into_iter().map(|meeting| describe(input, &graph.tree.facts, destination, meeting)).collect()
}

impl Judge<'_, '_> {
    fn write(&self, sink: &Sink, call: Value) -> Judgement<Evidence> {
        let Some(target) = sink.target(self.graph, call) else { return Judgement::Safe };
        let mut files = self.handles.opened(target, sink.on.as_ref());
        if files.is_empty() && sink.path.is_some() {
            let given = sink.mode.iter().flat_map(|slot| slot.values(self.graph, call));
            let modes = Modes { graph: self.graph, destination: self.destination, option: sink.mode_option.as_deref() };
            let access = modes.access(given).unwrap_or(if sink.appends { Access::Append } else { Access::Write });
            files.push(Opened { path: target, opener: None, access, settings: Vec::new() });
        }
        let serializer = LazyCell::new(|| self.taint.source_of(sink, call));
        // What a caller could still change.
        let (mut is_open, mut digest) = (files.is_empty(), FxHasher::default());
        if is_open {
            self.taint.policy.behind_stream(self.graph, target, None).last().map(|it| it.node).hash(&mut digest);
        }
        for file in files {
            // The mode may be a parameter's default, which a caller overrides.
            let is_kept = matches!(file.access, Access::Read | Access::Append);
            is_open |= is_kept;
            is_kept.hash(&mut digest);
            for path in
                self.paths.of(file.path).iter().filter(|path| !is_kept && path.persistence == Persistence::Lasting)
            {
                // In `data.js`, serialized data is only a part of a file of another kind.
                if !path.has_extension(self.extensions)
                    && (path.has_extension(&self.destination.other_extensions) || serializer.is_none())
                {
                    is_open = true;
                    (path.text.rsplit_once('›').map(|(_, ending)| ending), self.taint.open_flows(call))
                        .hash(&mut digest);
                    self.graph.origins(file.path).iter().for_each(|it| it.node.hash(&mut digest));
                } else if !self.renames.is_moved_later(path, call, &file) {
                    return Judgement::Site(Evidence { serializer: *serializer, file });
                }
            }
        }
        if is_open { Judgement::Open(digest.finish()) } else { Judgement::Safe }
    }
}

fn describe(input: &Input, facts: &Facts, destination: &Destination, meeting: Meeting<Evidence>) -> Match {
    let Meeting { site, sink, evidence: Evidence { serializer, file } } = meeting;
    let opener = file.opener.map(|opener| opener.node);
    let related = [
        (serializer.filter(|&it| it != sink), "serialized here"),
        (opener, "opened here"),
        (Some(sink).filter(|&it| it != site), "written here"),
    ];
    let label = match serializer {
        Some(serializer) if serializer == site => "serialized and written in place",
        Some(_) => "written in place",
        None => "written in place, to a path with a structured format's extension",
    };
    let steps =
        |opener| file.settings.iter().chain([&opener]).map(|&it| input.code(facts.span(it))).collect::<Vec<_>>();
    Match {
        via: opener.map(|opener| identity::via(&steps(opener))),
        label: Some(label.to_owned()),
        related: related.into_iter().filter_map(|(node, label)| Some((facts.span(node?), label.to_owned()))).collect(),
        hint: destination.exclusive_hint.clone().filter(|_| file.access == Access::Exclusive),
        ..input.match_at(facts, facts.span(site))
    }
}
