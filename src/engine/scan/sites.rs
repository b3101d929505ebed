//! From a rule's matches to its sites.

use std::sync::Arc;

use crate::base::document::Document;
use crate::check::{Input, Match, Waypoint};
use crate::identity::path::stored_path;
use crate::identity::region::WHOLE_FILE;
use crate::identity::{Identity, tokens};
use crate::modules::Modules;
use crate::register::secret::Masked;
use crate::register::site::Site;
use crate::rule::Rule;

/// The matches that are not in tests or in the seam, in the order of the text. `path` is from the project's folder.
pub(in crate::engine) fn in_scope(rule: &Rule, path: &str, input: &Input, mut matches: Vec<Match>) -> Vec<Match> {
    let is_allowed = |found: &Match| {
        (rule.scope.skips_tests && found.code != WHOLE_FILE && input.is_test_code(found.span))
            || rule.scope.seam.allows(path, found.symbol.as_deref())
    };
    matches.retain(|found| !is_allowed(found));
    matches.sort_by_key(|found| found.span);
    matches
}

pub(in crate::engine) fn sites(
    rule: &Rule,
    path: &str,
    document: &Arc<Document>,
    modules: &Modules,
    matches: Vec<Match>,
) -> Vec<Site> {
    let masked = Masked::new(document, matches.iter().filter(|_| rule.is_secret()).map(|it| it.span).collect());
    // Version 1 had sites in such a file, so their entries must hold.
    let is_test = rule.scope.skips_tests && !matches.is_empty() && modules.is_test_module(&document.path);
    matches
        .into_iter()
        .map(|it| (it.span, site(path, document, modules, Match { is_excused: it.is_excused || is_test, ..it })))
        .map(|(span, site)| masked.site(site, &[span]))
        .collect()
}

fn site(path: &str, document: &Arc<Document>, modules: &Modules, found: Match) -> Site {
    let identity = Identity { path: stored_path(path), symbol: found.symbol, code: found.code, via: found.via };
    // Version 1 stored a site that is only a comment with no code at all.
    let is_comment = identity.code.is_empty();
    let place = |Waypoint { file, span, label }| {
        Some((file.map_or(Some(Arc::clone(document)), |it| modules.document(&it))?.at(span), label))
    };
    Site {
        subject: found.subject,
        label: found.label,
        related: found.related.into_iter().map(|(span, label)| (document.at(span), label)).collect(),
        way: found.way.into_iter().filter_map(place).collect(),
        hint: found.hint,
        is_excused: found.is_excused,
        aliases: is_comment
            .then(|| identity.clone())
            .into_iter()
            .chain(found.in_full.map(|(symbol, code)| Identity { symbol, code, ..identity.clone() }))
            .collect(),
        ..Site::new(
            if is_comment {
                Identity { code: tokens::comment(found.span.of(&document.text)), ..identity }
            } else {
                identity
            },
            document.at(found.span),
        )
    }
}
