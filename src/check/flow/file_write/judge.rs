//! Decides whether one write is a site.

use std::cell::{LazyCell, OnceCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashSet, FxHasher};

use super::handles::{Handles, Opened};
use super::modes::Modes;
use super::renames::Renames;
use super::symbolic_path::{Ask, SymbolicPaths};
use crate::analysis::Value;
use crate::check::flow::spec::Access;
use crate::check::flow::summary::{Persistence, Summary, SymbolicPath};
use crate::check::taint::{Judgement, Meeting, Outlet, Taint};
use crate::lang::facts::NodeId;

/// Why a write is a site.
pub struct Evidence {
    /// `None` if only the path's extension says that the data is structured.
    pub serializer: Option<NodeId>,
    pub file: Opened,
}

pub struct Judge<'r, 'a> {
    pub extensions: &'r [String],
    /// The names of the options that make a write safe.
    pub options: &'r [String],
    /// Where a branch depends on an option that makes a write safe, in running order.
    pub tested: OnceCell<Vec<NodeId>>,
    pub taint: &'r Taint<'r, 'a>,
    pub handles: &'r Handles<'r, 'a>,
    pub paths: &'r SymbolicPaths<'r, 'a>,
    pub renames: Renames<'r, 'a>,
}

impl Judge<'_, '_> {
    /// The summary that a far sink is in, and the sink's place there.
    pub fn far_write(&self, call: Value, number: usize) -> Option<(Arc<Summary>, usize)> {
        let writes = |it: Arc<Summary>| (0..it.files.writes.len()).map(move |index| (Arc::clone(&it), index));
        self.handles.summaries(call).into_iter().flat_map(writes).nth(number)
    }

    /// The files that a call writes; `None` if it only shares a sink's name.
    pub fn files(&self, outlet: &Outlet, call: Value) -> Option<Vec<Opened>> {
        let graph = self.handles.graph;
        let sink = match *outlet {
            Outlet::Own(sink) => sink,
            Outlet::Far(number) => {
                let (summary, index) = self.far_write(call, number)?;
                return Some(self.handles.reached(call, &summary, &summary.files.writes[index].targets));
            }
        };
        // `lock.write()` writes nothing, but hands on what the lock holds.
        if graph.arguments(call).is_empty() && self.handles.policy.propagators.has_call(graph, call) {
            return None;
        }
        let target = sink.target(graph, call)?;
        let mut files = self.handles.opened(target, sink.on.as_ref());
        if files.is_empty() && sink.path.is_some() {
            let modes: Vec<_> = sink.mode.iter().flat_map(|slot| slot.values(graph, call)).collect();
            let given =
                Modes { option: sink.mode_option.as_deref(), ..self.handles.modes() }.access(modes.iter().copied());
            let access = given.unwrap_or(if sink.appends { Access::Append } else { Access::Write });
            files.push(Opened { modes, access, ..Opened::at(target) });
        }
        Some(files)
    }

    /// Other files are asked how a path ends. Where it is matters only to a write that would be a site.
    fn paths_of(&self, file: &Opened, is_serialized: impl FnOnce() -> bool) -> Rc<[SymbolicPath]> {
        self.paths.ask(file, Ask::Ending);
        let paths = self.paths.of_file(file);
        let may_be_site = || paths.iter().any(|it| it.has_extension(self.extensions)) || is_serialized();
        if self.handles.callees.is_none()
            || paths.iter().all(|it| it.persistence != Persistence::Lasting)
            || !may_be_site()
        {
            return paths;
        }
        self.paths.ask(file, Ask::All);
        self.paths.of_file(file)
    }

    pub fn write(&self, outlet: &Outlet, call: Value) -> Judgement<Evidence> {
        let Handles { graph, destination, policy, .. } = *self.handles;
        let is_trusted = |node| self.handles.callees.is_some_and(|it| it.is_within(graph, node, &policy.trusted));
        if graph.chain(call).any(is_trusted) {
            return Judgement::Safe;
        }
        let Some(files) = self.files(outlet, call).filter(|it| it.is_empty() || !self.is_told_to_be_safe(outlet, call))
        else {
            return Judgement::Safe;
        };
        let serializer = LazyCell::new(|| self.taint.source_of(outlet, call));
        // What a caller could still change.
        let (mut is_open, mut digest) = (files.is_empty(), FxHasher::default());
        let targets = |file: Option<&Opened>| match outlet {
            Outlet::Own(sink) if file.is_none_or(|it| it.far.is_none()) => {
                Vec::from_iter(file.map(|it| it.path).or_else(|| sink.target(graph, call)))
            }
            _ => graph.positional(file.map_or(call, |it| it.path)).collect(),
        };
        for target in targets(None).into_iter().filter(|_| is_open) {
            policy.behind_stream(graph, target).last().map(|it| it.node).hash(&mut digest);
        }
        for file in files {
            // The mode may be a parameter's default, which a caller overrides.
            let is_kept = matches!(file.access, Access::Read | Access::Append);
            is_open |= is_kept;
            is_kept.hash(&mut digest);
            let paths = if is_kept { Default::default() } else { self.paths_of(&file, || serializer.is_some()) };
            for path in paths.iter().filter(|path| path.persistence == Persistence::Lasting) {
                // In `data.js`, serialized data is only a part of a file of another kind.
                if !path.has_extension(self.extensions)
                    && (path.has_extension(&destination.other_extensions)
                        || serializer.is_none_or(|it| self.may_choose_format(it, path)))
                {
                    is_open = true;
                    (path.text.rsplit_once('›').map(|(_, ending)| ending), self.taint.open_flows(outlet, call))
                        .hash(&mut digest);
                    targets(Some(&file))
                        .into_iter()
                        .for_each(|it| graph.origins(it).iter().for_each(|it| it.node.hash(&mut digest)));
                } else if !self.renames.is_moved_later(path, call, &file) {
                    return Judgement::Site(Evidence { serializer: *serializer, file });
                }
            }
        }
        if is_open { Judgement::Open(digest.finish()) } else { Judgement::Safe }
    }

    /// Another file's `newline(out)` is no second fault, where the same file has a site already.
    pub fn without_asides(&self, mut meetings: Vec<Meeting<Evidence>>) -> Vec<Meeting<Evidence>> {
        let is_aside = |Meeting { sink: (call, part), .. }: &Meeting<Evidence>| {
            let far = part.checked_sub(1).and_then(|number| self.far_write(Value::of(*call), number));
            far.is_some_and(|(summary, index)| summary.files.writes[index].is_own_text_to_stream())
        };
        let opener = |it: &Meeting<Evidence>| it.evidence.file.opener;
        let mut flagged: FxHashSet<_> = meetings.iter().filter(|it| !is_aside(it)).filter_map(opener).collect();
        meetings.retain(|it| !is_aside(it) || opener(it).is_none_or(|it| flagged.insert(it)));
        meetings
    }

    /// Another file's `render(format, state)` may give JSON, but hardly for `config.yaml`.
    fn may_choose_format(&self, serializer: NodeId, path: &SymbolicPath) -> bool {
        let Handles { graph, destination, policy, .. } = *self.handles;
        let call = Value::of(serializer);
        destination.extensions.values().any(|it| path.has_extension(it))
            && !self.handles.summaries(call).is_empty()
            && !policy.sources.iter().any(|it| it.has_call(graph, call))
            && !policy.sinks_at(graph, call).any(|it| it.is_source)
    }
}
