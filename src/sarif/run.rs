//! One run of one tool: its results, and what it says went wrong.

use std::collections::HashMap;
use std::sync::Arc;

use super::habits::{Habits, lists};
use super::log::{self, Invocation, Location, Notification, Outcome, PhysicalLocation};
use super::region::{Region, trusted_units};
use super::uri::Locator;
use super::{Imports, NO_LOCATION, Reported, Tool};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::text::{clip, one_line};
use crate::files::{Checkout, FileKind};

/// A note with a word that starts so speaks of the linter's settings.
const SETTING_STEMS: [&str; 5] = ["rule", "option", "directive", "deprecat", "unused"];

pub(super) fn add(imports: &mut Imports, checkout: &Checkout, run: log::Run) -> Result<()> {
    let name = tool_name(&run.tool.driver.name)?;
    let (habits, trusted) = (Habits::of(&name), trusted_units(run.column_kind.as_deref(), &name));
    let (bases, artifacts) = (run.original_uri_base_ids.unwrap_or_default(), run.artifacts.unwrap_or_default());
    let mut locator = Locator::new(checkout, bases, artifacts);
    let places = run.results.iter().flatten().flat_map(|it| it.locations.iter().flatten());
    let doubt =
        locator.choose_folder(places.filter_map(|it| it.physical_location.as_ref()?.artifact_location.as_ref()));
    imports.warnings.extend(doubt.map(|doubt| {
        Problem::new(
            format!("the paths in the report of {name} {doubt}"),
            "run seamlint in the folder where the linter ran",
        )
    }));
    let tool = imports.tools.entry(name.clone()).or_default();
    run.invocations.into_iter().flatten().for_each(|invocation| note_failures(tool, &mut locator, invocation));
    if run.results.is_none() {
        tool.failure.get_or_insert_with(|| "its report has no list of results".to_owned());
    }
    let mut ids: HashMap<String, Arc<str>> = HashMap::new();
    for result in run.results.into_iter().flatten().filter(is_live) {
        let rule = rule_of(&run.tool, &result);
        let message = summary(result.message);
        let place = first_place(&mut locator, result.locations).transpose().map_err(|uri| {
            let message = format!("the report of {name} has a result outside the root: {uri}");
            Problem::new(
                message,
                "run the linter inside this project, on this machine, or have it write relative paths",
            )
        })?;
        match (rule, place) {
            // A compiler's error stops all linting, not only that file's.
            (Some(rule), _) if lists(&habits.run_errors, &rule) => tool.failure = Some(message),
            (None, _) if name == "clippy" => tool.failure = Some(message),
            (Some(rule), place) if !lists(&habits.file_errors, &rule) => {
                let (path, place) = place.unzip();
                let path = path.unwrap_or_else(|| paths::join(&checkout.root, NO_LOCATION));
                let region = place.and_then(|PhysicalLocation { region, context_region, .. }| {
                    let written = region?;
                    let has_false_end = habits.has_false_ends && written.end_line > written.start_line;
                    Some(Region {
                        written,
                        context: context_region,
                        likely: habits.columns.unwrap_or(trusted),
                        trusted,
                        has_false_end,
                    })
                });
                let rule = Arc::clone(ids.entry(rule).or_insert_with_key(|rule| format!("{name}/{rule}").into()));
                tool.results.entry(path).or_default().push(Reported {
                    rule,
                    is_secret: lists(&habits.secret_messages, &message),
                    message,
                    region,
                });
            }
            (_, Some((path, _))) => drop(tool.failed_files.entry(path).or_insert(message)),
            (_, None) => tool.failure = Some(message),
        }
    }
    Ok(())
}

/// `Semgrep OSS` is `semgrep`, so that another edition finds the same registers.
fn tool_name(written: &str) -> Result<String> {
    let lower = written.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let kept = words.iter().enumerate().filter(|&(index, word)| index == 0 || !matches!(*word, "oss" | "pro" | "ce"));
    let name = kept.map(|(_, word)| *word).collect::<Vec<_>>().join("-");
    if name.is_empty() {
        Err(Problem::new("a report does not name its tool", "set `tool.driver.name` in it"))
    } else {
        Ok(name)
    }
}

/// Whether the result is a fault that is there now, and that the tool's own users have not suppressed.
fn is_live(result: &Outcome) -> bool {
    !matches!(result.kind.as_deref(), Some("pass" | "notApplicable" | "informational"))
        && result.baseline_state.as_deref() != Some("absent")
        && !result.suppressions.iter().flatten().any(|it| matches!(it.status.as_deref(), None | Some("accepted")))
}

