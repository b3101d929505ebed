//! `seamlint server`, as an editor drives it.

mod editor;

use editor::Editor;
use serde_json::{Value, json};

use crate::support::{Project, REGISTER, writer};

const CONFIG: (&str, &str) = ("seamlint.toml", "");
const REASON: &str = "Only a cache, rebuilt at every start.";

fn messages(diagnostics: &[Value]) -> String {
    diagnostics.iter().map(|it| format!("{}\n", it["message"].as_str().unwrap())).collect()
}

#[test]
fn a_finding_comes_and_goes_with_an_unsaved_buffer_and_stays_while_it_is_broken() {
    let project = Project::with(&[CONFIG, ("a b.mjs", "export const a = 1;\n")]);
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a b.mjs");
    editor.until("a b.mjs", |it| it.is_empty());
    editor.set("a b.mjs", &writer("save"));
    let found = editor.until("a b.mjs", |it| it.len() == 1);
    assert_eq!((&found[0]["code"], &found[0]["severity"]), (&json!("durable-write"), &json!(1)));
    editor.set("a b.mjs", &format!("((\n\n{}", writer("save")));
    let kept = editor.until("a b.mjs", |it| it.iter().any(|it| it["range"]["start"]["line"] == 2));
    assert_eq!(messages(&kept), messages(&found));
    project.write("a b.mjs", format!("((\n\n{}", writer("save")));
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri("a b.mjs") } }));
    editor.until("a b.mjs", |it| it.len() == 2 && messages(it).contains("syntax error"));
    editor.set("a b.mjs", "export const a = 2;\n");
    editor.until("a b.mjs", |it| it.is_empty());
    assert_eq!(editor.stop(), Some(0));
}

#[test]
fn columns_count_as_the_editor_asks_in_findings_and_in_edits() {
    let line = "import fs from 'fs'; /* é😀 */ fs.writeFileSync(f, JSON.stringify(s));";
    let project = Project::with(&[CONFIG, ("a.mjs", line)]);
    for (offered, column) in [(json!([]), 31), (json!(["utf-8", "utf-16"]), 34), (json!(["other", "utf-32"]), 30)] {
        let mut editor = Editor::start(&project, json!({ "general": { "positionEncodings": offered } }));
        editor.open("a.mjs");
        assert_eq!(editor.until("a.mjs", |it| it.len() == 1)[0]["range"]["start"]["character"], column);
        let place = json!({ "line": 0, "character": column });
        editor.change("a.mjs", json!({ "range": { "start": place, "end": place }, "text": "// " }));
        editor.until("a.mjs", |it| it.is_empty());
    }
}

#[test]
fn an_edit_to_a_helper_shows_at_its_caller_with_the_way_there() {
    let caller = "import { put } from './disk.mjs';\nput(file, JSON.stringify(state));\n";
    let project = Project::with(&[CONFIG, ("a.mjs", caller), ("disk.mjs", "export const put = () => {};")]);
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a.mjs");
    editor.open("disk.mjs");
    editor.set("disk.mjs", "import fs from 'fs';\nexport const put = (file, text) => fs.writeFileSync(file, text);");
    let found = editor.until("a.mjs", |it| it.len() == 1);
    let related = found[0]["relatedInformation"].as_array().unwrap();
    assert!(
        related.iter().any(|it| it["location"]["uri"] == editor.uri("disk.mjs") && it["message"] == "written here")
    );
    // The first answer to an edit knows the helper already.
    editor.set("a.mjs", &format!("{caller}put(other, JSON.stringify(more));\n"));
    assert_eq!(editor.next_for("a.mjs").len(), 2);
}

#[test]
fn an_import_rule_judges_the_buffer() {
    let rule = "kind = 'import'\nmessage = 'no'\nfrom = ['ui/']\ndeny = ['db/']\n[[examples.flagged]]\n'ui/a.js' = 'import \"../db/a.js\"'\n'db/a.js' = ''";
    let project = Project::with(&[CONFIG, ("rules/layers.toml", rule), ("ui/a.js", ""), ("db/a.js", "")]);
    let mut editor = Editor::start(&project, json!({}));
    editor.open("ui/a.js");
    editor.until("ui/a.js", |it| it.is_empty());
    editor.set("ui/a.js", "\nimport '../db/a.js';");
    assert_eq!(editor.next_for("ui/a.js")[0]["range"]["start"]["line"], 1);
    editor.set("ui/a.js", "");
    assert!(editor.next_for("ui/a.js").is_empty());
}

