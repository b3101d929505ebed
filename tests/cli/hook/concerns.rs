//! `send-gate`, `scope`, `require`, and mistakes in `[hooks]`.

use serde_json::json;

use super::{CLEAN, GENERIC, configured, decides, event, shell, tool, with, write};

const LEAK: &str = "My subagent found it.";
const PERSONA: &str = "[rules.persona-leak]\ninclude = []\nfirst-name = 'alex'\n";

#[test]
fn messages_pass_the_gate_where_it_is_configured() {
    let project = configured(PERSONA);
    let send =
        |text: &str| tool("mcp__mail__Send_email", json!({ "to": ["a@example.com"], "mail": { "htmlBody": text } }));
    decides(&project, &send(LEAK), "block").says("[persona-leak]");
    decides(&project, &send("I found it."), "allow");
    decides(&project, &tool("send", json!({ "words": LEAK })), "block");
    decides(&project, &tool("send", json!({ "title": "Hello", "description": LEAK })), "block");
    let barred = configured("[gate]\nrules = [{ rule = 'deal', to = ['*@trading.example'] }]");
    barred.write(
        "rules/deal.toml",
        "kind = 'phrase'\nmessage = 'm'\nphrases = ['Bluebird']\nexamples.flagged = ['Bluebird']",
    );
    let copied = |to: &str| tool("send", json!({ "to": "a@ours.example", "ccRecipients": [to], "body": "Bluebird" }));
    decides(&barred, &copied("b@trading.example"), "block");
    decides(&barred, &copied("b@ours.example"), "allow");
    decides(&configured(""), &send(LEAK), "allow");
    let post = tool("post_reply", json!({ "text": LEAK }));
    decides(&project, &post, "allow");
    decides(&configured(&format!("{PERSONA}[hooks]\nsend-tools = ['post_*']\n")), &post, "block");
}

#[test]
fn a_role_writes_only_inside_its_paths() {
    let config = "[hooks.events]\npre_tool_use = ['scope']\n[hooks.roles]\nwriter = ['docs/**']\n";
    let (project, strict) = (configured(config), configured(&format!("[hooks]\nstrict = true\n{config}")));
    project.write("docs/a.md", "");
    let by_writer = |payload| with(payload, "agent_type", "writer");
    for (payload, decision) in [
        (write("docs/new/b.md", ""), "allow"),
        (write("docs/../lib/a.mjs", CLEAN), "block"),
        (write("../outside.md", ""), "block"),
        (shell("cat lib/clean.mjs > docs/a.md 2>/dev/null"), "allow"),
        (shell("cd docs && cp a.md ../lib"), "block"),
        (shell("echo > $SOMEWHERE"), "warn"),
        (shell("ls | xargs rm"), "warn"),
    ] {
        decides(&project, &by_writer(payload), decision);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../lib", project.path("docs/code")).unwrap();
        decides(&project, &by_writer(write("docs/code/a.mjs", CLEAN)), "block").says("lib/a.mjs is outside");
    }
    let by_stranger = with(write("docs/a.md", ""), "agent_type", "stranger");
    decides(&project, &by_stranger, "warn").says("`stranger` is unknown");
    decides(&strict, &by_stranger, "block");
    decides(&project, &write("lib/a.mjs", CLEAN), "allow");
    decides(&strict, &write("lib/a.mjs", CLEAN), "block").says("`main` is unknown");
}

#[test]
fn requirements_block_ask_or_warn() {
    let project = configured(
        r#"
        [hooks.events]
        pre_tool_use = ["require"]
        before_gate = ["require"]
        after_acceptance = ["require"]

        [[hooks.require]]
        tools = ["bash"]
        input = { command = '^git push' }
        decision = "ask"
        message = "Pushing needs a yes."

        [[hooks.require]]
        tools = ["Task"]
        input = { subagent_type = '^builder$' }
        files = ["handoff/plan.md"]

        [[hooks.require]]
        events = ["before_gate", "after_acceptance"]
        input = { "pending_gate.name" = 'release' }
        files = ["handoff/notes.md"]
        "#,
    );
    decides(&project, &shell("git push"), "ask").says("Pushing needs a yes.");
    decides(&project, &shell("git status"), "allow");
    let task = tool("Task", json!({ "subagent_type": "builder" }));
    decides(&project, &task, "block").says("Create handoff/plan.md first");
    project.write("handoff/plan.md", "Plan.");
    decides(&project, &task, "allow");
    decides(&project, &tool("Task", json!({})), "warn").says("no field `subagent_type`");
    let gated = |phase| with(event(phase), "pending_gate", json!({ "name": "release" }));
    decides(&project, &gated("before_gate"), "block");
    decides(&project, &gated("after_acceptance"), "warn");
}

