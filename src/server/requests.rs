//! What the editor asks.

use std::path::Path;
use std::time::Duration;

use lsp_server::{ErrorCode, Request};
use serde_json::{Value, json};

use super::client::Client;
use super::uri::path_of;
use super::view::View;
use super::{Server, Stage, actions, wire};

enum Reply {
    Result(Value),
    Error(ErrorCode, &'static str),
    /// After the whole run that is due.
    Later,
}

impl Server {
    pub(super) fn respond(&mut self, request: Request, has_waited: bool) {
        let reply = match (self.stage, request.method.as_str()) {
            (Stage::Starting, "initialize") => Reply::Result(self.initialize(&request.params)),
            (Stage::Starting, _) => Reply::Error(ErrorCode::ServerNotInitialized, "send `initialize` first"),
            (Stage::ShutDown, _) | (_, "initialize") => {
                Reply::Error(ErrorCode::InvalidRequest, "it is too late for that")
            }
            (_, "shutdown") => {
                self.refuse_waiting(ErrorCode::RequestCanceled, |_| true);
                self.stage = Stage::ShutDown;
                Reply::Result(Value::Null)
            }
            (_, "workspace/executeCommand") if request.params["command"] == actions::OPEN => {
                let arguments = &request.params["arguments"];
                arguments[0].as_str().and_then(path_of).into_iter().for_each(|it| self.make_room_for(&it));
                if self.client.can("/window/showDocument/support") {
                    let place = json!({ "uri": arguments[0], "selection": arguments[1], "takeFocus": true });
                    self.client.ask("window/showDocument", place);
                }
                Reply::Result(Value::Null)
            }
            (_, method @ ("textDocument/hover" | "textDocument/definition" | "textDocument/codeAction")) => {
                self.about_place(method, &request.params, has_waited)
            }
            _ => Reply::Error(ErrorCode::MethodNotFound, "seamlint has no such method"),
        };
        match reply {
            Reply::Result(result) => self.client.answer(request.id, result),
            Reply::Error(code, message) => self.client.refuse(&wire::refusal(&json!(request.id), code, message)),
            Reply::Later => self.waiting.push(request),
        }
    }

    pub(super) fn refuse_waiting(&mut self, code: ErrorCode, is_meant: impl Fn(&Request) -> bool) {
        for request in self.waiting.extract_if(.., |it| is_meant(it)) {
            self.client.refuse(&wire::refusal(&json!(request.id), code, "it was overtaken"));
        }
    }

    /// Some editors open a first register in a folder that is not there, and then cannot save it.
    fn make_room_for(&self, file: &Path) {
        let is_register = self.folders.iter().any(|it| it.path_of(file).is_some_and(|path| it.is_register(&path)));
        if let Some(Err(cause)) = file.parent().filter(|_| is_register).map(std::fs::create_dir_all) {
            self.client
                .show(super::diagnostics::ERROR, &format!("cannot create the folder of {}: {cause}", file.display()));
        }
    }

    fn initialize(&mut self, parameters: &Value) -> Value {
        (self.stage, self.client) = (Stage::Serving, Client::new(parameters["capabilities"].clone()));
        let listed = parameters["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        let mut places: Vec<_> = listed.filter_map(|it| path_of(it.as_str()?)).collect();
        if places.is_empty() {
            places.extend(
                parameters["rootUri"].as_str().and_then(path_of).or(parameters["rootPath"].as_str().map(Into::into)),
            );
        }
        places.iter().for_each(|it| self.add_folder(it));
        json!({
            "serverInfo": { "name": "seamlint", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.client.units.name(),
                "textDocumentSync": { "openClose": true, "change": 2, "save": true },
                "hoverProvider": true,
                "definitionProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "executeCommandProvider": { "commands": [actions::OPEN] },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }

    fn about_place(&mut self, method: &str, parameters: &Value, has_waited: bool) -> Reply {
        let wrong = Reply::Error(ErrorCode::InvalidParams, "give a `textDocument` with a `position` or a `range`");
        let Some(uri) = parameters["textDocument"]["uri"].as_str() else { return wrong };
        let found = path_of(uri).and_then(|file| self.folders.iter_mut().find_map(|it| Some((it.path_of(&file)?, it))));
        let Some((document, folder)) = found.and_then(|(path, it)| Some((it.text(&path)?, it))) else {
            return Reply::Result(Value::Null);
        };
        let (units, path) = (self.client.units, document.path.as_str());
        let point = units.offset(&document, &parameters["position"]).map(|it| it..it);
        let Some(at) = point.or_else(|| units.offsets(&document, &parameters["range"])) else { return wrong };
        folder.catch_up(self.today);
        let (view, kinds) = (View::new(folder, &self.client, self.today), parameters["context"]["only"].as_array());
        // An action is offered anywhere on its finding's lines.
        let line = |offset| document.line(document.line_at(offset)).unwrap_or(offset..offset);
        let lines = line(at.start).start..line(at.end).end;
        let moves_reason = || view.findings_at(path, &lines).into_iter().any(actions::needs_whole_run);
        let is_unsure = || folder.has_unread_entries || folder.is_register(path) || moves_reason();
        let result = match method {
            _ if !folder.is_ready() => return Reply::Later,
            "textDocument/hover" => view.hover(path, &at),
            "textDocument/definition" => view.definition(path, &at),
            _ if kinds.is_some_and(|all| !all.iter().any(|it| it == "quickfix" || it == "")) => json!([]),
            // The editor may watch no files, and a checkout in a terminal may have brought the site back.
            _ if !has_waited && moves_reason() => {
                folder.stir(Duration::ZERO);
                return Reply::Later;
            }
            _ if !folder.is_settled() && is_unsure() => {
                folder.wait = folder.wait.map(|_| Duration::ZERO);
                return Reply::Later;
            }
            _ => view.actions(path, &lines),
        };
        Reply::Result(result)
    }
}
