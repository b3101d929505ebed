//! How time and memory grow with the input.

use std::path::Path;

use serde_json::json;

use crate::race::{Runner, race};
use crate::{Result, SEAMLINT, scratch};

const LINT: [&str; 3] = [SEAMLINT, "--format", "concise"];
const ADOPT: [&str; 5] = [SEAMLINT, "init", "--adopt", "--reason", "Taken in for the benchmark."];

fn run(folder: &Path, words: &[&str]) -> Result<()> {
    Runner::new("", folder, words).seconds().map(drop)
}

/// Times `words` in a small and a large folder, and measures memory in both.
fn compare(title: &str, folders: [(&str, &Path); 2], words: &[&str]) -> Result<()> {
    let runners = folders.map(|(name, folder)| Runner::new(name, folder, words));
    race(title, &runners)?;
    runners.iter().try_for_each(Runner::print_memory)
}

pub fn staged(_: &Path) -> Result<()> {
    let paths: Vec<_> = (0..100_000).map(|n| format!("p{}/m{}/f{n}.js", n / 1_000, n / 50)).collect();
    let repository = scratch(&paths.iter().map(|path| (path.as_str(), "export const a = 1;\n")).collect::<Vec<_>>())?;
    let folder = repository.path();
    run(folder, &["git", "init", "-q"])?;
    run(folder, &["git", "add", "-A"])?;
    run(
        folder,
        &[
            "git",
            "-c",
            "user.name=bench",
            "-c",
            "user.email=bench@example.com",
            "-c",
            "gc.auto=0",
            "commit",
            "-qm",
            "all",
        ],
    )?;
    paths
        .iter()
        .step_by(10_000)
        .try_for_each(|path| std::fs::write(folder.join(path), "fs.writeFileSync(p, JSON.stringify(a));\n"))?;
    run(folder, &["git", "add", "-u"])?;
    let staged = Runner::new("--staged --since HEAD", folder, &[SEAMLINT, "--staged", "--since", "HEAD"]);
    race("100,000 files, ten staged", &[Runner::new("git status", folder, &["git", "status"]), staged])
}

pub fn tree(corpus: &Path) -> Result<()> {
    // Hard links make ten corpora at no cost in space, so they must be on its file system.
    let tenfold = tempfile::tempdir_in(corpus.parent().ok_or("the corpus has no parent folder")?)?;
    (0..10).try_for_each(|copy| run(tenfold.path(), &["cp", "-rl", &corpus.to_string_lossy(), &copy.to_string()]))?;
    compare("the whole corpus", [("once", corpus), ("ten times", tenfold.path())], &[&LINT[..], &["."]].concat())?;
    let with = |name, threads| Runner::new(name, corpus, &[&LINT[..], &["--threads", threads, "."]].concat());
    race("threads", &[with("two", "2"), with("one", "1")])
}

pub fn sites(_: &Path) -> Result<()> {
    let source = |sites: usize| {
        (0..sites)
            .map(|n| format!("function f{n}(a) {{ fs.writeFileSync(p, JSON.stringify(a)); }}\n"))
            .collect::<String>()
    };
    let (few, many) = (scratch(&[("a.js", &source(2_000))])?, scratch(&[("a.js", &source(20_000))])?);
    compare("new sites in one file", [("2,000", few.path()), ("20,000", many.path())], &LINT)?;

    let adopted = |files: usize| -> Result<_> {
        let (names, text): (Vec<_>, _) = ((0..files).map(|n| format!("f{n}.js")).collect(), source(50));
        let project = scratch(&names.iter().map(|name| (name.as_str(), text.as_str())).collect::<Vec<_>>())?;
        run(project.path(), &ADOPT).map(|()| project)
    };
    let (few, many) = (adopted(100)?, adopted(1_000)?);
    compare("entries in one register", [("5,000", few.path()), ("50,000", many.path())], &LINT)
}

pub fn import(_: &Path) -> Result<()> {
    let reported = |results: usize| {
        let result = |n: usize| {
            let place = json!({ "artifactLocation": { "uri": format!("f{}.js", n / 100) }, "region": { "startLine": n % 100 + 1, "startColumn": 1, "endColumn": 12 } });
            json!({ "ruleId": format!("rule-{}", n % 40), "message": { "text": "Unexpected console statement." }, "locations": [{ "physicalLocation": place }] })
        };
        let report = json!({ "runs": [{ "tool": { "driver": { "name": "tool" } }, "results": (0..results).map(result).collect::<Vec<_>>() }] }).to_string();
        let (names, source): (Vec<_>, String) = (
            (0..results / 100).map(|n| format!("f{n}.js")).collect(),
            (0..100).map(|n| format!("console.log({n});\n")).collect(),
        );
        scratch(
            &names
                .iter()
                .map(|name| (name.as_str(), source.as_str()))
                .chain([("report.sarif", report.as_str())])
                .collect::<Vec<_>>(),
        )
    };
    let (few, many) = (reported(10_000)?, reported(100_000)?);
    compare(
        "imported results",
        [("10,000", few.path()), ("100,000", many.path())],
        &[&LINT[..], &["--import", "report.sarif"]].concat(),
    )
}
