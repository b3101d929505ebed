//! Speed beside other tools, and the time of a whole small process.

use std::path::Path;

use crate::race::{Runner, race};
use crate::{Result, SEAMLINT, scratch};

const OXLINT: [&str; 7] = ["oxlint", "-A", "all", "-W", "no-debugger", "--silent", "."];

pub fn durable_write(corpus: &Path) -> Result<()> {
    let rule = "rules: [{id: write, languages: [js, ts], message: m, severity: ERROR, pattern: '$FS.writeFileSync($P, JSON.stringify(...), ...)'}]";
    let semgrep_rules = scratch(&[("rules.yml", rule)])?;
    let semgrep_rules = semgrep_rules.path().join("rules.yml").display().to_string();
    let searches = [
        ("js", "*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}", r"writeFileSync\(.*JSON\.stringify"),
        ("py", "*.py", r"json\.dump\("),
        ("rs", "*.rs", r"fs::write\(.*serde_json"),
        ("go", "*.go", r"os\.WriteFile\("),
    ];
    for (language, glob, pattern) in searches {
        let folder = corpus.join(language);
        let mut runners = vec![
            Runner::new("ripgrep", &folder, &["rg", "--hidden", "-n", "-g", glob, pattern, "."]),
            Runner::new("seamlint", &folder, &[SEAMLINT, "lint", "--format", "concise", "."]),
        ];
        if language == "js" {
            let pattern = "$FS.writeFileSync($PATH, JSON.stringify($$$))";
            runners.push(Runner::new("oxlint, one rule", &folder, &OXLINT));
            runners.push(Runner::new("ast-grep", &folder, &["ast-grep", "run", "-p", pattern, "."]));
            let semgrep = [
                "semgrep",
                "scan",
                "-q",
                "--metrics",
                "off",
                "--disable-version-check",
                "--config",
                &semgrep_rules,
                ".",
            ];
            runners.push(Runner::new("Semgrep", &folder, &semgrep));
        }
        race(language, &runners)?;
    }
    Ok(())
}

pub fn rules(corpus: &Path) -> Result<()> {
    let js = corpus.join("js");
    let three = [
        SEAMLINT,
        "--format",
        "concise",
        "--rule",
        "durable-write",
        "--rule",
        "silent-catch",
        "--rule",
        "wall-clock",
        ".",
    ];
    race("js", &[Runner::new("oxlint, one rule", &js, &OXLINT), Runner::new("seamlint, three rules", &js, &three)])?;

    // The rule must be inside the project, so the project gets a copy of the corpus.
    let project = scratch(&[("seamlint.toml", "")])?;
    let folder = project.path();
    Runner::new("copy", folder, &["cp", "-r", &js.to_string_lossy(), "js"]).seconds()?;
    for (pattern, example) in [("console.log($$$)", "console.log(1)"), ("$A == $A", "a == a")] {
        let rule = format!(
            "kind = 'pattern'\nlanguages = ['javascript']\nmessage = 'm'\npattern = '{pattern}'\n[examples]\nflagged = ['{example}']"
        );
        std::fs::create_dir_all(folder.join("rules"))?;
        std::fs::write(folder.join("rules/own.toml"), rule)?;
        let ast_grep = Runner::new("ast-grep", folder, &["ast-grep", "run", "-l", "js", "-p", pattern, "js"]);
        let seamlint = Runner::new("seamlint", folder, &[SEAMLINT, "--format", "concise", "--rule", "own"]);
        race(pattern, &[ast_grep, seamlint.allowing_unjudged()])?;
    }
    let regex = r"\bconsole\.log\(";
    let ripgrep = Runner::new("ripgrep", corpus, &["rg", "-n", "--hidden", regex, "."]);
    let text = Runner::new("seamlint", corpus, &[SEAMLINT, "find", "--format", "concise", "--regex", regex]);
    race("a text rule", &[ripgrep, text]).map(drop)
}

pub fn latency(_: &Path) -> Result<()> {
    let message =
        "The report is done, and I have sent it to the team. The training session is on Friday, in the model room.\n"
            .repeat(20);
    let function = |n| {
        format!(
            "export function save{n}(file, state) {{\n  const body = JSON.stringify(state);\n  fs.writeFileSync(file + '.tmp', body);\n  fs.renameSync(file + '.tmp', file);\n}}\n"
        )
    };
    let source: String = (0..100).map(function).collect();
    let write = serde_json::json!({ "hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": { "file_path": "a.js", "content": source.clone() + "// more\n" } });
    let project = scratch(&[
        ("seamlint.toml", ""),
        ("message.txt", &message),
        ("a.js", &source),
        ("write.json", &write.to_string()),
    ])?;
    let (folder, payload) = (project.path(), project.path().join("write.json"));
    let runners = [
        Runner::new("gate, 2 KB message", folder, &[SEAMLINT, "gate", "--first-name", "alex", "message.txt"]),
        Runner::new("hook, 500-line write", folder, &[SEAMLINT, "hook", "--platform", "claude"]).reading(&payload),
    ];
    race("whole process", &runners)
}