fn rule_of(tool: &log::Tool, result: &Outcome) -> Option<String> {
    let reference = result.rule.as_deref();
    let listed = || {
        let extension = reference
            .and_then(|it| tool.extensions.as_ref()?.get(usize::try_from(it.tool_component.as_ref()?.index?).ok()?));
        let index = usize::try_from(reference.and_then(|it| it.index).or(result.rule_index)?).ok()?;
        extension.unwrap_or(&tool.driver).rules.as_ref()?.get(index)?.id.clone()
    };
    result.rule_id.clone().or_else(|| reference?.id.clone()).or_else(listed).filter(|id| !id.is_empty())
}

fn summary(message: Option<log::Text>) -> String {
    clip(&one_line(&message.and_then(|it| it.text).unwrap_or_else(|| "it gives no message".to_owned())), 400)
        .into_owned()
}

fn first_place(
    locator: &mut Locator,
    locations: Option<Vec<Location>>,
) -> Option<std::result::Result<(String, PhysicalLocation), String>> {
    let physical = *locations?.into_iter().find_map(|location| location.physical_location)?;
    Some(locator.path(physical.artifact_location.as_ref()?)?.map(|path| (path, physical)))
}

/// A note without the names of rules, options and files, in which "timeout" or "parsing" tells of no failure.
fn prose_of(note: &str) -> String {
    let words = Vec::from_iter(note.split([' ', ':', '(', ')', ',']).filter(|it| !it.is_empty()));
    let is_on_settings = words.iter().any(|word| SETTING_STEMS.iter().any(|it| word.to_lowercase().starts_with(it)));
    let with_earlier = std::iter::once(&"").chain(&words).zip(&words);
    let prose = with_earlier.filter(|(before, word)| !is_name(before, word, is_on_settings));
    Vec::from_iter(prose.map(|it| *it.1)).join(" ")
}

/// `src/parsing/a.js`, `no-timeout`, `option 'timeout'` or `the 'wait-for-timeout' rule`, but neither `--timeout` nor
/// a lone `'analysis-timeout'`.
fn is_name(before: &str, word: &str, is_on_settings: bool) -> bool {
    let bare = word.trim_matches(['\'', '"', '`', '.']);
    let (is_quoted, is_compound) =
        (word.contains(['\'', '"', '`']), bare.contains(['-', '_']) && !bare.starts_with('-'));
    let is_introduced = ["rule", "option", "check"].iter().any(|it| before.eq_ignore_ascii_case(it));
    bare.contains('/')
        || bare.starts_with("no-")
        || (is_on_settings && is_quoted && is_compound && bare.contains('-'))
        || (is_introduced && (is_quoted || is_compound))
}

/// A failure that is about some files concerns only those. Any other concerns the whole tool.
fn note_failures(tool: &mut Tool, locator: &mut Locator, invocation: Invocation) {
    let is_file = |locator: &Locator, path: &str| matches!(locator.checkout.files.kind(path), Ok(Some(FileKind::File)));
    let (mut is_explained, mut first_error) = (false, None);
    let notifications = invocation
        .tool_execution_notifications
        .into_iter()
        .chain(invocation.tool_configuration_notifications)
        .flatten();
    for Notification { level, message, descriptor, locations, exception } in notifications {
        let said = summary(message);
        let prose = prose_of(&said);
        let about = format!("{} {prose}", descriptor.and_then(|it| it.id).unwrap_or_default()).to_lowercase();
        let is_error = level.as_deref() == Some("error") || exception.is_some();
        if !is_error
            && !["syntax error", "parsing", "parse error", "timeout", "out of memory"]
                .iter()
                .any(|sign| about.contains(sign))
        {
            continue;
        }
        first_error = first_error.or(is_error.then(|| said.clone()));
        // Semgrep names the file only in its message.
        let mentioned = said
            .split([' ', ':'])
            .filter(|word| word.contains('.'))
            .find_map(|word| locator.in_tree(word).filter(|it| is_file(locator, it)));
        let located = first_place(locator, locations).and_then(|place| place.ok()).map(|(path, _)| path);
        // A crash's message names files too, such as the plugin that threw.
        is_explained |= is_error && located.as_ref().is_some_and(|it| is_file(locator, it));
        match located.or(mentioned) {
            Some(path) => drop(tool.failed_files.entry(path).or_insert(said)),
            None => tool.failure = Some(said),
        }
    }
    if invocation.execution_successful == Some(false) && !is_explained {
        tool.failure
            .get_or_insert(first_error.unwrap_or_else(|| "its report says that the run did not succeed".to_owned()));
    }
}
