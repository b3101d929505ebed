//! A concern that is the project's own program.

use std::process::Command;

use serde_json::{Value, json};

use super::Scene;
use crate::base::encoding::decode;
use crate::base::text::{clip, one_line};
use crate::config::hooks::{Decision, External};
use crate::hook::guarded::{self, Guarded};
use crate::hook::process::{self, Finished};
use crate::hook::ruling::{Opinion, code_of};

pub fn run(external: &External, scene: &Scene) -> Opinion {
    let root = &scene.setup.root;
    let is_path = external.program.contains(['/', '\\']);
    let mut command = Command::new(if is_path { root.join(&external.program) } else { (&external.program).into() });
    command.args(&external.arguments).current_dir(root);
    let guarded = Guarded::new(scene.setup);
    let before = guarded.hashes(|_| true);
    let finished = process::run(&mut command, envelope(scene).to_string().into_bytes(), external.timeout);
    let after = guarded.hashes(|_| true);

    let exit_code = finished.as_ref().ok().map(|it| it.code);
    let tampered = |path| (Decision::Block, format!("Tampering: the concern changed {path}, which is protected."));
    let tampering: Vec<_> = guarded::changed(&before, &after).into_iter().map(tampered).collect();
    let opinion = if tampering.is_empty() {
        finished.and_then(|it| opinion_of(&it)).unwrap_or_else(|failure| failed(external, &failure))
    } else {
        Opinion::listing(tampering, "Restore it, and correct the concern's program.")
    };
    Opinion { exit_code, ..opinion }
}

fn envelope(scene: &Scene) -> Value {
    json!({
        "schema_version": 1, "platform": scene.invocation.platform, "event": scene.call.event,
        "native_event": scene.call.native_event, "session_id": scene.session_id,
        "workspace_root": scene.setup.root.to_string_lossy(), "payload": scene.call.payload,
        "settings": scene.setup.hooks.written,
    })
}

fn opinion_of(finished: &Finished) -> Result<Opinion, String> {
    let (out, err) = (decode(&finished.out), decode(&finished.err));
    let by_code = match finished.code {
        0 => Decision::Allow,
        1 => Decision::Block,
        2 => Decision::Warn,
        code => return Err(format!("exited with {code} {}", clip(&one_line(&err), 300)).trim_end().to_owned()),
    };
    let answer = serde_json::from_str::<Value>(&out).ok().filter(Value::is_object);
    let decision = match answer.as_ref().and_then(|it| it.get("decision")) {
        None => by_code,
        Some(stated) => match serde_json::from_value(stated.clone()) {
            // `ask` shares its code with `block`. Otherwise the more severe of the two counts.
            Ok(stated) if code_of(stated) == code_of(by_code) => stated,
            Ok(stated) => by_code.max(stated),
            Err(_) if by_code == Decision::Block => by_code,
            Err(_) => return Err(format!("gave the unknown decision {}", clip(&stated.to_string(), 80))),
        },
    };
    let printed = answer.as_ref().map_or(&*out, |it| it["reason"].as_str().unwrap_or_default());
    let silence = if decision == Decision::Allow { "" } else { "it gave no reason; ask the user what it checks" };
    let reason = [printed, &err].into_iter().map(str::trim).find(|it| !it.is_empty()).unwrap_or(silence);
    Ok(Opinion::new(decision, reason))
}

fn failed(external: &External, failure: &str) -> Opinion {
    let External { name, program, .. } = external;
    let decision = if external.fails_closed { Decision::Block } else { Decision::Allow };
    Opinion::new(decision, format!("{program} {failure}; correct it, or [hooks.external.{name}] in seamlint.toml"))
}