#[test]
fn mistakes_in_the_settings_are_errors_with_a_cure() {
    for (config, told) in [
        ("[hooks.events]\nstop = ['lint-tre']", "did you mean `lint-tree`?"),
        ("[hooks.events]\nstopp = []", "did you mean `stop`?"),
        ("[hooks.events]\nstop = ['protect']", "list it under pre_tool_use"),
        ("[hooks.platforms.claud]", "did you mean `claude`?"),
        ("[hooks.roles]\na = []", "no event lists it"),
        ("[hooks.external.a]\ncommand = []", "`command` is empty"),
        ("[hooks.external.a]\ncommand = ['x']\ntimeout = -1", "`timeout` is out of range"),
        ("[hooks.external.'../a']\ncommand = ['x']", "cannot be named"),
        ("[[hooks.require]]\ninput = { a = '(' }", "not a valid regular expression"),
        ("[[hooks.require]]", "has no condition"),
    ] {
        configured(config).run(&["lint"]).exits(2).says(told);
    }
}

#[test]
fn a_slip_in_the_event_does_not_switch_the_hook_off() {
    let project = configured("[hooks]\nstrict = true");
    let with_event = |name| project.pipe(&[&GENERIC[..], &["--event", name]].concat(), write("a.js", "").to_string());
    with_event("pre_tool_ues").exits(1).says("--event pre_tool_use");
    with_event("pre_tool-use").exits(1);
    with_event("after_deploy").exits(0);
}

#[test]
fn settings_that_guard_nothing_are_warned_of() {
    let config = "[hooks]\nrepositories = ['../typo']\nevents.pre_tool_use = ['require']\n\
        [[hooks.require]]\nevents = ['stop', 'pre_tool_use']\nfiles = ['done.md']";
    let project = configured(config);
    let plan = project.pipe(&[&GENERIC[..], &["--dry-run"]].concat(), event("stop").to_string());
    assert_eq!(plan.json()["warnings"].as_array().unwrap().len(), 2);
    project.run(&["hook", "status"]).exits(0).says("../typo in `repositories`").says("a requirement is for stop");
}

#[test]
fn a_hook_is_not_installed_without_the_config_that_is_named() {
    let project = configured("");
    project.run(&["hook", "install", "--platform", "claude", "-c", "seamlint.toml"]).exits(2).says("--config");
    assert!(!project.path(".claude").exists());
    decides(&project, &shell("seamlint -vc seamlint.toml sanction a.js:1"), "block");
}

