//! Seeded mutation of what seamlint parses itself. `FUZZ_ROUNDS=500 cargo test fuzz` goes further.

use std::fs;

use fastrand::Rng;
use serde_json::json;

use crate::support::{Project, REASON, REGISTER, Run, repository};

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
