//! Reads a tool's input into edits or a script.

use serde_json::Value;

use super::adapters;
use super::text_at;
use crate::base::escape::shell_word;
use crate::hook::call::{Tool, own_name};
use crate::hook::edit::{Change, Edit, Replacement, patch};

const PATH: [&str; 8] =
    ["/file_path", "/path", "/notebook_path", "/absolutePath", "/target_file", "/filePath", "/file", "/filename"];
const CONTENT: [&str; 5] = ["content", "contents", "file_text", "file_content", "fileContent"];
const COMMAND: [&str; 6] = ["commands", "command", "command_line", "commandLine", "cmd", "script"];

/// What kind of input a tool takes.
#[derive(Clone, Copy)]
pub enum Shape {
    /// One file's path, with its new text or with replacements.
    File,
    /// One file's path, with a change in a notation of the platform's own.
    Custom(fn(&Value) -> Option<Change>),
    Delete,
    Move,
    Patch,
    Shell,
    /// A shell in which `\` separates folders.
    PowerShell,
    /// It neither writes nor runs anything.
    Harmless,
}

pub fn read(name: &str, input: &Value) -> Tool {
    let input = unpacked(input);
    let known = adapters().flat_map(|it| it.tools).find(|(known, _)| *known == name).map(|(_, shape)| *shape);
    let shape = match known {
        Some(Shape::File | Shape::Custom(_)) if input["command"] == "view" => Some(Shape::Harmless),
        // One platform runs another's hooks, with its own input under the other's name.
        Some(Shape::File) if patch_text(&input).is_some() => Some(Shape::Patch),
        _ => known.or_else(|| guess(name, &input)),
    };
    let on_file = |change: Option<Change>| {
        Vec::from_iter(text_at(&input, &PATH).map(|path| Edit::new(&path, change.unwrap_or(Change::Opaque))))
    };
    let script = match shape {
        Some(Shape::Shell) => script(&input),
        Some(Shape::PowerShell) => script(&input).map(|it| it.replace('\\', "/")),
        _ => None,
    };
    let edits = match shape {
        Some(Shape::File) => on_file(change(&input)),
        Some(Shape::Custom(own)) => on_file(own(&input).or_else(|| change(&input))),
        Some(Shape::Delete) => {
            let several = input["file_paths"].as_array().into_iter().flatten().filter_map(Value::as_str);
            several.map(|path| Edit::new(path, Change::Delete)).chain(on_file(Some(Change::Delete))).collect()
        }
        Some(Shape::Move) => {
            let edit = |key: &str, change| Some(Edit::new(input[key].as_str()?, change));
            edit("source", Change::Delete).into_iter().chain(edit("destination", Change::Opaque)).collect()
        }
        Some(Shape::Patch) => patch_text(&input).map(patch::parse).unwrap_or_default(),
        // A patch can also be piped to a program of that name.
        Some(Shape::Shell | Shape::PowerShell) => {
            let words = COMMAND.iter().filter_map(|it| input.get(it)?.as_array()).flatten().filter_map(Value::as_str);
            let unquoted = Some(Vec::from_iter(words).join("\n")).filter(|it| !it.is_empty()).or(script.clone());
            unquoted.filter(|it| it.contains("apply_patch")).map(|it| patch::parse(&it)).unwrap_or_default()
        }
        Some(Shape::Harmless) | None => Vec::new(),
    };
    Tool {
        name: name.to_owned(),
        is_unknown: shape.is_none(),
        is_unreadable: !matches!(known.and(shape), Some(Shape::Harmless) | None)
            && edits.is_empty()
            && script.is_none(),
        folder: script.as_ref().and_then(|_| text_at(&input, &["/dir_path", "/workdir", "/working_directory", "/cwd"])),
        edits,
        script,
        input,
    }
}

/// Some platforms send JSON inside a string.
fn unpacked(value: &Value) -> Value {
    let inner = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    inner.filter(|it| it.is_object() || it.is_array()).unwrap_or_else(|| value.clone())
}

