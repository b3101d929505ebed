//! `require`: the project's own conditions on a tool, its input, and files that must exist first.

use serde_json::Value;

use super::{Scene, is_among};
use crate::base::problem::{Problem, Result};
use crate::config::hooks::{Decision, Requirement};
use crate::hook::call::Call;
use crate::hook::ruling::Opinion;

pub fn run(scene: &Scene) -> Result<Opinion> {
    let (mut objections, mut doubt) = (Vec::new(), None);
    for requirement in &scene.setup.hooks.requirements {
        match applies(requirement, scene.call) {
            Ok(true) => objections.extend(objection(requirement, scene)),
            Ok(false) => {}
            Err(problem) => doubt = Some(problem),
        }
    }
    let opinion = Opinion::listing(objections, "");
    let outweighs_doubt = if scene.setup.hooks.is_strict { Decision::Block } else { Decision::Ask };
    doubt.filter(|_| opinion.decision < outweighs_doubt).map_or(Ok(opinion), Err)
}

fn applies(requirement: &Requirement, call: &Call) -> Result<bool> {
    let Requirement { events, tools, input, .. } = requirement;
    let is_on_event = events.is_empty() || call.event.is_some_and(|event| events.contains(&event));
    let is_on_tool = tools.is_empty() || call.tool.as_ref().is_some_and(|tool| is_among(tool, tools));
    if !is_on_event || !is_on_tool {
        return Ok(false);
    }
    let mut missing = None;
    for (name, pattern) in input {
        match field(call, name) {
            Some(text) if !pattern.is_match(&text) => return Ok(false),
            Some(_) => {}
            // A condition for every tool meets many that have no such field.
            None if tools.is_empty() && call.tool.is_some() => return Ok(false),
            None => missing = Some(name),
        }
    }
    missing.map_or(Ok(true), |name| {
        Err(Problem::new(format!("the input has no field `{name}`"), "supply it, or correct [[hooks.require]]"))
    })
}

/// From the tool's input, else from the payload. Dots lead into objects and lists.
fn field(call: &Call, name: &str) -> Option<String> {
    let pointer = format!("/{}", name.replace('.', "/"));
    let value = call.tool.as_ref().and_then(|tool| tool.input.pointer(&pointer)).or(call.payload.pointer(&pointer))?;
    Some(value.as_str().map_or_else(|| Value::to_string(value), str::to_owned))
}

fn objection(requirement: &Requirement, scene: &Scene) -> Option<(Decision, String)> {
    let files = requirement.files.iter().map(String::as_str);
    let missing: Vec<_> = files.filter(|file| !scene.setup.root.join(file).exists()).collect();
    let message = requirement.message.as_deref();
    let reason = match missing[..] {
        [] if !requirement.files.is_empty() => return None,
        [] => message.unwrap_or("[[hooks.require]] in seamlint.toml objects to this; ask the user.").to_owned(),
        _ => format!("Create {} first. {}", missing.join(", "), message.unwrap_or_default()),
    };
    Some((requirement.decision, reason))
}
