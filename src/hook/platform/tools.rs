//! Reads a tool's input into edits or a script.

use serde_json::Value;

use super::adapters;
use super::text_at;
use crate::base::escape::shell_word;
use crate::hook::call::Tool;
use crate::hook::edit::{Change, Edit, Replacement, patch};

const PATH: [&str; 5] = ["/file_path", "/path", "/notebook_path", "/absolutePath", "/target_file"];

/// What kind of input a tool takes.
#[derive(Clone, Copy)]
pub enum Shape {
    /// One file's path, with its new text or with replacements.
    File,
    /// One file's path, with a change in a notation of the platform's own.
    Custom(fn(&Value) -> Option<Change>),
    Delete,
    Patch,
    Shell,
}

pub fn read(name: &str, input: &Value) -> Tool {
    // Some platforms send the input as JSON inside a string.
    let input = input.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| input.clone());
    let shape = adapters().flat_map(|it| it.tools).find(|(known, _)| *known == name).map(|(_, shape)| *shape);
    let on_file = |change: Option<Change>| {
        Vec::from_iter(text_at(&input, &PATH).map(|path| Edit::new(&path, change.unwrap_or(Change::Opaque))))
    };
    let script = matches!(shape, Some(Shape::Shell)).then(|| script(&input)).flatten();
    let edits = match shape {
        Some(Shape::File) => on_file(change(&input)),
        Some(Shape::Custom(change)) => on_file(change(&input)),
        Some(Shape::Delete) => {
            let several = input["file_paths"].as_array().into_iter().flatten().filter_map(Value::as_str);
            several.map(|path| Edit::new(path, Change::Delete)).chain(on_file(Some(Change::Delete))).collect()
        }
        Some(Shape::Patch) => patch::parse(&text_at(&input, &["", "/command", "/input", "/patch"]).unwrap_or_default()),
        // A patch can also be piped to a program of that name.
        Some(Shape::Shell) => {
            script.as_deref().filter(|it| it.contains("apply_patch")).map(patch::parse).unwrap_or_default()
        }
        None => Vec::new(),
    };
    Tool {
        name: name.to_owned(),
        is_unreadable: shape.is_some() && edits.is_empty() && script.is_none(),
        folder: script.as_ref().and_then(|_| text_at(&input, &["/dir_path", "/workdir", "/working_directory", "/cwd"])),
        edits,
        script,
        input,
    }
}

fn script(input: &Value) -> Option<String> {
    match ["command", "command_line", "cmd"].into_iter().find_map(|key| input.get(key))? {
        Value::Array(words) => {
            Some(words.iter().filter_map(Value::as_str).map(shell_word).collect::<Vec<_>>().join(" "))
        }
        text => text.as_str().map(str::to_owned),
    }
}

fn change(input: &Value) -> Option<Change> {
    let content = ["content", "contents", "file_text", "file_content"].into_iter().find_map(|key| input[key].as_str());
    if let Some(content) = content {
        return Some(Change::Write(content.to_owned()));
    }
    let edits = input["edits"].as_array().map_or(std::slice::from_ref(input), Vec::as_slice);
    edits.iter().map(replacement).collect::<Option<_>>().map(Change::Replace)
}

fn replacement(input: &Value) -> Option<Replacement> {
    let text = |keys: [&str; 2]| keys.into_iter().find_map(|key| input[key].as_str()).map(str::to_owned);
    Some(Replacement {
        old: text(["old_string", "old_str"])?,
        new: text(["new_string", "new_str"])?,
        is_everywhere: input["replace_all"] == true || input["allow_multiple"] == true,
    })
}
