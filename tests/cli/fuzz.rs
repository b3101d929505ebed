//! Seeded mutation of what seamlint parses itself. `FUZZ_ROUNDS=500 cargo test fuzz` goes further.

use std::fs;

use fastrand::Rng;
use serde_json::json;

use crate::support::{BINARY, Project, REASON, REGISTER, Run, repository, writer};

const SPLINTERS: [&str; 44] = [
    "(", ")", "[", "]", "{", "}", "<", ">", "\"", "'", "`", "${", "\\", "\\u", "/", "/*", "//", "#", "|", "=>", ",",
    ";", ":", ".", "?", "!", "\n", "\r", "\n\n", " ", "é", "🙂", "\u{301}", "\u{200b}", "…", "f\"", "r#\"", "0x", "1e",
    "&#", "{{", "-", "@", "\u{0}",
];

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FUZZ_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap())
}

fn mutated(random: &mut Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.usize(1..6) {
        let start = text.floor_char_boundary(random.usize(..=text.len()));
        let end = text.ceil_char_boundary(text.len().min(start + random.usize(..3) * random.usize(..8)));
        text.replace_range(
            start..end,
            if random.u8(..4) == 0 { "" } else { SPLINTERS[random.usize(..SPLINTERS.len())] },
        );
    }
    text
}

/// The name and text of every case file.
fn cases() -> Vec<(String, String)> {
    let folders =
        fs::read_dir(repository().join("tests/cases")).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir());
    let mut files: Vec<_> =
        folders.flat_map(|folder| fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path()).collect();
    files.sort();
    files
        .iter()
        .map(|file| (file.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(file).unwrap()))
        .collect()
}

#[track_caller]
fn survives(run: Run, seed: u64) -> Run {
    assert!(
        (0..=2).contains(&run.code) && !run.err.contains("panicked"),
        "seed {seed}: exit {}\n{}",
        run.code,
        run.err
    );
    run
}

/// With at most a minute of processor time, and 8 GiB of address space.
fn capped(project: &Project, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let script = "ulimit -t 60; ulimit -v 8388608 2>/dev/null; exec \"$@\"";
    Run::of(project.command("sh").args(["-c", script, "sh", BINARY]).args(arguments), input)
}

#[test]
fn any_stored_code_is_read() {
    for seed in seeds() {
        let (mut random, mut register) = (Rng::with_seed(seed), String::new());
        for (name, text) in cases() {
            for line in text.lines() {
                register += &format!("[[sanction]]\npath = '{name}'\ncode = {}\n", json!(mutated(&mut random, line)));
            }
        }
        survives(Project::with(&[("other.js", ""), (REGISTER, &register)]).lint(&[]), seed).exits(1);
    }
}

#[test]
fn whatever_is_found_in_mutated_files_can_be_shown_and_adopted() {
    let config = "[rules.persona-leak]\ninclude = ['*']\n[rules.silent-catch]\n[rules.wall-clock]\n[rules.pure-core]\ninclude = ['*']\n[rules.thrown-failure]\ninclude = ['*']";
    let prose = [
        (
            "md",
            "---\na: b\n---\n> - *My* sub-agent, `state/a/b.json` <b>in</b> Claude\n> Code. {{ a }} [a](b) www.a.com",
        ),
        ("html", "<p title='My subagent'>In Claude&nbsp;<b>Code</b><br><script>a</script>"),
        ("json", "{\"a\": [\"My \\u0073ubagent\\n\"]}"),
        ("yaml", "a: >\n  Claude\n  Code\nb: ['subagent', \"\\tsubagent\"]"),
        ("toml", "a = \"\"\"\nClaude\\\n Code\"\"\""),
        ("txt", "> As an AI, I can't.\n- Ask a@b.c, or my subagent."),
        ("vue", "<template>subagent</template><script a='>'>try { a() } catch {}</script>"),
    ];
    for seed in seeds() {
        let (mut random, project) = (Rng::with_seed(seed), Project::with(&[("seamlint.toml", config)]));
        let prose = prose
            .iter()
            .cycle()
            .take(20 * prose.len())
            .map(|(extension, text)| (format!("a.{extension}"), (*text).to_owned()));
        for (index, (name, text)) in cases().into_iter().chain(prose).enumerate() {
            project.write(&format!("{index}{name}"), mutated(&mut random, &text));
        }
        survives(project.run(&[]), seed);
        survives(project.run(&["init", "--adopt", "--reason", REASON]), seed);
        let findings = survives(project.lint(&[]), seed).findings();
        let unsettled: Vec<_> =
            findings.iter().filter(|it| it["status"] != "sanctioned" && it["status"] != "unjudged").collect();
        assert!(
            unsettled.is_empty() && findings.iter().any(|it| it["status"] == "sanctioned"),
            "seed {seed}: {unsettled:?}"
        );
    }
}