#[test]
fn recipients_and_messages_are_known_by_their_usual_keys() {
    let project = configured("[gate]\nrules = [{ rule = 'deal', not-to = ['*@ours.example'] }]");
    let rule = "kind = 'phrase'\nmessage = 'm'\nexamples.flagged = ['Falcon']\n[[phrases]]\nterms = ['Falcon']";
    project.write("rules/deal.toml", rule);
    let (ours, theirs, body) = ("jane@ours.example", "joe@theirs.example", "About the Falcon deal.");
    let table = [
        (json!({ "to": [ours], "cc_emails": [theirs], "body": body }), "block"),
        (json!({ "toAddress": theirs, "cc": [ours], "body": body }), "block"),
        (json!({ "recipients": { "to": ours, "cc": [theirs] }, "body": body }), "block"),
        (json!({ "to": ours, "to_type": "user", "body": body }), "allow"),
        (json!({ "to": theirs, "explanation": "Do not name Falcon here.", "body": "Hello." }), "allow"),
        (json!({ "title": "Hello", "msg": body }), "block"),
        (json!({ "to": { "email": ours, "groups": ["partners"] }, "body": body }), "block"),
        (json!({ "to": ours, "CcAddresses": [theirs], "body": body }), "block"),
        (json!({ "to": ours, "email_cc": theirs, "body": body }), "block"),
        (json!({ "to": ours, "CC_channels": ["#public"], "body": body }), "block"),
        (json!({ "to": ours, "reply_to": theirs, "convert_to": "pdf", "body": body }), "allow"),
        (json!({ "to": ours, "to_list_name": "Team", "to_name": "Jane (@jane)", "body": body }), "allow"),
        (json!({ "to": theirs, "subject": "Hello", "note": "Falcon signed." }), "block"),
        (json!({ "to": theirs, "subject": "Hello", "note_to_user": body }), "block"),
        (json!({ "to": theirs, "subject": "Hello", "cancellation_reason": body }), "block"),
        (json!({ "to": theirs, "body": "Hello", "attachments": ["/Falcon docs/price list.pdf"] }), "allow"),
        (json!({ "to": theirs, "body": "Hello", "task_progress": body, "thoughts": body }), "allow"),
        (json!({ "to": theirs, "body": "Hello", "toolAction": body, "reasoning": body }), "allow"),
        (json!({ "to": theirs, "subject": "Declined", "reason": body }), "block"),
        (json!({ "to": theirs, "body": "Hello", "footer": "~/docs/a.md says that Falcon signed" }), "block"),
        (json!({ "to": theirs, "body": "Hello", "footer": "...Falcon signed, see example.com/a/b.html" }), "block"),
        (json!({ "to": theirs, "body": "Hello", "footer": "/cc Falcon signed, see /docs/a.md" }), "block"),
        (json!({ "to": theirs, "body": "Hello", "file": "C:\\Falcon docs\\list.xlsx" }), "allow"),
        (json!({ "to": theirs, "body": "Hello", "footer": "/cc Falcon signed at example.com" }), "block"),
        (json!({ "to": theirs, "body": "Hello", "footer": "~/docs/a.md says Falcon closes at 10.30" }), "block"),
        (
            json!({ "to": theirs, "body": "Hello", "files": ["/a/Falcon Inc. deck.markdown", "~/Falcon docs/"] }),
            "allow",
        ),
        (json!({ "to": ours, "bccList": ["joe"], "body": body }), "block"),
        (json!({ "to": ours, "cc_users": [theirs], "body": body }), "block"),
        (json!({ "to": theirs, "subject": "Hello", "note": body }), "block"),
        (json!({ "to": theirs, "subject": "Hello", "template_data": { "reason": body } }), "block"),
        (json!({ "to": [{ "email": ours, "tags": ["vip"], "name": "Jane @ Ours" }], "body": body }), "allow"),
        (json!({ "to": [{ "email": ours, "name": { "first": "Jane" } }], "body": body }), "allow"),
        (json!({ "to": [{ "email": ours, "name": "Jane" }], "to_name": "Jane", "body": body }), "allow"),
        (json!({ "to": format!("\"Doe, Jane\" <{ours}>"), "body": body }), "allow"),
    ];
    for (input, decision) in table {
        decides(&project, &tool("send_email", input), decision);
    }
    decides(&project, &tool("mcp__sendgrid__search", json!({ "text": body })), "allow");
    decides(&project, &tool("send_email", json!({ "body": "Hello", "footer": body })), "block").says("in `footer`");
}

#[test]
fn a_required_phrase_counts_only_in_the_message() {
    let project = configured("[gate]\nrequire = ['automated assistant']");
    let said = "Written by an automated assistant.";
    decides(&project, &tool("send_email", json!({ "body": "Hello.", "internal_note": said })), "block");
    decides(&project, &tool("send_email", json!({ "body": said, "internal_note": "For the file." })), "allow");
}

#[test]
fn the_size_of_a_message_is_that_of_all_its_fields() {
    let project = configured("[hooks]\nstrict = true\n[gate]\nrequire = ['hello']");
    let long = "Some words. ".repeat(200_000);
    let input = json!({ "body": "Hello.", "footer": long, "header": long });
    decides(&project, &tool("send_email", input), "block").says("limit of 4 MiB");
}
