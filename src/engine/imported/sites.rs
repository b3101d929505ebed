//! From one file's results to its sites.

use std::sync::Arc;

use crate::base::document::Document;
use crate::base::span::Span;
use crate::check::Input;
use crate::identity::Identity;
use crate::identity::heading;
use crate::identity::path::stored_path;
use crate::identity::region::{self, Expression, Regions};
use crate::lang::facts::Node;
use crate::lang::{Arena, component};
use crate::register::secret::Masked;
use crate::register::site::Site;
use crate::sarif::{self, Place, Reported};

const FEW_LINES: usize = 5;

/// A site for each result. `others` are other tools' results in the file, which may know of secrets, and
/// `known` are those that seamlint's own rules have found. The error says what no longer fits.
pub(super) fn of(
    document: &Arc<Document>,
    path: &str,
    results: &[Reported],
    (others, known): (&[&[Reported]], &[Span]),
    is_secret: &dyn Fn(&Reported) -> bool,
) -> Result<Vec<Site>, String> {
    let arena = Arena::default();
    let input = Input::new(&arena, path, &document.text);
    let regions = Regions::new(document, input.text, input.dialect(), expressions(&input));
    let span_of = |place: &Place| {
        let call = place.is_point.then(|| regions.call_at(place.span.start)).flatten();
        regions.trimmed(call.unwrap_or(place.span))
    };
    let places = locate(results, document)?;
    let others = others.iter().filter(|it| it.iter().any(is_secret));
    let foreign: Vec<_> = others.filter_map(|it| Some(it.iter().zip(locate(it, document).ok()?))).flatten().collect();
    let all = results.iter().zip(&places).chain(foreign.iter().map(|(result, place)| (*result, place)));
    let secrets = all.filter(|(result, _)| is_secret(result)).filter_map(|(_, place)| place.as_ref().map(span_of));
    let masked = Masked::new(document, secrets.chain(known.iter().copied()).collect());

    let identity = |symbol, code| Identity { path: stored_path(path), symbol, code, via: None };
    let identity_at = |span| {
        let symbol = input.tree().ok().and_then(|tree| tree.facts.symbol_at(span));
        identity(symbol.map(str::to_owned), regions.code(span))
    };
    let function_ends = input.tree().map(|it| it.facts.function_ends()).unwrap_or_default();
    // A file of a few lines may be no more than the statement that is meant.
    let all = document.text.trim();
    let is_all =
        |span: Span| span.of(&document.text).trim_end().len() == all.len() && all.lines().nth(FEW_LINES).is_some();
    // To version 1 an Astro page was plain text.
    let earlier = |span| match component::is_astro(path) {
        true => identity(None, Regions::new(document, &document.text, None, Vec::new()).code(span)),
        false => identity_at(span),
    };
    let site = |(result, place): (&Reported, &Option<Place>)| {
        let message = Some(result.message.clone());
        let Some(place) = place else {
            let whole = Site::new(identity(None, region::WHOLE_FILE.to_owned()), document.at(Span::default()));
            return masked.site(Site { message: message.filter(|_| !is_secret(result)), ..whole }, &[]);
        };
        let span = span_of(place);
        let in_full = identity_at(span);
        let own = match heading::of(input.dialect(), input.text, span, &function_ends) {
            Some(code) => Identity { code, ..in_full.clone() },
            None if is_all(span) => identity(None, region::WHOLE_FILE.to_owned()),
            None => in_full.clone(),
        };
        let moved = place.trusted.map(|it| regions.trimmed(it)).filter(|it| *it != span || component::is_astro(path));
        let aliases = moved.map(earlier).into_iter().chain([in_full]).filter(|it| *it != own).collect();
        masked.site(Site { message, aliases, ..Site::new(own, document.at(place.span)) }, &[regions.widened(span)])
    };
    Ok(results.iter().zip(&places).map(site).collect())
}

/// `None` stands for the whole file.
fn locate(results: &[Reported], document: &Document) -> Result<Vec<Option<Place>>, String> {
    let regions: Vec<_> = results.iter().filter_map(|it| it.region.as_ref()).collect();
    let mut places = sarif::places(&regions, document)?.into_iter();
    Ok(results.iter().map(|it| it.region.as_ref().and_then(|_| places.next())).collect())
}

/// The calls and operations of a file; none if it does not parse.
fn expressions(input: &Input) -> Vec<Expression> {
    let Ok(tree) = input.tree() else { return Vec::new() };
    let expression = |node| {
        let callee_end = match tree.facts.node(node) {
            Node::Call { callee, .. } => Some(tree.facts.span(callee).end),
            Node::Opaque([_, ..]) | Node::Concat(_) => None,
            _ => return None,
        };
        Some(Expression { span: tree.facts.span(node), callee_end })
    };
    tree.nodes().filter_map(expression).collect()
}
