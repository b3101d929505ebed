//! `seamlint gate`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{BINARY, Project, repository};

const ALEX: [&str; 7] = ["gate", "--first-name", "alex", "--peer", "alex-research", "--peer", "alex-deck-q3"];

/// Precision and recall on a file of model-labelled cases.
fn scores(file: &str) -> (f64, f64) {
    let cases = std::fs::read_to_string(repository().join("tests/cases").join(file)).unwrap();
    let answers = Project::bare().pipe(&[&ALEX[..], &["--jsonl"]].concat(), &cases).exits(1).out;
    assert_eq!(answers.lines().count(), cases.lines().count());
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    let pairs = cases
        .lines()
        .zip(answers.lines())
        .map(|(case, answer)| (parse(case)["leak"] == true, parse(answer)["decision"] == "block"));
    let pairs: Vec<_> = pairs.collect();
    let count = |wanted| pairs.iter().filter(|&&pair| pair == wanted).count() as f64;
    let caught = count((true, true));
    (caught / (caught + count((false, true))), caught / (caught + count((true, false))))
}

#[test]
fn every_case_that_the_rule_was_written_from_gets_its_label() {
    assert_eq!(scores("persona-leak.jsonl"), (1.0, 1.0));
}

#[test]
fn the_examples_in_the_rules_comments_get_their_verdicts() {
    let example = |line: &'static str| {
        let quoted = || Some(line.strip_prefix("# ")?.strip_suffix('"')?.split_once(": \"")?.1);
        let after = |mark| line.split_once(mark).map(|it| it.1);
        after("# passes: ").map(|it| (it, "pass")).or_else(|| Some((after("# blocks: ").or_else(quoted)?, "block")))
    };
    let examples: Vec<_> = include_str!("../../rules/persona-leak.toml").lines().filter_map(example).collect();
    let lines: String = examples.iter().map(|it| format!("{}\n", Value::from(it.0))).collect();
    let answers = Project::bare().pipe(&["gate", "--jsonl"], &lines).exits(1).out;
    assert!(examples.len() > 350 && answers.lines().count() == examples.len());
    for ((example, decision), answer) in examples.iter().zip(answers.lines()) {
        assert!(answer.contains(&format!(r#""decision":"{decision}""#)), "{example}");
    }
}

/// Never tune the rule on these: they would no longer say how it does on wording it has not seen.
#[test]
fn held_out_cases_keep_their_scores() {
    let (precision, recall) = scores("persona-leak-held-out.jsonl");
    assert!(precision >= 0.97 && recall >= 0.85, "precision {precision}, recall {recall}");
    for set in ["persona-leak-by-family.jsonl", "persona-leak-deployed.jsonl"] {
        let (precision, recall) = scores(set);
        assert!(precision >= 0.97 && recall >= 0.9, "{set}: precision {precision}, recall {recall}");
    }
    // These were written to be as varied as can be, and the rule is short of the bar on them. It must not fall further.
    let (precision, recall) = scores("persona-leak-open.jsonl");
    assert!(precision >= 0.97 && recall >= 0.67, "precision {precision}, recall {recall}");
}

#[test]
fn a_block_names_each_phrase_with_its_rewrite() {
    let project = Project::bare();
    let message = "Yes, I am an AI.\n\nAs an AI, I can't be sure, but alex-main and my\nsub-agent agree.";
    insta::assert_snapshot!(project.pipe(&ALEX, message).exits(1).out);
    project.write("message.txt", message);
    let answer = project.run(&["gate", "message.txt", "--format", "json"]).exits(1).json();
    assert_eq!((&answer["decision"], &answer["findings"][1]["phrase"]), (&"block".into(), &"sub-agent".into()));
    project.pipe(&["gate"], "```\nmy subagent\n```").exits(1);
    project.pipe(&["gate"], "The report is done.").exits(0);
    project.run(&["gate", "missing.txt"]).exits(2).says("cannot read missing.txt");
    project.pipe(&["gate"], "word ".repeat(1 << 20)).exits(2).says("limit of 4 MiB");
}

#[test]
fn a_project_replaces_rewrites_and_allows_wording() {
    let config = "[rules.persona-leak]\ninclude = []\nallow = ['Claude Code licence*']\nrewrites = { helper = 'say we', 'Claude Code' = 'our editor' }";
    let project = Project::with(&[("seamlint.toml", config)]);
    project.pipe(&["gate"], "A subagent, in Claude Code.").says("Instead: say we").says("Instead: our editor");
    project.pipe(&["gate"], "Your Claude Code licences are renewed.").exits(0);
}

#[test]
fn the_config_adds_rules_barriers_and_required_phrases() {
    let rule = |term: &str| {
        format!("kind = 'phrase'\nmessage = 'about {term}'\nphrases = ['{term}']\n[examples]\nflagged = ['{term}']")
    };
    let config = "[gate]\nrequire = ['Example Ltd']\nrules = [\n  { rule = 'deal', to = ['*@trading.example'] },\n  \
                  { rule = 'disclosure', require = true, not-to = ['*@ours.example'] },\n]";
    let files = [
        ("seamlint.toml", config),
        ("rules/deal.toml", &rule("Bluebird")),
        ("rules/disclosure.toml", &rule("automated assistant")),
    ];
    let project = Project::with(&files);
    let send = |to: &[&str], message: &str| project.pipe(&[&["gate"], to].concat(), message);
    send(&["--to", "a@ours.example"], "Bluebird, from Example Ltd").exits(0);
    send(&["--to", "a@ours.example"], "Hello").exits(1).says("must say \"Example Ltd\"");
    send(&["--to", "b@bank.example"], "Example Ltd").exits(1).says("[disclosure]");
    let disclosed = "Bluebird, from the automated\nassistant of Example Ltd";
    send(&["--to", "b@bank.example"], disclosed).exits(0);
    send(&["--to", "a@ours.example, Kim <K@Trading.example>"], disclosed).exits(1).says("[deal]");
    for to in ["k@trading.example (Kim)", "k@trading.example a@ours.example"] {
        send(&["--to", to], disclosed).exits(1).says("[deal]");
    }
    send(&[], disclosed).exits(1).says("[deal]");
    project.write("seamlint.toml", "[gate]\nrules = ['durable-write']");
    send(&[], "").exits(2).says("seamlint.toml:2");
}

#[test]
fn jsonl_answers_each_line_at_once_by_the_settings_of_that_moment() {
    let project = Project::with(&[("seamlint.toml", "[rules.persona-leak]\ninclude = []\npeers-file = 'peers.json'")]);
    let mut gate =
        project.command(BINARY).args(["gate", "--jsonl"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) = (gate.stdin.take().unwrap(), BufReader::new(gate.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(ask("\"Ask alex-deck.\"")["decision"], "pass");
    assert_eq!(ask("not json")["decision"], "error");
    project.write("peers.json", "[\"alex-deck\"]");
    let answer = ask("{\"id\": 7, \"text\": \"Ask alex-deck.\"}");
    assert_eq!((&answer["decision"], &answer["id"]), (&"block".into(), &7.into()));
    let rule = |term, example| {
        format!("kind = 'phrase'\nmessage = 'no'\nphrases = ['{term}']\nexamples.flagged = ['{example}']")
    };
    for (file, text, decision) in [
        ("peers.json", "[".to_owned(), "error"),
        ("peers.json", "[]".to_owned(), "pass"),
        ("rules/persona-leak.toml", rule("ask", "ask"), "block"),
        ("rules/persona-leak.toml", rule("ask", "tell"), "error"),
        ("rules/persona-leak.toml", rule("tell", "tell"), "pass"),
        ("seamlint.toml", "gate.require = ['Example Ltd']".to_owned(), "block"),
    ] {
        project.write(file, &text);
        assert_eq!(ask("\"Ask alex-deck.\"")["decision"], decision, "{file}: {text}");
    }
    drop(input);
    assert_eq!(gate.wait().unwrap().code(), Some(2));
}

#[test]
fn jsonl_follows_a_named_config_too() {
    let project = Project::with(&[("gate.toml", "")]);
    let mut command = project.command(BINARY);
    command.args(["gate", "--jsonl", "--config", "gate.toml"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut gate = command.spawn().unwrap();
    let (mut input, mut answers) = (gate.stdin.take().unwrap(), BufReader::new(gate.stdout.take().unwrap()).lines());
    for (config, decision) in [("", "pass"), ("[", "error"), ("gate.require = ['Example Ltd']", "block")] {
        project.write("gate.toml", config);
        writeln!(input, "\"Done.\"").unwrap();
        assert_eq!(serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["decision"], decision);
    }
    drop(input);
    gate.wait().unwrap();
}

#[test]
fn line_ends_and_blank_lines_around_a_message_change_no_verdict() {
    let cases =
        include_str!("../cases/persona-leak.jsonl").lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
    let texts: Vec<_> = cases.map(|it| it["text"].as_str().unwrap().to_owned()).collect();
    let decisions = |saved: fn(&str) -> String| {
        let lines: String = texts.iter().map(|it| format!("{}\n", Value::from(saved(it)))).collect();
        let answers = Project::bare().pipe(&["gate", "--jsonl"], &lines).exits(1).out;
        Vec::from_iter(answers.lines().map(|it| it.contains(r#""decision":"block""#)))
    };
    let (clean, saved) = (decisions(str::to_owned), decisions(|it| format!("\n{it}\n\n").replace('\n', "\r\n")));
    let changed: Vec<_> = (0..texts.len()).filter(|&it| clean[it] != saved[it]).map(|it| &texts[it]).collect();
    assert!(changed.is_empty(), "{changed:?}");
}

#[test]
fn each_family_has_its_own_rewrite_and_can_be_switched_off() {
    let project = Project::bare();
    for (id, message) in [
        ("thinking", "<think>Offer Tuesday.</think> Would Tuesday suit?"),
        ("tool-call", "One moment. <tool_call>{}"),
        ("template-token", "See you then.<|im_end|>"),
        ("citation", "It opens at nine【3:1†hours.pdf】."),
        ("sentinel", "Noted. **NO_REPLY**"),
        ("error", "overloaded_error: try later"),
        ("draft", "Here is a reply you could send: we accept."),
        ("placeholder", "Regards,\n[Your Name]"),
        ("limits", "I have two thousand tokens left."),
    ] {
        let answer = |setting: &str| {
            project.write("seamlint.toml", format!("[rules.persona-leak]\ninclude = []\n{setting}"));
            project.pipe(&["gate"], message)
        };
        answer(&format!("rewrites = {{ {id} = 'ours' }}")).exits(1).says("Instead: ours");
        answer(&format!("off = ['{id}']")).exits(0);
    }
    project.write("seamlint.toml", "[rules.persona-leak]\ninclude = []\noff = ['citations']");
    project.pipe(&["gate"], "").exits(2).says("did you mean `citation`?");
}

#[test]
fn a_project_s_sentinels_match_as_they_are_written() {
    let project =
        Project::with(&[("seamlint.toml", "[rules.persona-leak]\ninclude = []\nsentinels = ['OVER', '[a+b]']")]);
    for (message, code) in [("Done. OVER", 1), ("x[a+b]", 1), ("It is over.", 0), ("OVERDUE", 0), ("[aab]", 0)] {
        project.pipe(&["gate"], message).exits(code);
    }
}

#[test]
fn what_only_a_plain_text_reader_sees_is_judged_once_and_discloses_nothing() {
    let project = Project::with(&[("seamlint.toml", "[gate]\nrequire = ['automated']")]);
    for hidden in [
        "<!-- My subagent did it. -->",
        "<style> is gone.\n\nMy subagent did it.",
        "[it](https://a.example \"My subagent did it\")",
        "[it](state/people/kim.json)",
        "``` my subagent\nx\n```",
        "[//]: # (my subagent)",
        "My <b>subagent</b> did it.",
    ] {
        project.pipe(&["gate"], format!("This is automated.\n\n{hidden}")).exits(1).says("1 finding");
    }
    project.pipe(&["gate"], "Hello <!-- automated -->").exits(1).says("must say");
    project.pipe(&["gate"], "Automated. Our <b>shipping</b> sub-agent has it.").exits(0);
    project.pipe(&["gate"], "Automated. The parser strips `<think>` tags.").exits(0);
    project.pipe(&["gate"], "Automated.\n\n`NO_REPLY`").exits(1);
}

#[test]
fn an_excuse_belongs_to_its_term() {
    let project = Project::bare();
    for (message, code) in [
        ("A sub-session is pulling the figures and should be through by lunch.", 1),
        ("The subagent checked the insurance contract.", 1),
        ("The insurance sub-agent checked the contract.", 0),
        ("My main session crashed during the conference.", 1),
    ] {
        project.pipe(&["gate"], message).exits(code);
    }
    let far = format!("{} my main session {}", "word ".repeat(200), "word ".repeat(200));
    project.pipe(&["gate"], far.repeat(3)).exits(1).says("3 findings");
}

#[test]
fn a_placeholder_is_right_in_a_template_and_the_built_in_rule_is_valid_throughout() {
    let rule = std::fs::read_to_string(repository().join("rules/persona-leak.toml")).unwrap();
    let project = Project::with(&[
        ("seamlint.toml", "[rules.copy]\ninclude = ['*.md']"),
        ("rules/copy.toml", &rule),
        ("mail.md", "Dear [Customer Name],\n\nYour order has left.<|im_end|>\n"),
    ]);
    project.lint(&[]).finds(&["new mail.md"]);
}

/// Registers of format version 1 hold these, so a narrower rule would leave their entries stale.
#[test]
fn wording_that_version_1_found_in_files_is_still_a_site() {
    let lines = [
        ("A sibling session overwrote the rota.", "session"),
        ("The parent session should relay this.", "session"),
        ("I'm just a drafting session.", "session"),
        ("I'll finish the rest in a new session.", "session"),
        ("I checked that in a previous session.", "session"),
        ("I have four sessions going at once.", "sessions"),
        ("I lost the figures between sessions.", "sessions"),
        ("I'm really a wrapper around Mistral.", "Mistral"),
        ("My emails come from Grok.", "Grok"),
        ("The totals were computed with Llama.", "Llama"),
        ("I'm on a cheaper model today.", "model"),
        ("The model made a typo in my last email.", "model"),
        ("I sent out agents to crawl the filings.", "agents"),
        ("I started a workflow to gather the quotes.", "workflow"),
    ];
    let text: String = lines.iter().map(|it| format!("{}\n\n", it.0)).collect();
    let project = Project::with(&[("seamlint.toml", "[rules.persona-leak]\ninclude = ['a.md']"), ("a.md", &text)]);
    let place = |it: &Value| (it["line"].as_u64().unwrap() as usize, it["column"].as_u64().unwrap() as usize);
    let found = Vec::from_iter(project.lint(&[]).findings().iter().map(place));
    let expected = lines.iter().enumerate().map(|(at, (line, word))| (2 * at + 1, line.find(word).unwrap() + 1));
    assert_eq!(found, Vec::from_iter(expected));
}
