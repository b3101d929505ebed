//! Follows a handle back through its wrappers to the call that opened the file.

use super::modes::{self, Modes};
use super::vocabulary::Opener;
use crate::analysis::{Graph, Value};
use crate::check::flow::spec::{Access, Destination};
use crate::check::names::NameSet;
use crate::check::taint::Taint;
use crate::lang::facts::NodeId;

/// A file that is written to.
pub struct Opened {
    pub path: Value,
    pub opener: Option<Value>,
    pub access: Access,
    /// Earlier statements that set up the opener's builder, and so its mode.
    pub settings: Vec<NodeId>,
}

pub struct Handles<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    pub taint: &'r Taint<'r, 'a>,
    pub destination: &'r Destination,
    pub openers: &'r [Opener],
}

impl Handles<'_, '_> {
    /// The files that `handle` may be. One of unknown origin is none.
    pub fn opened(&self, handle: Value, encoder: Option<&NameSet>) -> Vec<Opened> {
        let mut files = Vec::new();
        let behind = self.taint.policy.behind_stream(self.graph, handle, encoder);
        for &call in &behind {
            let Some(opener) = self.opener_of(call) else { continue };
            let Some(path) = opener.path.value(self.graph, call) else { continue };
            let Some(access) = self.access(opener, call) else { continue };
            // A file that is opened to append and then emptied is overwritten: `open(p, "a+")`, `f.truncate(0)`.
            let is_emptied = |read: &Value| {
                let calls = self.graph.tree.methods_called_on(read.node);
                self.graph.spend(calls.len() / 16);
                calls
                    .into_iter()
                    .filter_map(|call| self.graph.method(Value::of(call)))
                    .any(|(_, name)| self.destination.truncate.iter().any(|it| it == name))
            };
            let may_empty = || self.destination.truncate.iter().any(|name| self.graph.tree.has_method_call(name));
            let access = if access == Access::Append && may_empty() && behind.iter().any(is_emptied) {
                Access::Write
            } else {
                access
            };
            // `gzip.open(file)` wraps a handle where it could take a path.
            let wrapped = self.graph.nested(|| self.opened(path, None));
            if wrapped.is_empty() && !opener.wraps {
                let builder = self.graph.method(call).filter(|_| opener.builder.is_some());
                let settings = builder.map(|(builder, _)| modes::settings(self.graph, builder)).unwrap_or_default();
                files.push(Opened { path, opener: Some(call), access, settings });
            } else if access != Access::Append {
                files.extend(wrapped.into_iter().filter(|inner| inner.opener != Some(call)));
            }
        }
        files
    }

    fn opener_of(&self, call: Value) -> Option<&Opener> {
        self.openers.iter().find(|opener| opener.names.has_call(self.graph, call))
    }

    /// How the file is opened; `None` if the call only shares an opener's name.
    fn access(&self, opener: &Opener, call: Value) -> Option<Access> {
        if let Some(builder) = &opener.builder {
            let (receiver, _) = self.graph.method(call)?;
            return modes::built_access(self.graph, self.destination, builder, receiver);
        }
        let given: Vec<_> = opener.mode.iter().flat_map(|slot| slot.values(self.graph, call)).collect();
        if given.is_empty() {
            return Some(opener.default);
        }
        // Something that is written to, and not known to append, is taken to overwrite. But `archive.open(name)`
        // is no `path.open(mode)`.
        let is_any_receiver =
            opener.path.value(self.graph, call) == self.graph.method(call).map(|(receiver, _)| receiver);
        Modes { graph: self.graph, destination: self.destination, option: opener.mode_option.as_deref() }
            .access(given.into_iter())
            .or((!is_any_receiver).then_some(Access::Write))
    }
}
