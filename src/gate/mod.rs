//! Checks one outbound message. It has the same matcher as `lint`, and no register.

pub mod api;

use std::sync::Arc;

use serde::Serialize;

use crate::base::document::{Document, Location};
use crate::base::memo::Memo;
use crate::base::problem::{Problem, Result};
use crate::base::wildcard::is_like;
use crate::check::Check;
use crate::check::phrase::{Persona, Phrases};
use crate::config::GateRule;
use crate::files::Checkout;
use crate::prose::Message;
use crate::workspace::{Project, Role, Settings, layers};

/// The rule that every gate runs, unless the config switches it off.
pub const PERSONA_LEAK: &str = "persona-leak";
pub const MOST_MESSAGE_BYTES: usize = 4 << 20;

/// One reason why a message must not be sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Objection {
    /// The rule's id, or `require` for a phrase listed under `[gate]`.
    pub rule: String,
    /// What is wrong.
    pub message: String,
    /// The words as they stand in the message; `None` when something is missing from it.
    pub phrase: Option<String>,
    /// What to write instead.
    pub rewrite: Option<String>,
    /// Where the words begin, from 1.
    pub line: Option<usize>,
    /// In characters, from 1.
    pub column: Option<usize>,
}

impl std::fmt::Display for Objection {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "[{}] {}", self.rule, self.message.trim_end_matches('.'))?;
        self.phrase.iter().try_for_each(|phrase| write!(out, ": \"{}\"", crate::base::text::one_line(phrase)))?;
        self.rewrite.iter().try_for_each(|rewrite| write!(out, ". Instead: {rewrite}"))
    }
}

/// The root's project, with only the rules that a gate can need: it may be started for every message.
pub struct Rules {
    pub project: Project,
    record: Settings,
    /// By a rule's id, an example that it gets wrong.
    failures: Memo<String, Option<Problem>>,
}

impl Rules {
    pub fn load(checkout: &Checkout, config: Option<Arc<Document>>) -> Result<Self> {
        let mut record = Settings::default();
        let project = Project::load_some(&*checkout.files, &checkout.root, config, Some(PERSONA_LEAK), &mut record)
            .map_err(|mut problems| problems.remove(0))?;
        Ok(Self { project, record, failures: Memo::default() })
    }

    /// Reads their files again, and compiles them again only if one has changed.
    pub fn refreshed(self, checkout: &Checkout, config: Option<Arc<Document>>) -> Result<Self> {
        let (files, mut now) = (&*checkout.files, Settings::default());
        let mut inputs = self.record.places().filter(|it| it.1 == Role::Input);
        // Links can change which file is which, with no change to any of them.
        let is_same = self.record.links().next().is_none()
            && layers::of(files, &checkout.root, config.clone(), &mut now).is_ok()
            && inputs.all(|(path, role)| now.read(files, path, role).is_ok())
            && now
                .documents()
                .map(|it| (&it.0.path, &it.0.text))
                .eq(self.record.documents().map(|it| (&it.0.path, &it.0.text)));
        drop(inputs);
        if is_same { Ok(self) } else { Self::load(checkout, config) }
    }
}

/// What a text is to the message that is sent.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Body,
    /// It goes along, as a footer does. What must be said is not asked of it.
    Aside,
}

pub fn check_size(bytes: usize) -> Result<()> {
    let message = || format!("the message is larger than the limit of {} MiB", MOST_MESSAGE_BYTES >> 20);
    if bytes > MOST_MESSAGE_BYTES { Err(Problem::new(message(), "check its parts one by one")) } else { Ok(()) }
}

pub fn check(rules: &Rules, persona: &Persona, message: &str, recipients: &[String]) -> Result<Vec<Objection>> {
    check_part(rules, persona, (message, Part::Body), recipients)
}

