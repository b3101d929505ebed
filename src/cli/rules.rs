//! `seamlint rules`, `explain` and `test`.

use super::Session;
use crate::base::problem::Result;
use crate::base::text::count;
use crate::check::RuleKind;
use crate::rule::{Rule, Severity};
use crate::workspace::{Registers, Settings};

pub fn list(session: &Session) -> Result<u8> {
    let Some(project) = session.project() else { return Ok(2) };
    project.missing_rules_dir(&*session.checkout.files).map_or(Ok(()), Err)?;
    let has_layers = project.extended.iter().flatten().next().is_some();
    let registers = Registers::read(&*session.checkout.files, &project.into(), &mut Settings::default());
    let rules = registers.rules()?;
    let width = rules.iter().map(|rule| rule.id.len()).max().unwrap_or(0);
    let from_width = rules.iter().map(|rule| source(rule).chars().count()).max().unwrap_or(0);
    let row =
        |id: &str, state: &str, kind: &str, [reviewed, adopted, expiring]: [&str; 3], from: &str, message: &str| {
            let from = if has_layers { format!("{from:from_width$}  ") } else { String::new() };
            format!("{id:width$}  {state:5}  {kind:7}  {reviewed:>8}  {adopted:>7}  {expiring:>8}  {from}{message}")
        };
    let mut lines = vec![row("rule", "state", "kind", ["reviewed", "adopted", "expiring"], "from", "flags")];
    for rule in &rules {
        let register = registers.of(rule)?.whole()?;
        let sanctions = || register.entries.iter().map(|entry| &entry.sanction);
        let adopted = sanctions().filter(|it| it.is_adopted).count();
        let expiring =
            sanctions().filter(|it| it.is_expired(session.today) || it.expires_soon(session.today).is_some()).count();
        let counts = [register.entries.len() - adopted, adopted, expiring].map(|number| number.to_string());
        lines.push(row(
            &rule.id,
            state(rule),
            rule.kind.map_or("sarif", RuleKind::name),
            counts.each_ref().map(String::as_str),
            source(rule),
            &rule.message,
        ));
    }
    lines.extend([
        String::new(),
        "`seamlint explain ID` tells more. A [rules.ID] table in seamlint.toml switches a rule on.".to_owned(),
    ]);
    session.console.say(lines).map(|()| 0)
}

/// The file that defines the rule, or else the config that names it.
fn source(rule: &Rule) -> &str {
    match (rule.kind, rule.is_built_in) {
        (Some(_), false) => &rule.file.path,
        _ if rule.at.document.path.starts_with('<') || rule.at.document.path.is_empty() => "built in",
        _ => &rule.at.document.path,
    }
}

fn state(rule: &Rule) -> &'static str {
    match (rule.is_on, rule.severity) {
        (false, _) => "off",
        (true, Severity::Warn) => "warn",
        (true, Severity::Error) => "on",
    }
}

pub fn explain(session: &Session, id: &str) -> Result<u8> {
    let Some(project) = session.project() else { return Ok(2) };
    session.console.say(project.rule(id)?.manual().replace('\t', "    ").lines()).map(|()| 0)
}

pub fn test(session: &Session, ids: &[String]) -> Result<u8> {
    let Some(project) = session.project() else { return Ok(2) };
    project.missing_rules_dir(&*session.checkout.files).map_or(Ok(()), Err)?;
    let named: Vec<_> = ids.iter().map(|id| project.rule(id)).collect::<Result<_>>()?;
    if project.config.is_none() && ids.is_empty() {
        session
            .console
            .say(["there is no seamlint.toml, so only the built-in rules are tested; `seamlint init` writes one"])?;
    }
    let mut code = 0;
    for rule in if named.is_empty() { project.rules.iter().collect() } else { named } {
        let failures = rule.failed_examples();
        let unproven = if failures.is_empty() { rule.unproven_languages() } else { Vec::new() };
        rule.flaws.iter().chain(&unproven).for_each(|it| session.console.aside(&format!("warning: {it}")));
        session.show(&failures);
        let line = match failures.len() {
            0 => format!("ok {}: {}", rule.id, count(rule.examples.0.len(), "example")),
            failed => format!("failed {}: {}", rule.id, count(failed, "problem")),
        };
        session.console.say([line])?;
        code |= u8::from(!failures.is_empty());
    }
    Ok(code)
}
