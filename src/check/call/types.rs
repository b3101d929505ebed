//! `types = true`: where one of the names is written as a type.

use super::Vocabulary;
use crate::base::span::Span;
use crate::check::linker::Linker;
use crate::check::{Input, Match};
use crate::lang::Unreadable;
use crate::lang::outline::Reference;

pub(super) fn find(linker: &Linker, input: &Input, vocabulary: &Vocabulary) -> Result<Vec<Match>, Unreadable> {
    let facts = &input.tree()?.facts;
    let (Some((wanted, _)), Some(unit)) = (vocabulary.names.first(), linker.unit()) else { return Ok(Vec::new()) };
    let site = |span: Span| {
        let segments: Vec<_> =
            span.of(input.text).split(['.', ':']).map(str::trim).filter(|it| !it.is_empty()).collect();
        let package = segments.first().and_then(|first| unit.outline.packages.iter().find(|(alias, _)| alias == first));
        let reference = Reference {
            module: package.map(|(_, path)| path.clone()),
            ..Reference::local(segments.iter().copied().skip(usize::from(package.is_some())))
        };
        let places = linker.resolve(reference, unit.outline.scope_at(span), false);
        linker.note(&places, || segments.last().map(|it| (*it).to_owned()));
        let mut names: Vec<_> = places.iter().flat_map(|it| linker.names_of(it)).collect();
        // What nothing declares stands for itself.
        names.extend(places.is_empty().then(|| segments.join(".")));
        if names.iter().any(|it| vocabulary.allowed.covers(it)) {
            return None;
        }
        let label = names.into_iter().find(|it| wanted.has_name(it))?;
        Some(Match { label: Some(label), ..input.match_at(facts, span) })
    };
    Ok(facts.language.type_mentions(input.path, input.text)?.into_iter().filter_map(site).collect())
}
