//! Any other agent or coordinator. It uses seamlint's own event names, and any platform's tools.

use serde_json::json;

use super::{Adapter, Answer, Reply, USUAL};
use crate::hook::ruling::code_of;

pub const ADAPTER: Adapter = Adapter {
    can_ask: |_| true,
    next_step: "it has no settings: have your program run `seamlint hook --platform generic --event EVENT`",
    ..USUAL
};

pub(super) fn reply(&Answer { decision, reason, ruling, .. }: &Answer) -> Reply {
    let answer = json!({ "decision": decision, "reason": reason, "concerns": ruling.concerns });
    Reply { code: code_of(decision), ..Reply::json(&answer) }
}
