//! Which concerns run on an event. Pure.

use serde_json::{Value, json};

use crate::config::hooks::{BuiltIn, Concern, Event, Hooks, Platform};

const LINT_TREE: Concern = Concern::BuiltIn(BuiltIn::LintTree);

/// `has_baseline` says that `lint-tree` was on when the session began.
pub fn plan(hooks: &Hooks, platform: Platform, event: Event, has_baseline: bool) -> Vec<Concern> {
    let mut concerns = listed(hooks, platform, event);
    let needs_lint_tree = match event {
        // It takes its snapshot now, for whichever event will use it.
        Event::SessionStart => {
            let own = hooks.platforms.get(&platform).into_iter().flat_map(|lists| lists.keys());
            let mut events = own.chain(hooks.events.keys()).chain([&Event::Stop]);
            events.any(|&later| listed(hooks, platform, later).contains(&LINT_TREE))
        }
        // Otherwise a change to the config could switch off the check that reports that change.
        Event::Stop => has_baseline,
        _ => false,
    };
    if needs_lint_tree && !concerns.contains(&LINT_TREE) {
        concerns.push(LINT_TREE);
    }
    concerns
}

pub fn listed(hooks: &Hooks, platform: Platform, event: Event) -> Vec<Concern> {
    let own = hooks.platforms.get(&platform).and_then(|lists| lists.get(&event));
    own.or(hooks.events.get(&event)).cloned().unwrap_or_else(|| match event {
        Event::PreToolUse => [BuiltIn::LintWrite, BuiltIn::Protect, BuiltIn::SendGate].map(Concern::BuiltIn).into(),
        Event::Stop => vec![LINT_TREE],
        _ => Vec::new(),
    })
}

pub fn describe(concern: &Concern) -> Value {
    match concern {
        Concern::BuiltIn(built_in) => json!({ "name": built_in.name(), "kind": "built-in" }),
        Concern::External(it) => json!({
            "name": it.name, "kind": "external", "timeout": it.timeout.as_secs_f64(), "fail_closed": it.fails_closed,
            "command": std::iter::once(&it.program).chain(&it.arguments).collect::<Vec<_>>(),
        }),
    }
}
