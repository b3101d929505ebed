//! What the editor tells: buffers, folders and files on disk.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::Server;
use super::folder::{Buffer, Folder};
use super::uri::path_of;
use crate::base::document::Document;

/// A checkout or a formatter changes many files, one after another.
const DISK_PAUSE: Duration = Duration::from_millis(100);

impl Server {
    pub(super) fn heed(&mut self, method: &str, parameters: &Value) {
        let document = &parameters["textDocument"];
        let all = |pointer: &str| parameters.pointer(pointer).and_then(Value::as_array).into_iter().flatten();
        match method {
            "initialized" if self.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration") => {
                let options = json!({ "watchers": [{ "globPattern": "**/*" }] });
                let watch =
                    json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
                self.client.ask("client/registerCapability", json!({ "registrations": [watch] }));
            }
            "textDocument/didOpen" => self.edit(document, &[json!({ "text": document["text"] })]),
            "textDocument/didChange" => {
                self.edit(document, parameters["contentChanges"].as_array().map_or(&[], Vec::as_slice))
            }
            "textDocument/didClose" => {
                self.touched.remove(document["uri"].as_str().unwrap_or_default());
                self.each_with(document, |folder, path| folder.set(path, None));
            }
            "textDocument/didSave" => self.each_with(document, |folder, _| folder.stir(Duration::ZERO)),
            "workspace/didChangeWatchedFiles" => {
                for change in all("/changes") {
                    self.each_with(change, |it, path| {
                        if it.depends_on(&path) {
                            it.stir(DISK_PAUSE);
                        }
                    });
                }
            }
            "workspace/didChangeConfiguration" => self.folders.iter_mut().for_each(|it| it.stir(Duration::ZERO)),
            "workspace/didChangeWorkspaceFolders" => {
                let removed: Vec<_> = all("/event/removed").filter_map(|it| path_of(it["uri"].as_str()?)).collect();
                self.folders.retain(|it| !removed.contains(&it.place));
                all("/event/added").filter_map(|it| path_of(it["uri"].as_str()?)).for_each(|it| self.add_folder(&it));
            }
            "$/cancelRequest" => self.refuse_waiting(ErrorCode::RequestCanceled, |it| json!(it.id) == parameters["id"]),
            _ => {}
        }
    }

    pub(super) fn add_folder(&mut self, place: &Path) {
        match Folder::open(place) {
            Ok(folder) => {
                // The first that has a file answers for it, and an outer folder sees more.
                self.folders.push(folder);
                self.folders.sort_by_key(|it| it.place.components().count());
            }
            Err(problem) => self.client.show(super::diagnostics::ERROR, &problem.to_string()),
        }
    }

    /// Folders may be nested, and then each has the file.
    fn each_with(&mut self, document: &Value, mut work: impl FnMut(&mut Folder, String)) {
        let Some(file) = document["uri"].as_str().and_then(path_of) else { return };
        for folder in &mut self.folders {
            folder.path_of(&file).into_iter().for_each(|path| work(folder, path));
        }
    }

    fn edit(&mut self, document: &Value, changes: &[Value]) {
        let Some((uri, file)) = document["uri"].as_str().and_then(|uri| Some((uri, path_of(uri)?))) else { return };
        // A file from another project that uses seamlint brings that along. A library's source does not.
        let is_known = self.folders.iter().any(|it| it.path_of(&file).is_some());
        let home = file.ancestors().skip(1).find(|it| it.join(crate::files::CONFIG_FILE).is_file());
        if let Some(home) = home.or(file.parent().filter(|_| self.folders.is_empty())).filter(|_| !is_known) {
            self.add_folder(home);
        }
        self.refuse_waiting(ErrorCode::ContentModified, |_| true);
        let (units, mut is_kept) = (self.client.units, false);
        self.each_with(document, |folder, path| {
            let apply = |old: Option<Arc<Document>>, change: &Value| {
                let (new, Some(range)) = (change["text"].as_str()?, change.get("range").filter(|it| !it.is_null()))
                else {
                    return Some(Document::new(&path, change["text"].as_str()?));
                };
                let old = old?;
                let range = units.offsets(&old, range)?;
                Some(Document::new(&path, [&old.text[..range.start], new, &old.text[range.end..]].concat()))
            };
            // A change that makes no sense is left out.
            let text = changes.iter().fold(folder.text(&path), |old, change| apply(old.clone(), change).or(old));
            let buffer =
                text.map(|it| Buffer { uri: uri.to_owned(), version: document["version"].as_i64(), document: it });
            is_kept |= buffer.is_some();
            folder.set(path, buffer);
        });
        self.touched.extend(is_kept.then(|| uri.to_owned()));
    }
}