#[test]
fn a_sanction_is_invalid_until_its_reason_is_typed_and_then_stands_beside_its_code() {
    let project = Project::with(&[CONFIG, ("a.mjs", &writer("save"))]);
    let edits = json!({ "workspaceEdit": { "documentChanges": true, "resourceOperations": ["create"] } });
    let mut editor =
        Editor::start(&project, json!({ "workspace": edits, "window": { "showDocument": { "support": true } } }));
    editor.open("a.mjs");
    let site = editor.until("a.mjs", |it| it.len() == 1)[0]["range"].clone();
    let action = editor.take_action("a.mjs", &site, "Sanction");
    assert_eq!(action["edit"]["documentChanges"][0]["kind"], "create");
    assert!(!project.path(REGISTER).exists());
    editor.until(REGISTER, |it| messages(it).contains("the reason is missing"));
    editor.ask("workspace/executeCommand", action["command"].clone());
    let cursor = editor.asked("window/showDocument")["selection"].clone();
    editor.change(
        REGISTER,
        json!({ "range": cursor, "text": format!("{REASON}\"\nowner = \"@[kim](x)\"\nexpires = \"2999-01-01") }),
    );
    editor.until("a.mjs", |it| it.is_empty());

    let hover = editor.at("textDocument/hover", "a.mjs", &site["start"]);
    assert_eq!(hover["contents"]["kind"], "plaintext");
    assert!(
        hover["contents"]["value"]
            .as_str()
            .unwrap()
            .contains(&format!("{REASON}\nOwner: @[kim](x)\nExpires: 2999-01-01"))
    );
    let entry = editor.at("textDocument/definition", "a.mjs", &site["start"])[0].clone();
    assert_eq!(entry["uri"], editor.uri(REGISTER));
    assert_eq!(editor.at("textDocument/definition", REGISTER, &cursor["start"])[0]["range"], site);
    assert_eq!(editor.at("textDocument/hover", "a.mjs", &json!({ "line": 0, "character": 0 })), Value::Null);
}

#[test]
fn relink_keep_and_prune_leave_the_register_as_the_commands_would() {
    let changed = writer("save").replace("writeFileSync(", "writeFileSync(dir + ");
    for (text, title, command) in [
        (writer("save").replace("function save", "function store"), "Relink", &["relink"][..]),
        (changed, "Keep the reason", &["sanction", "a.mjs:1", "--keep-reason"]),
        ("export {};".to_owned(), "Prune", &["prune"]),
    ] {
        let project = Project::sanctioned(&[CONFIG, ("a.mjs", &writer("save")), ("b.mjs", &writer("other"))]);
        project.write(REGISTER, project.read(REGISTER).replace('\n', "\r\n"));
        project.commit();
        let mut editor = Editor::start(&project, json!({}));
        editor.open("a.mjs");
        editor.set("a.mjs", &text);
        let entry = editor.until(REGISTER, |it| it.len() == 1)[0]["range"].clone();
        assert_eq!(editor.actions(REGISTER, &entry).is_empty(), title == "Prune", "the file is not saved");
        project.write("a.mjs", &text);
        editor.take_action(REGISTER, &entry, title);
        editor.until(REGISTER, |it| it.is_empty());
        project.run(command).exits(0);
        assert_eq!(editor.text(REGISTER), project.read(REGISTER), "{title}");
    }
}

#[test]
fn an_entry_is_not_pruned_while_its_site_may_be_elsewhere() {
    let project = Project::sanctioned(&[CONFIG, ("a.mjs", &writer("save")), ("b.mjs", "")]);
    project.commit();
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a.mjs");
    editor.open("b.mjs");
    editor.set("a.mjs", "");
    let entry = editor.until(REGISTER, |it| it.len() == 1)[0]["range"].clone();
    for (text, titles) in [(format!("{} ((", writer("save")), ""), (writer("save"), "Relink")] {
        editor.set("b.mjs", &text);
        let actions = editor.actions(REGISTER, &entry);
        assert_eq!(actions.iter().map(|it| &it["title"].as_str().unwrap()[..6]).collect::<String>(), titles);
    }
}

#[test]
fn an_entry_is_not_pruned_once_its_file_is_back_unannounced() {
    let project = Project::sanctioned(&[CONFIG, ("a.mjs", &writer("save")), ("b.mjs", "")]);
    project.remove("a.mjs");
    let mut editor = Editor::start(&project, json!({}));
    let entry = editor.until(REGISTER, |it| it.len() == 1)[0]["range"].clone();
    assert_eq!(editor.actions(REGISTER, &entry).len(), 1);
    project.write("a.mjs", writer("save"));
    assert_eq!(editor.actions(REGISTER, &entry).len(), 0);
}

#[test]
fn a_site_is_offered_one_sanction_and_stays_while_its_register_is_half_typed() {
    let project = Project::sanctioned(&[CONFIG, ("b.mjs", &writer("other"))]);
    project.write("a.mjs", writer("save"));
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a.mjs");
    editor.open(REGISTER);
    let site = editor.until("a.mjs", |it| it.len() == 1)[0]["range"].clone();
    editor.set(REGISTER, "[[sanc");
    editor.until(REGISTER, |it| it.len() == 1);
    editor.set("a.mjs", &format!("{}\n", writer("save")));
    assert_eq!(editor.next_for("a.mjs").len(), 1);
    editor.set(REGISTER, &project.read(REGISTER));
    editor.take_action("a.mjs", &site, "Sanction");
    assert_eq!(editor.actions("a.mjs", &site).len(), 0);
}

