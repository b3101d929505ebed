//! The editor at the other end: what it can do, and how it is spoken to.

use std::cell::Cell;
use std::io::{self, Write};

use lsp_server::{Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use crate::base::document::Units;

#[derive(Default)]
pub struct Client {
    capabilities: Value,
    pub units: Units,
    last_id: Cell<i32>,
}

impl Client {
    pub fn new(capabilities: Value) -> Self {
        let offered = capabilities.pointer("/general/positionEncodings").and_then(Value::as_array);
        let units = offered.into_iter().flatten().find_map(|it| Units::named(it.as_str()?)).unwrap_or_default();
        Self { capabilities, units, last_id: Cell::new(0) }
    }

    /// Whether the capability at this JSON pointer is on.
    pub fn can(&self, pointer: &str) -> bool {
        self.capabilities.pointer(pointer).is_some_and(|it| it == true)
    }

    pub fn can_create_files(&self) -> bool {
        let operations = self.capabilities.pointer("/workspace/workspaceEdit/resourceOperations");
        operations.and_then(Value::as_array).is_some_and(|all| all.iter().any(|it| it == "create"))
    }

    pub fn notify(&self, method: &str, parameters: Value) {
        send(Notification::new(method.to_owned(), parameters).into());
    }

    /// Nothing depends on the editor's answer, so it is not waited for.
    pub fn ask(&self, method: &str, parameters: Value) {
        self.last_id.set(self.last_id.get().wrapping_add(1));
        send(Request::new(self.last_id.get().into(), method.to_owned(), parameters).into());
    }

    pub fn answer(&self, id: RequestId, result: Value) {
        send(Response::new_ok(id, result).into());
    }

    pub fn refuse(&self, refusal: &Value) {
        let (text, mut out) = (refusal.to_string(), io::stdout().lock());
        // As in `send`, a failure needs no handling.
        let _ = write!(out, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| out.flush());
    }

    pub fn show(&self, severity: u8, text: &str) {
        self.notify("window/showMessage", json!({ "type": severity, "message": format!("seamlint: {text}") }));
    }
}

fn send(message: Message) {
    // An editor that has left has closed the input too, which ends the server.
    let _ = message.write(&mut io::stdout().lock());
}
