//! What concerns think, and how that becomes one decision. Pure.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::escape::{defused, printable};
use crate::base::problem::Problem;
use crate::base::text::clip;
use crate::config::hooks::{Decision, Event};

/// Platforms cut longer text, or refuse it.
const MOST_REASON_CHARACTERS: usize = 8_000;
const MOST_LISTED: usize = 12;

pub struct Opinion {
    pub decision: Decision,
    /// With `Allow`, only a note.
    pub reason: String,
    /// What an external concern exited with.
    pub exit_code: Option<i32>,
}

impl Opinion {
    pub fn new(decision: Decision, reason: impl Into<String>) -> Self {
        Self { decision, reason: reason.into(), exit_code: None }
    }

    pub fn allow() -> Self {
        Self::new(Decision::Allow, "")
    }

    /// The most severe of `objections`, with a line for each and then `advice`.
    pub fn listing(mut objections: Vec<(Decision, String)>, advice: &str) -> Self {
        objections.sort_by_key(|(decision, _)| std::cmp::Reverse(*decision));
        objections.dedup();
        let Some(&(decision, _)) = objections.first() else { return Self::allow() };
        let more = objections.len().saturating_sub(MOST_LISTED);
        let lines = objections.iter().take(MOST_LISTED).map(|(_, line)| printable(&clip(line, 600)).into_owned());
        let closing = (more > 0).then(|| format!("And {more} more.")).into_iter().chain([advice.to_owned()]);
        Self::new(decision, lines.chain(closing).collect::<Vec<_>>().join("\n").trim_end())
    }

    /// The failure policy. An event that is not known may be one that matters.
    pub fn undecided(problem: &Problem, event: Option<Event>, is_strict: bool) -> Self {
        let is_gate = event.is_none_or(|event| can_block(event) && event != Event::UserPromptSubmit);
        let decision = if is_strict && is_gate { Decision::Block } else { Decision::Warn };
        Self::new(decision, format!("could not decide: {problem}"))
    }
}

/// Other events come after the fact.
pub fn can_block(event: Event) -> bool {
    is_stop(event)
        || matches!(event, Event::PreToolUse | Event::UserPromptSubmit | Event::BeforeAssignment | Event::BeforeGate)
}

pub fn is_stop(event: Event) -> bool {
    matches!(event, Event::Stop | Event::SubagentStop)
}

/// What a reply to this call can do.
#[derive(Clone, Copy)]
pub struct Powers {
    pub can_block: bool,
    pub can_ask: bool,
}

impl Powers {
    fn fit(self, decision: Decision) -> Decision {
        match decision {
            Decision::Ask | Decision::Block if !self.can_block => Decision::Warn,
            Decision::Ask if !self.can_ask => Decision::Block,
            _ => decision,
        }
    }
}

/// The exit code of the `generic` protocol, which external concerns speak too.
pub fn code_of(decision: Decision) -> u8 {
    match decision {
        Decision::Allow => 0,
        Decision::Ask | Decision::Block => 1,
        Decision::Warn => 2,
    }
}

/// One concern's part in a ruling.
#[derive(Clone, Serialize, Deserialize)]
pub struct Said {
    pub concern: String,
    pub decision: Decision,
    pub reason: String,
    /// As the concern gave it; `None` if its program did not exit by itself.
    pub raw_code: Option<i32>,
    /// After the failure policy, and what the event and platform permit.
    pub final_code: u8,
    pub duration_ms: f64,
}

impl Said {
    pub fn new(concern: &str, opinion: &Opinion, raw_code: Option<i32>, powers: Powers, took: Duration) -> Self {
        let decision = powers.fit(opinion.decision);
        let lines: Vec<_> = opinion.reason.lines().map(printable).collect();
        Self {
            concern: concern.to_owned(),
            decision,
            reason: defused(&clip(&lines.join("\n"), MOST_REASON_CHARACTERS)),
            raw_code,
            final_code: code_of(decision),
            duration_ms: milliseconds(took),
        }
    }
}

pub struct Ruling {
    pub decision: Decision,
    pub reason: String,
    pub concerns: Vec<Said>,
}

/// Block > ask > warn > allow. The most severe reasons come first, and notes only when nothing objects.
pub fn reduce(concerns: Vec<Said>) -> Ruling {
    let decision = concerns.iter().map(|it| it.decision).max().unwrap_or(Decision::Allow);
    let is_told = |it: &&Said| !it.reason.is_empty() && (it.decision > Decision::Allow || decision == Decision::Allow);
    let mut told: Vec<_> = concerns.iter().filter(is_told).collect();
    told.sort_by_key(|it| std::cmp::Reverse(it.decision));
    let reasons: Vec<_> = told.iter().map(|it| format!("seamlint {}: {}", it.concern, it.reason)).collect();
    Ruling { decision, reason: clip(&reasons.join("\n"), MOST_REASON_CHARACTERS).into_owned(), concerns }
}

impl Ruling {
    /// The same, with warnings for blocks.
    pub fn softened(self) -> Self {
        let soften = |said: Said| {
            let decision = said.decision.min(Decision::Warn);
            Said { decision, final_code: code_of(decision), ..said }
        };
        reduce(self.concerns.into_iter().map(soften).collect())
    }
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}