#[test]
fn settings_are_read_again_and_a_broken_config_is_survived() {
    let project = Project::with(&[CONFIG, ("a.mjs", &format!("{}\ntry {{ a(); }} catch {{}}", writer("save")))]);
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a.mjs");
    editor.until("a.mjs", |it| it.len() == 1);
    project.write("seamlint.toml", "[rules.silent-cat");
    editor.until("seamlint.toml", |it| it.len() == 1);
    assert!(editor.asked("window/showMessage")["message"].as_str().unwrap().contains("seamlint.toml:1"));
    editor.set("a.mjs", &format!("\n{}", editor.text("a.mjs")));
    assert_eq!(editor.next_for("a.mjs").len(), 1);
    editor.open("seamlint.toml");
    editor.set("seamlint.toml", "[rules.silent-catch]");
    editor.until("a.mjs", |it| it.len() == 2);
    editor.until("seamlint.toml", |it| it.is_empty());
}

#[test]
fn malformed_messages_are_refused_and_the_server_goes_on() {
    let project = Project::with(&[CONFIG, ("a.mjs", &writer("save"))]);
    let mut editor = Editor::start(&project, json!({}));
    for bytes in [
        &b"Content-Length: 3\r\n\r\n{{{"[..],
        b"Content-Length: 2\r\n\r\n[]",
        b"Content-Length: 1\r\n\r\n{\xff}",
        b"Nonsense\r\n\r\n",
    ] {
        editor.send_bytes(bytes);
    }
    editor.notify("textDocument/didOpen", json!({ "textDocument": 3 }));
    editor.open("a.mjs");
    editor.change("a.mjs", json!({ "range": { "start": { "line": -1 } }, "text": "((" }));
    assert_eq!(editor.ask("textDocument/hover", json!([]))["error"]["code"], -32602);
    assert_eq!(editor.ask("teatime", Value::Null)["error"]["code"], -32601);
    editor.until("a.mjs", |it| it.len() == 1);
    assert_eq!(editor.refusals(), [-32700, -32600, -32700]);
    assert_eq!(editor.stop(), Some(0));
}

#[test]
fn edits_that_have_been_overtaken_are_not_judged() {
    let project = Project::with(&[CONFIG, ("a.mjs", "")]);
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a.mjs");
    editor.until("a.mjs", |it| it.is_empty());
    let padding = "f(g(1));\n".repeat(2_000);
    for line in 1..=200 {
        editor.set("a.mjs", &format!("{}{}\n{padding}", "\n".repeat(line), writer("save")));
    }
    let mut answers = 1;
    while editor.next_for("a.mjs")[0]["range"]["start"]["line"] != 200 {
        answers += 1;
    }
    assert!(answers < 200, "{answers}");
}

#[test]
fn a_worktree_within_the_folder_is_judged_on_its_own() {
    let project = Project::with(&[CONFIG, ("a.mjs", "")]);
    project.commit();
    project.git(&["worktree", "add", "-q", "trees/next"]);
    project.write("trees/next/b.mjs", writer("save"));
    let mut editor = Editor::start(&project, json!({}));
    editor.open("trees/next/b.mjs");
    assert_eq!(editor.until("trees/next/b.mjs", |it| !it.is_empty())[0]["code"], "durable-write");
}

#[test]
fn a_config_that_was_broken_all_along_holds_up_no_other_project() {
    let project = Project::with(&[CONFIG, ("a.mjs", &writer("old")), ("web/seamlint.toml", "[[broken")]);
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a.mjs");
    editor.until("a.mjs", |it| it.len() == 1);
    project.write("b.mjs", writer("save"));
    editor.open("b.mjs");
    assert_eq!(editor.until("b.mjs", |it| !it.is_empty())[0]["code"], "durable-write");
    project.write("seamlint.toml", "[rules.wall-clock]\n[rules.durable-write]\nenabled = false");
    editor.until("b.mjs", <[_]>::is_empty);
}

#[test]
fn a_new_half_typed_config_clears_no_finding() {
    let project = Project::with(&[CONFIG, ("a.mjs", ""), ("web/a.mjs", &writer("save"))]);
    let mut editor = Editor::start(&project, json!({}));
    editor.open("web/a.mjs");
    editor.until("web/a.mjs", |it| it.len() == 1);
    project.write("web/seamlint.toml", "extends = [");
    editor.open("web/seamlint.toml");
    editor.until("web/seamlint.toml", |it| it.len() == 1);
    editor.set("web/a.mjs", &format!("\n{}", writer("save")));
    assert_eq!(editor.next_for("web/a.mjs").len(), 1);
}

#[test]
fn a_warning_with_no_place_is_shown_as_a_message() {
    let project = Project::with(&[CONFIG, ("a.mjs", ""), ("gen/b.mjs", &writer("save"))]);
    project.git(&["init", "-q"]);
    project.git(&["add", "."]);
    project.write(".gitignore", "gen/");
    let mut editor = Editor::start(&project, json!({}));
    editor.open("a.mjs");
    let shown = editor.asked("window/showMessage");
    assert!(shown["type"] == 2 && shown["message"].as_str().unwrap().contains(".gitignore"), "{shown}");
}