pub fn check_part(
    rules: &Rules,
    persona: &Persona,
    (message, part): (&str, Part),
    recipients: &[String],
) -> Result<Vec<Objection>> {
    check_size(message.len())?;
    let (project, gate) = (&rules.project, &rules.project.gate);
    let is_listed = gate.rules.iter().any(|(listed, _)| listed.rule == PERSONA_LEAK);
    let always =
        (!is_listed && !project.rule(PERSONA_LEAK)?.is_switched_off).then(|| GateRule::from(PERSONA_LEAK.to_owned()));
    if always.is_none() && gate.rules.is_empty() && gate.require.is_empty() {
        return Err(Problem::new(
            "the gate has no rule to run",
            "switch persona-leak on, or list phrase rules under [gate]",
        ));
    }
    let document = Document::new("", message);
    let message = Message::new(message);
    let mut objections = Vec::new();
    for listed in always.iter().chain(gate.rules.iter().map(|(listed, _)| listed)).filter(|it| applies(it, recipients))
    {
        let rule = project.rule(&listed.rule)?;
        if !rule.is_built_in {
            rules.failures.get(&rule.id, || rule.failed_examples().pop()).map_or(Ok(()), Err)?;
        }
        let Check::Wording(phrases) = rule.check() else {
            return Err(Problem::new(
                format!("the gate cannot run {}", rule.id),
                "make it a phrase rule, or switch it off",
            ));
        };
        let cure = || rule.cure.clone();
        if !listed.require {
            objections.extend(phrases.find_in_message(&message, persona).into_iter().map(|hit| {
                objection(&rule.id, rule.message.clone(), Some(document.at(hit.span)), hit.rewrite.or_else(cure))
            }));
        } else if part == Part::Body && !phrases.is_shown_in(&message, persona) {
            objections.push(objection(&rule.id, rule.message.clone(), None, cure()));
        }
    }
    for (term, at) in gate.require.iter().filter(|_| part == Part::Body) {
        let phrases = Phrases::of_terms(std::slice::from_ref(term))
            .map_err(|cause| Problem::new(cause, "correct the phrase").at(at.clone()))?;
        if !phrases.is_shown_in(&message, &Persona::default()) {
            objections.push(objection("require", format!("the message must say \"{term}\""), None, None));
        }
    }
    objections.sort_by_key(|it| (it.line.is_none(), it.line, it.column));
    Ok(objections)
}

fn objection(rule: &str, message: String, at: Option<Location>, rewrite: Option<String>) -> Objection {
    let start = at.as_ref().map(Location::start);
    let phrase = at.map(|at| at.span.of(&at.document.text).to_owned());
    Objection {
        rule: rule.to_owned(),
        message,
        phrase,
        rewrite,
        line: start.map(|it| it.line),
        column: start.map(|it| it.column),
    }
}

/// A barrier holds when the recipients are not known.
fn applies(listed: &GateRule, recipients: &[String]) -> bool {
    // The comma of `"Doe, Jane" <jane@example.com>` parts nothing.
    let unquoted = |list: &String| {
        let is_kept = |(index, part): &(usize, &str)| index % 2 == 0 || part.contains('@') || !part.contains(',');
        list.split('"').enumerate().filter(is_kept).map(|it| it.1).collect::<Vec<_>>().join("\"")
    };
    let lists = Vec::from_iter(recipients.iter().map(unquoted));
    let words = lists.iter().flat_map(|list| list.split([',', ';'])).map(str::trim).filter(|it| !it.is_empty());
    let mut addresses = words.flat_map(addresses_in).peekable();
    let is_in =
        |patterns: &[String], address: &str| patterns.iter().any(|pattern| is_like(&pattern.to_lowercase(), address));
    addresses.peek().is_none()
        || addresses.any(|it| (listed.to.is_empty() || is_in(&listed.to, &it)) && !is_in(&listed.not_to, &it))
}

/// `Ines <ines@example.com>` and `ines@example.com (Ines)` go by their address. What has none, such as a channel, is one name.
fn addresses_in(recipient: &str) -> Vec<String> {
    let words = recipient.split(|c: char| c.is_whitespace() || "<>()\"".contains(c));
    let addresses: Vec<_> = words.filter(|it| it.contains('@')).map(str::to_lowercase).collect();
    let name = || recipient.rsplit('<').next().unwrap_or(recipient).trim_end_matches('>').to_lowercase();
    if addresses.is_empty() { vec![name()] } else { addresses }
}