#[test]
fn any_region_of_a_report_is_mapped_or_refused() {
    for seed in seeds() {
        let (mut random, project) = (Rng::with_seed(seed), Project::with(&[]));
        let mut results = Vec::new();
        for (index, (name, text)) in cases().iter().cycle().take(150).enumerate() {
            let path = format!("{index}{name}");
            project.write(&path, mutated(&mut random, &text[..text.floor_char_boundary(300)]));
            let keys = [
                "startLine",
                "startColumn",
                "endLine",
                "endColumn",
                "charOffset",
                "charLength",
                "byteOffset",
                "byteLength",
            ];
            let chosen: Vec<_> = keys.into_iter().filter(|_| random.bool()).collect();
            let region: serde_json::Map<_, _> =
                chosen.into_iter().map(|key| (key.to_owned(), json!(random.usize(..12)))).collect();
            let place = json!({ "physicalLocation": { "artifactLocation": { "uri": path }, "region": region } });
            results.push(json!({ "ruleId": mutated(&mut random, "a/b.c"), "locations": [place] }));
        }
        let report = json!({ "runs": [{ "tool": { "driver": { "name": "t" } }, "results": results }] }).to_string();
        survives(project.pipe(&["--import", "-"], &report), seed).says("older than the source");
        survives(project.pipe(&["--import", "-"], mutated(&mut random, &report)), seed);
    }
}

/// A file with an entry is parsed whatever words it holds, so one entry a file turns the prefilter off.
#[test]
fn the_prefilter_never_changes_a_verdict() {
    let rules = ["durable-write", "silent-catch", "wall-clock", "pure-core", "thrown-failure", "persona-leak"];
    for seed in seeds() {
        let (mut random, project) = (Rng::with_seed(seed), Project::with(&[]));
        let mut register = String::new();
        // Dropping whole lines takes away triggers and often leaves valid code.
        for (index, (name, text)) in cases().iter().cycle().take(160).enumerate() {
            let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).collect();
            let dropped: Vec<_> = (0..6).filter_map(|_| random.choice(&words)).collect();
            let is_kept =
                |line: &&str| line.ends_with([':', '{', '(', '}']) || !dropped.iter().any(|word| line.contains(**word));
            project.write(&format!("{index}{name}"), text.lines().filter(is_kept).collect::<Vec<_>>().join("\n"));
            register += &format!("[[sanction]]\npath = '{index}{name}'\nin = 'nowhere'\ncode = 'nothing'\n");
        }
        let arguments: Vec<_> = rules.iter().flat_map(|rule| ["--rule", rule]).chain(["."]).collect();
        let sites =
            || project.lint(&arguments).findings().into_iter().filter(|it| it["status"] == "new").collect::<Vec<_>>();
        let filtered = sites();
        rules.iter().for_each(|rule| project.write(&format!("registers/{rule}.toml"), &register));
        assert!(filtered.len() > 100 && filtered == sites(), "seed {seed}");
    }
}

