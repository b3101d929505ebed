//! Decides whether one write is a site, and says why.

use std::cell::LazyCell;

use super::handles::{Handles, Opened};
use super::modes;
use super::renames::Renames;
use super::symbolic_path::{Persistence, SymbolicPath, SymbolicPaths};
use super::vocabulary::Vocabulary;
use crate::analysis::{Graph, Value};
use crate::check::flow::spec::{Access, Destination};
use crate::check::taint::{Ingredient, Judgement, Meeting, Sink, Taint};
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
            let access = modes::access(self.graph, self.destination, given).unwrap_or(Access::Write);
            files.push(Opened { path: target, opener: None, access, settings: Vec::new() });
        }
        let serializer = LazyCell::new(|| self.taint.source_of(sink, call));
        let mut judgement = if files.is_empty() { Judgement::Open } else { Judgement::Safe };
        for file in files {
            if matches!(file.access, Access::Read | Access::Append) {
                // The mode may be a parameter's default, which a caller overrides.
                judgement = Judgement::Open;
                continue;
            }
            for path in self.paths.of(file.path).iter().filter(|path| path.persistence == Persistence::Lasting) {
                if !path.has_extension(self.extensions) && (serializer.is_none() || self.is_embedded(path, sink, call))
                {
                    judgement = Judgement::Open;
                } else if !self.renames.is_moved_later(path, call, &file) {
                    return Judgement::Site(Evidence { serializer: *serializer, file });
                }
            }
        }
        judgement
    }

    /// Whether the data is only a part of a file of another kind.
    ///
    /// ```js
    /// writeFileSync("data.js", "export default " + JSON.stringify(data));
    /// writeFileSync(page, `<script>load(${JSON.stringify(data)})</script>`);
    /// ```
    fn is_embedded(&self, path: &SymbolicPath, sink: &Sink, call: Value) -> bool {
        let is_other_text = |text: &str| self.destination.other_text.iter().any(|other| text.contains(other));
        let other_text = |it| matches!(it, Ingredient::Text(text) if is_other_text(text)).then_some(());
        path.has_extension(&self.destination.other_extensions)
            || self.taint.find_in_data(sink, call, other_text).is_some()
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
