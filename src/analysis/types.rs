//! The type of a Rust value, where the code in view tells it.
//!
//! ```text
//! Command::new("ls").arg("-l")   a constructor, then a builder's method: still a Command
//! jobs.get(id).unwrap()          no longer the map
//! ```

use rustc_hash::FxHashSet;

use super::{Graph, Value};
use crate::lang::facts::Node;
use crate::lang::facts::roles::Role;
use crate::lang::library::Model;

/// A method whose name is one of these, or starts with one and `_`, gives something of another type.
const LEAVING: &str = "as borrow build drain entry finish first get into is iter keys last len lock metadata next output \
    pop remove send spawn status take to try values";

impl Graph<'_, '_> {
    /// Resolved names, such as `std.process.Command`. Fields and results tell theirs only `with_declared`.
    pub fn types(&self, value: Value, with_declared: bool) -> Vec<String> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        // With whether it is a `Result` or `Option` that has been opened, which a builder's method does not give.
        let mut pending = vec![(value, false)];
        while let Some((value, is_opened)) = pending.pop().filter(|_| self.spend(1)) {
            if !seen.insert((value, is_opened)) {
                continue;
            }
            let is_opened = is_opened
                || [Role::Success, Role::Propagates].into_iter().any(|it| self.tree.facts.has_role(value.node, it));
            if let Node::Parameter { function, index } = self.node(value) {
                let declared = self.tree.facts.function(function).parameters[index].declared;
                found.extend(declared.iter().flat_map(|&it| self.names(Value::of(it)).list.clone()));
                continue;
            }
            let declared = self.links.filter(|_| with_declared).map(|it| it.types(self, value)).unwrap_or_default();
            if !declared.is_empty() {
                found.extend(declared);
                continue;
            }
            let callee = self.callee(value).map(|it| self.names(it));
            let owners = callee.iter().flat_map(|it| &it.list).filter_map(|it| it.rsplit_once('.'));
            let is_type = |owner: &str| owner.rsplit('.').next().is_some_and(|it| it.starts_with(char::is_uppercase));
            let constructed: Vec<_> = owners.filter(|(owner, _)| is_type(owner)).map(made_by).collect();
            // `CLIENT.get(url)` is spelled as `DB::open(path)` is.
            let is_on_static = with_declared && self.method(value).is_some_and(|it| self.is_static(it.0));
            let is_made = !constructed.is_empty() && !is_on_static;
            found.extend(constructed);
            match self.method(value) {
                _ if is_made => {}
                Some((receiver, "unwrap" | "expect" | "context" | "with_context" | "map_err")) => {
                    pending.push((receiver, true))
                }
                Some((receiver, name)) if self.targets(value).is_empty() => {
                    let leaves = LEAVING.split(' ').any(|it| name.split('_').next() == Some(it));
                    pending.extend((!leaves && !is_opened).then_some((receiver, false)));
                }
                _ => pending.extend(self.step(value).earlier.iter().map(|&it| (it, is_opened))),
            }
        }
        found
    }

    /// The type whose own method the call is of, if a declaration gives just one. `ZipArchive<File>` gives two, and a
    /// method such as `clone` or `is_some` may be that of what wraps it.
    pub fn declared_type(&self, call: Value) -> Option<String> {
        let is_of_any_type = |name| {
            let model = self.tree.facts.language.profile().library.method(name);
            model.is_some_and(|it| !matches!(it, Model::Gets | Model::Sets))
        };
        let ((receiver, _), links) = self.method(call).filter(|it| !is_of_any_type(it.1)).zip(self.links)?;
        let values = [receiver].into_iter().chain(self.origins(receiver).to_vec());
        let mut types = values.map(|it| links.types(self, it)).find(|it| !it.is_empty())?;
        types.pop().filter(|_| types.is_empty())
    }
}

/// What a type's own function gives: `Client::new()` a `Client`, and `Client::builder()` a `ClientBuilder`.
fn made_by((owner, function): (&str, &str)) -> String {
    match (owner.strip_suffix("File"), function) {
        (Some(module), "options") => format!("{module}OpenOptions"),
        (_, "builder" | "options") => format!("{owner}Builder"),
        _ => owner.to_owned(),
    }
}