#[test]
fn any_manifest_is_read_or_refused() {
    let manifests = [
        ("package.json", r##"{ "workspaces": ["{ui,db}", "!x/**"], "imports": { "#db/*": "./db/*.js" } }"##),
        ("db/package.json", r#"{ "name": "db", "exports": { "./*": { "import": "./*.js" } } }"#),
        ("rush.json", "/* a */ { \"projects\": [{ \"projectFolder\": \"db\" }] } // b\n"),
        ("pnpm-workspace.yaml", "packages:\n  - 'db'\n  - ui/**\n"),
        ("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@/*": ["./db/*"] } } }"#),
        ("pyproject.toml", "[tool.setuptools.packages.find]\nwhere = ['db']\n"),
        ("setup.cfg", "[options]\npackage_dir =\n    =db\n"),
        ("go.mod", "module a.example/m\n\nreplace (\n\tb.example/n => ./db // so\n)\n"),
        ("Cargo.toml", "[package]\nname = 'a'\n[lib]\npath = 'ui/a.rs'\n[dependencies]\nb = { path = 'db' }\n"),
    ];
    let rule = "kind = 'import'\nmessage = 'm'\nfrom = ['ui/']\ndeny = ['db/', 'pkg:pg']\nexamples.flagged = [{ 'ui/a.js' = 'import \"pg\"' }]";
    let project = Project::with(&[
        ("rules/wall.toml", rule),
        ("ui/a.js", "import '@/b'; import '#db/b'; import 'db/b'; import 'pg';"),
        ("ui/a.py", "import b"),
        ("ui/a.go", "package a\nimport \"a.example/m/db\""),
        ("ui/a.rs", "use b::c;"),
        ("db/b.js", ""),
        ("db/b.py", ""),
        ("db/b.go", "package b"),
    ]);
    for seed in crate::fixtures::seeds(24) {
        let mut random = Rng::with_seed(seed);
        manifests.iter().for_each(|(path, text)| project.write(path, text));
        let (path, text) = manifests[seed as usize % manifests.len()];
        project.write(path, mutated(&mut random, text));
        assert_ne!(survives(capped(&project, &[], ""), seed).code, 0, "seed {seed}: the import of pg has passed");
    }
}

#[test]
fn a_damaged_conflict_loses_no_reason() {
    let project = Project::sanctioned(&[("a.js", &writer("save"))]);
    let entry =
        |name: &str| format!("[[sanction]]\npath = '{name}.js'\ncode = 'f()'\nreason = 'It is right, says {name}.'");
    let whole =
        format!("version = 1\n<<<<<<< ours\n{}\n||||||| base\n=======\n{}\n>>>>>>> theirs\n", entry("b"), entry("c"));
    for seed in crate::fixtures::seeds(30) {
        let (mut random, mut lines) = (Rng::with_seed(seed), Vec::from_iter(whole.lines()));
        let (from, to) = (random.usize(..lines.len()), random.usize(..lines.len()));
        match seed % 3 {
            0 => lines.swap(from, to),
            1 => lines.insert(to, lines[from]),
            _ => _ = lines.remove(from),
        }
        let damaged = lines.join("\n") + "\n";
        project.write(REGISTER, &damaged);
        let run = survives(capped(&project, &["resolve"], ""), seed);
        // What only the base has, both sides have deleted.
        let sides =
            damaged.split_once("|||||||").and_then(|(ours, rest)| Some([ours, rest.split_once("=======")?.1].concat()));
        let (left, damaged) = (project.read(REGISTER) + &run.out, sides.unwrap_or(damaged));
        assert!(
            ["says b.", "says c."].iter().all(|it| left.contains(it) || !damaged.contains(it)),
            "seed {seed}:\n{damaged}\n{left}"
        );
    }
}

#[test]
fn the_server_answers_after_any_message() {
    let project = Project::with(&[("a.js", &writer("save"))]);
    let (root, place) = (format!("file://{}", project.path("").display()), json!({ "line": 0, "character": 40 }));
    let (file, range) =
        (json!({ "uri": format!("{root}/a.js"), "version": 2 }), json!({ "start": place, "end": place }));
    let usual = [
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": { "uri": file["uri"], "text": writer("é") } } }),
        json!({ "method": "textDocument/didChange", "params": { "textDocument": file, "contentChanges": [{ "range": range, "text": "🙂" }] } }),
        json!({ "id": 1, "method": "textDocument/hover", "params": { "textDocument": file, "position": place } }),
        json!({ "id": 2, "method": "textDocument/codeAction", "params": { "textDocument": file, "range": range } }),
    ];
    let first = json!({ "id": 0, "method": "initialize", "params": { "rootUri": root, "capabilities": {} } });
    for seed in seeds() {
        let mut random = Rng::with_seed(seed);
        let mut bodies = vec![first.to_string(), json!({ "method": "initialized" }).to_string()];
        for message in usual.iter().cycle().take(200).map(ToString::to_string) {
            bodies.push(if random.u8(..4) == 0 { message } else { mutated(&mut random, &message) });
        }
        bodies.extend(
            [json!({ "id": "last", "method": "shutdown" }), json!({ "method": "exit" })].map(|it| it.to_string()),
        );
        let framed: String = bodies.iter().map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.len())).collect();
        survives(capped(&project, &["server"], framed), seed).exits(0).says("\"last\"");
    }
}
