//! Speed beside other tools, and the time of a whole small process.

use std::path::Path;

use crate::race::{Runner, race};
use crate::{Result, SEAMLINT, scratch};

const OXLINT: [&str; 7] = ["oxlint", "-A", "all", "-W", "no-debugger", "--silent", "."];
const THREE_RULES: [&str; 7] =
    [SEAMLINT, "--format=concise", "--rule=durable-write", "--rule=silent-catch", "--rule=wall-clock", "--", "."];

pub fn durable_write(corpus: &Path) -> Result<()> {
    let rule = "rules: [{id: write, languages: [js, ts], message: m, severity: ERROR, pattern: '$FS.writeFileSync($P, JSON.stringify(...), ...)'}]";
    let semgrep_rules = scratch(&[("rules.yml", rule)])?;
    let semgrep_rules = semgrep_rules.path().join("rules.yml").display().to_string();
    let searches = [
        ("js", "*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}", r"writeFileSync\(.*JSON\.stringify"),
        ("py", "*.py", r"json\.dump\("),
        ("rs", "*.rs", r"fs::write\("),
        ("go", "*.go", r"WriteFile\("),
    ];
    for (language, glob, pattern) in searches {
        let folder = corpus.join(language);
        let mut runners = vec![
            Runner::new("ripgrep", &folder, &["rg", "-c", "--no-ignore", "-g", glob, pattern, "."]),
            Runner::new("seamlint", &folder, &[SEAMLINT, "lint", "--format", "concise", "."]),
            Runner::new("seamlint, three rules", &folder, &THREE_RULES).allowing_unjudged(),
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

/// Twenty rules of mixed kinds at once, beside the slowest of them alone.
pub fn mixed(corpus: &Path) -> Result<()> {
    let rule = |kind: &str, body: String, flagged: String| {
        let languages = if kind == "text" { "include = ['*.js', '*.ts']" } else { "languages = ['javascript']" };
        format!("kind = '{kind}'\nmessage = 'm'\n{languages}\n{body}\nexamples.flagged = [{flagged}]")
    };
    let calls = ["eval", "process.exit", "console.warn", "Math.random", "setInterval", "fetch"]
        .map(|it| rule("call", format!("calls = ['{it}']"), format!("'{it}()'")));
    let texts = ["FIXME", "@ts-ignore", "http://", "localhost", "debugger"]
        .map(|it| rule("text", format!("regex = '{it}'"), format!("'{it}'")));
    let patterns = ["new Function($$$)", "$A.innerHTML = $B", "parseInt($A)"].map(|it| {
        rule("pattern", format!("pattern = '{it}'"), format!("'{}'", it.replace("$$$", "").replace('$', "")))
    });
    let imports = ["child_process", "vm"]
        .map(|it| rule("import", format!("deny = ['pkg:{it}']"), format!("{{ 'a.js' = 'import \"{it}\"' }}")));
    let flow =
        rule("flow", "sources = ['.password']\nsinks = ['console.log']".into(), "'console.log(a.password)'".into());
    let project = scratch(&[("seamlint.toml", "[rules.silent-catch]\n[rules.wall-clock]\n"), ("rules/.gitkeep", "")])?;
    let (folder, mut ids) =
        (project.path(), Vec::from(["durable-write", "silent-catch", "wall-clock"].map(String::from)));
    Runner::new("copy", folder, &["cp", "-r", &corpus.join("js").to_string_lossy(), "js"]).seconds()?;
    for (number, text) in [&calls[..], &texts, &patterns, &imports, &[flow]].concat().iter().enumerate() {
        std::fs::write(folder.join(format!("rules/own-{number}.toml")), text)?;
        ids.push(format!("own-{number}"));
    }
    let alone = |id| Runner::new(id, folder, &[SEAMLINT, "--format", "concise", "--rule", id]).allowing_any_exit();
    let times = ids.iter().map(|id| Ok((alone(id).seconds()?, id))).collect::<Result<Vec<_>>>()?;
    let (_, slowest) = times.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).ok_or("there is no rule")?;
    let all = Runner::new("twenty rules", folder, &[SEAMLINT, "--format", "concise"]).allowing_unjudged();
    race("js", &[alone(slowest), all])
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

/// A megabyte of each kind of text that gives the gate most to do: terms with and without their cues, and open markup.
pub fn megabyte(_: &Path) -> Result<()> {
    let units = [
        "The report is done. ",
        "my session ",
        "i ",
        "my ",
        "the user ",
        "tool ",
        "me run ",
        "my context memory ",
        "here is a reply ",
        "subagent ",
        "I run on Claude. ",
        "[",
        "[a b] ",
        "<a> ",
        "{{ a_b }} ",
        "get_a ",
        "A_B. ",
        "a=b ",
        "*a ",
        "> ",
        "\n",
        "- a\n",
        "é ",
        "🔄 a\n",
        "x",
    ];
    let files: Vec<_> = (0..).zip(units).map(|(n, it)| (format!("{n}.txt"), it.repeat((1 << 20) / it.len()))).collect();
    let project = scratch(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str()))))?;
    let names = units.map(|it| format!("{it:?}"));
    let runner = |(name, (file, _))| Runner::new(name, project.path(), &[SEAMLINT, "gate", file]);
    let named = names.iter().map(String::as_str).zip(files.iter().map(|(file, text)| (file.as_str(), text)));
    race("gate", &named.map(runner).collect::<Vec<_>>())
}