/// Platforms rename their tools, and servers add their own, so an unknown one goes by its input.
fn guess(name: &str, input: &Value) -> Option<Shape> {
    let name = own_name(name);
    let (says, has) =
        (|words: &[&str]| words.iter().any(|it| name.contains(it)), |key: &&str| input.get(key).is_some());
    let has_path = text_at(input, &PATH).is_some();
    // `grep {path, text}` has the fields of a write.
    let is_edit = !says(&["read", "search", "grep", "find", "view", "send", "upload"])
        && ["edits", "diff", "patch", "text", "data", "code", "new_source"].iter().any(has);
    match () {
        () if patch_text(input).is_some() => Some(Shape::Patch),
        () if has_path && (change(input).is_some() || is_edit) => Some(Shape::File),
        () if has_path && says(&["delete", "remove"]) => Some(Shape::Delete),
        () if says(&["move", "rename"]) && ["source", "destination"].iter().all(has) => Some(Shape::Move),
        () => (COMMAND.iter().any(has) && script(input).is_some()).then_some(Shape::Shell),
    }
}

fn patch_text(input: &Value) -> Option<&str> {
    let mut texts =
        ["", "/command", "/input", "/patch", "/patchText"].into_iter().filter_map(|it| input.pointer(it)?.as_str());
    texts.find(|it| it.contains(patch::BEGIN))
}

fn script(input: &Value) -> Option<String> {
    let (key, given) = COMMAND.into_iter().find_map(|key| Some((key, input.get(key)?))).unwrap_or(("commands", input));
    // A word of several lines stays as it is within single quotes, so that it is parsed as the script that it is.
    let quoted = |word: &str| {
        if word.contains('\n') { format!("'{}'", word.replace('\'', r"'\''")) } else { shell_word(word).into() }
    };
    let line = |words: &[Value]| words.iter().filter_map(Value::as_str).map(quoted).collect::<Vec<_>>().join(" ");
    let arguments = unpacked(&input["args"]).as_array().map(|it| format!(" {}", line(it))).unwrap_or_default();
    match unpacked(given) {
        // Each runs in a shell of its own.
        Value::Array(all) if key == "commands" => {
            all.iter().map(|it| Some(format!("(\n{}\n)\n", script(it)?))).collect::<Option<String>>()
        }
        Value::Array(words) => Some(line(&words)),
        Value::String(text) => Some(text + &arguments),
        inner => COMMAND.iter().any(|it| inner.get(it).is_some()).then(|| script(&inner))?,
    }
}

fn change(input: &Value) -> Option<Change> {
    if let Some(content) = CONTENT.into_iter().find_map(|key| input[key].as_str()) {
        return Some(Change::Write(content.to_owned()));
    }
    let edits = unpacked(&input["edits"]);
    let edits = edits.as_array().map_or(std::slice::from_ref(input), Vec::as_slice);
    let inserted = || Some(Change::Insert(vec![(line_number(&input["insert_line"])?, new_text(input)?)]));
    edits.iter().map(replacement).collect::<Option<_>>().map(Change::Replace).or_else(inserted)
}

pub(super) fn line_number(value: &Value) -> Option<usize> {
    value.as_str().map_or_else(|| value.as_u64()?.try_into().ok(), |it| it.parse().ok())
}

fn new_text(input: &Value) -> Option<String> {
    let keys = ["new_string", "new_str", "new_text", "newString", "newText", "insert_text"];
    keys.into_iter().find_map(|key| input[key].as_str()).map(str::to_owned)
}

fn replacement(input: &Value) -> Option<Replacement> {
    let old =
        ["old_string", "old_str", "old_text", "oldString", "oldText"].into_iter().find_map(|key| input[key].as_str());
    Some(Replacement {
        old: old?.to_owned(),
        new: new_text(input)?,
        is_everywhere: ["replace_all", "replaceAll", "allow_multiple"].iter().any(|key| input[key] == true),
    })
}
