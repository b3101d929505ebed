//! The imports that bring in a name, something within it, or the module that it is in.

use super::Vocabulary;
use super::spec::Fields;
use crate::check::linker::Linker;
use crate::check::{Input, Match};
use crate::lang::outline::{DEFAULT, Import, Reference};
use crate::lang::{Language, Unreadable};
use crate::modules::Place;

pub(super) fn find(
    linker: &Linker,
    input: &Input,
    vocabulary: &Vocabulary,
    fields: &Fields,
) -> Result<Vec<Match>, Unreadable> {
    let (Some(unit), Some((names, _))) = (linker.unit(), vocabulary.names.first()) else { return Ok(Vec::new()) };
    let (facts, spelling) = (&input.tree()?.facts, unit.language.profile().names.resolved_spelling);
    let own = linker.names_of(&Place::Scope(unit.clone(), 0));
    // A module's own parts may import each other.
    let is_inside = own.iter().any(|it| names.covers(it));
    let is_wanted = |name: &String| (names.covers(name) || names.is_in(name)) && !vocabulary.allowed.covers(name);
    let banned = |import: &Import, taken: Option<&String>| {
        let start = match unit.language {
            Language::Rust => Reference::local(import.module.split('.')),
            _ => Reference::module(&import.module),
        };
        let taken = taken.filter(|it| *it != DEFAULT);
        let written = taken
            .iter()
            .fold(spelling(&import.module), |module, name| format!("{}.{name}", module.trim_end_matches('.')));
        let places = linker.resolve(taken.iter().fold(start, |it, name| it.then(name)), import.scope, false);
        linker.note(&places, || None);
        let is_own = places.iter().any(|it| matches!(it, Place::Scope(..) | Place::Definition(..)));
        let resolved = places.iter().flat_map(|it| linker.names_of(it));
        [written].into_iter().chain(resolved).find(is_wanted).filter(|_| !(is_inside && is_own))
    };
    let counts = |it: &&Import| {
        let is_erased = it.traits.is_type_only && unit.language == Language::JavaScript;
        let is_a_use = it.traits.is_inline && !it.traits.is_dynamic;
        !is_erased && !is_a_use && (it.traits.is_in_function || !fields.in_functions_only)
    };
    let site = |import: &Import| {
        let mut taken = import.names.iter().map(Some).chain(import.names.is_empty().then_some(None));
        taken
            .find_map(|it| banned(import, it))
            .map(|name| Match { label: Some(name), ..input.match_at(facts, import.span) })
    };
    Ok(unit.outline.imports.iter().filter(counts).filter_map(site).collect())
}
