//! Says why a write is a site: where its data is serialized, and its file named and opened.

use std::sync::Arc;

use super::handles::Opened;
use super::judge::{Evidence, Judge};
use crate::analysis::Value;
use crate::check::flow::analysis::{Found, waypoints};
use crate::check::flow::spec::Access;
use crate::check::flow::summary::Summary;
use crate::check::taint::Meeting;
use crate::check::taint::behaviour::{Hop, Others, Stage, Way};
use crate::check::{Input, Match};
use crate::identity;
use crate::lang::facts::{Node, NodeId};

impl Judge<'_, '_> {
    pub fn describe(&self, input: &Input, meeting: Meeting<Evidence>) -> Found {
        let Meeting { site, sink, evidence: Evidence { serializer, file } } = meeting;
        let (facts, opener) = (&self.handles.graph.tree.facts, file.opener.map(|opener| opener.node));
        let is_apart =
            |&it: &NodeId| [site].iter().chain(&opener).all(|&shown| !facts.span(shown).contains(facts.span(it)));
        let extension = serializer.is_none().then(|| self.extension_of(&file)).flatten().filter(is_apart);
        let related = [
            (extension, "the extension comes from here"),
            (serializer.filter(|&it| it != sink.0), "serialized here"),
            (opener, "opened here"),
            (Some(sink.0).filter(|&it| it != site), "written here"),
        ];
        let label = match serializer {
            Some(serializer) if serializer == site => "serialized and written in place",
            Some(_) => "written in place",
            None => "written in place, to a path with a structured format's extension",
        };
        let stage = |stage| match stage {
            Stage::Source => "serialized here",
            Stage::Passage => "passes through here",
            Stage::Path => "the path comes from here",
            Stage::Opener => "opened here",
            Stage::Sink => "written here",
        };
        let way = self.way_of(&file).0.into_iter().chain(self.taint.way(serializer, site, sink).0).collect();
        let steps =
            |opener| file.settings.iter().chain([&opener]).map(|&it| input.code(facts.span(it))).collect::<Vec<_>>();
        let described = Match {
            via: opener.map(|opener| identity::via(&steps(opener))),
            label: Some(label.to_owned()),
            related: related
                .into_iter()
                .filter_map(|(node, label)| Some((facts.span(node?), label.to_owned())))
                .collect(),
            way: waypoints(way, self.handles.callees, stage),
            hint: self.handles.destination.exclusive_hint.clone().filter(|_| file.access == Access::Exclusive),
            ..input.match_at(facts, facts.span(site))
        };
        Found { site, sink, has_source: serializer.is_some(), described }
    }

    /// Where the file gets its name, and where it is opened.
    pub fn way_of(&self, file: &Opened) -> Way {
        let mut hops = file.far.as_ref().map(|it| it.way.0.clone()).unwrap_or_default();
        let is_named = |it: &Arc<Summary>| it.files.paths.iter().any(|it| it.has_extension(self.extensions));
        for summary in self.endings(file).flat_map(|it| self.handles.summaries(it)).filter(is_named) {
            hops.extend(summary.behaviour.home.0.iter().cloned().map(|mut it| {
                it.stage = Stage::Path;
                it
            }));
        }
        let others = self.handles.callees.map(|it| it as &dyn Others);
        let hop = |node, stage| Hop::at(self.handles.graph, others, node, stage);
        hops.extend(self.extension_of(file).map(|it| hop(it, Stage::Path)));
        hops.extend(file.opener.filter(|_| file.far.is_none()).map(|it| hop(it.node, Stage::Opener)));
        hops.into_iter().collect()
    }

    /// The text in this file that gives the path a structured format's extension.
    fn extension_of(&self, file: &Opened) -> Option<NodeId> {
        let ends_in_text = |it: Value| {
            matches!(self.handles.graph.node(it), Node::Text(_))
                || self.paths.last_piece(it).is_some_and(|it| it.value().is_none())
        };
        let has_it = |it: Value| self.paths.of(it).iter().any(|it| it.has_extension(self.extensions));
        // The `json` of `${name}.${format}`.
        let is_bare = |it: &Value| matches!(self.handles.graph.node(*it), Node::Text(text) if self.extensions.iter().any(|it| it == text));
        let whole = self.endings(file).find(|&it| ends_in_text(it) && has_it(it));
        whole.or_else(|| self.endings(file).find(is_bare)).map(|it| it.node)
    }

    /// What the end of the file's path may come from.
    fn endings(&self, file: &Opened) -> impl Iterator<Item = Value> {
        let given = if file.far.is_some() { self.handles.graph.given_or_held(file.path) } else { vec![file.path] };
        given.into_iter().flat_map(|it| self.paths.endings(it))
    }
}
