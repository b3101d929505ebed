//! What the rules find. In `tests/cases/<rule>/`, a line marked `SITE` begins a site and every other is silent.
//! So it is in each project in `tests/projects/`.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Project, repository, writer};

#[test]
fn every_case_gives_exactly_its_marked_lines() {
    for folder in
        fs::read_dir(repository().join("tests/cases")).unwrap().map(Result::unwrap).filter(|it| it.path().is_dir())
    {
        let rule = folder.file_name().into_string().unwrap();
        let project = Project::copy_of(&format!("tests/cases/{rule}"));
        let mut marked = BTreeSet::new();
        for file in fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()) {
            let text = project.read(&file);
            marked.extend(
                text.lines()
                    .zip(1..)
                    .filter(|(line, _)| line.contains("SITE"))
                    .map(|(_, line)| format!("{file}:{line}")),
            );
        }
        let findings = project.lint(&["--rule", &rule, "."]).exits(1).findings();
        let found: BTreeSet<_> =
            findings.iter().map(|it| format!("{}:{}", it["path"].as_str().unwrap(), it["line"])).collect();
        let (missed, noisy): (Vec<_>, Vec<_>) =
            (marked.difference(&found).collect(), found.difference(&marked).collect());
        assert!(missed.is_empty() && noisy.is_empty(), "{rule} missed {missed:?} and was noisy at {noisy:?}");
    }
}

#[test]
fn every_built_in_rule_agrees_with_its_examples() {
    Project::bare().run(&["test"]).exits(0).says("ok durable-write");
}

#[test]
fn tests_are_silent_unless_asked_for() {
    let site = writer("save");
    let project = Project::with(&[
        ("a.js", ""),
        ("a.test.js", &site),
        ("b.spec.ts", &site),
        ("test/c.js", &site),
        ("x/__tests__/d.js", &site),
    ]);
    project.lint(&[]).exits(0);
    project.write("seamlint.toml", "[rules.durable-write]\nskip-tests = false\n");
    assert_eq!(project.lint(&[]).exits(1).findings().len(), 4);
}

fn lines_found(options: &str, path: &str, code: &str) -> Vec<u64> {
    let project = Project::with(&[("seamlint.toml", &format!("[rules.durable-write]\n{options}")), (path, code)]);
    project.lint(&[]).findings().iter().map(|finding| finding["line"].as_u64().unwrap()).collect()
}

#[test]
fn formats_widen_or_narrow_the_rule() {
    let code = "json.dump(a, open(p, 'w'))\nyaml.safe_dump(a, open(p, 'w'))\npickle.dump(a, open(p, 'wb'))\nopen('a.toml', 'w').write(a)\n";
    assert_eq!(lines_found("", "a.py", code), [1]);
    assert_eq!(lines_found("formats = ['json', 'toml', 'yaml', 'pickle']", "a.py", code), [1, 2, 3, 4]);
    assert_eq!(lines_found("formats = ['yaml']", "a.py", code), [2]);
}

#[test]
fn a_project_names_its_own_writers_serializers_and_atomic_helpers() {
    let code = "import { put as store, saveJson, encode, swap } from '../io.js';\n\
                store(file, JSON.stringify(a));\n\
                saveJson(file, a);\n\
                fs.writeFileSync(file, encode(a));\n\
                store(file, 'plain');\n\
                fs.writeFileSync(draft, JSON.stringify(a)); swap(draft, file);\n\
                export function trusted(file, a) { fs.writeFileSync(file, JSON.stringify(a)); }\n";
    assert_eq!(lines_found("", "a.js", code), [6, 7]);
    let options = "writers = ['put', 'saveJson']\nserializers = ['encode']\natomic = ['swap', 'trusted']";
    assert_eq!(lines_found(options, "a.js", code), [2, 3, 4]);
    let code = "use crate::util::paths;\nfn a() {\n paths::put(serde_json::to_vec(&1)?, p);\n}\n";
    assert_eq!(lines_found("writers = [{ calls = ['paths::put'], path = 1, data = 0 }]", "a.rs", code), [3]);
}

#[test]
fn the_advice_names_the_cure_of_the_language_or_of_the_project() {
    let project = Project::copy_of("tests/cases/durable-write");
    project.write("seamlint.toml", "reach = 'file'");
    for (file, cure) in
        [("store.ts", "fs.rename"), ("store.py", "os.replace"), ("store.rs", "persist"), ("store.go", "os.Rename")]
    {
        project.run(&[file]).exits(1).says(cure);
    }
    project.write("seamlint.toml", "[rules.durable-write]\nuse = 'save_atomic() from io.py'");
    project.run(&["store.mjs"]).says("use save_atomic() from io.py").says("This is an exclusive create");
}

#[test]
fn every_project_gives_exactly_its_marked_lines() {
    for folder in fs::read_dir(repository().join("tests/projects")).unwrap().map(|it| it.unwrap().file_name()) {
        let project = Project::copy_of(&format!("tests/projects/{}", folder.to_str().unwrap()));
        let (mut marked, mut paths) = (BTreeSet::new(), BTreeSet::new());
        for file in walkdir::WalkDir::new(project.path(""))
            .into_iter()
            .map(Result::unwrap)
            .filter(|it| it.file_type().is_file())
        {
            let (path, text) =
                (file.path().strip_prefix(project.path("")).unwrap(), fs::read_to_string(file.path()).unwrap());
            marked.extend(
                text.lines()
                    .zip(1..)
                    .filter(|(line, _)| line.contains("SITE"))
                    .map(|(_, line)| format!("new {}:{line}", path.display())),
            );
            paths.extend(text.contains("SITE").then(|| path.to_str().unwrap().to_owned()));
        }
        let short = |it: &serde_json::Value| {
            format!("{} {}:{}", it["status"].as_str().unwrap(), it["path"].as_str().unwrap(), it["line"])
        };
        let run = project.lint(&[]).exits(i32::from(!marked.is_empty()));
        let found: BTreeSet<_> = run.findings().iter().map(short).collect();
        assert!(marked == found, "{folder:?} differs at {:?}", Vec::from_iter(marked.symmetric_difference(&found)));
        // A call rule searches a whole tree by words, and follows every name of a few files.
        if folder.to_str().unwrap().contains("call") && !paths.is_empty() {
            let named = project.lint(&Vec::from_iter(paths.iter().map(String::as_str)));
            assert_eq!(BTreeSet::from_iter(named.findings().iter().map(short)), marked, "{folder:?}, file by file");
        }
    }
}

#[test]
fn a_file_too_large_to_run_call_by_call_loses_no_site() {
    let busy = "function spin(x) { for (const a of x) for (const b of a) turn(b, x); return JSON.stringify(x); }\n"
        .to_owned()
        + &"spin(rows);".repeat(600);
    let writes = [
        "function put(o) { fs.writeFileSync(p, o.body); } put({ body: JSON.stringify(a) });",
        "function make(x) { return { body: JSON.stringify(x) }; } make(a); fs.writeFileSync(p, make(b).body);",
        "function run(action) { return action(); } fs.writeFileSync(p, run(() => JSON.stringify(a)));",
        "function text(x, isJson) { return isJson ? JSON.stringify(x) : ''; } text(a, false); fs.writeFileSync(p, text(a, true));",
    ];
    Project::with(&[("a.js", &format!("{busy}\n{}", writes.join("\n")))]).lint(&[]).finds(&["new a.js"; 4]);
}

/// Only a slice of a file is run with what other files say, and the slice must hold all that a site needs.
#[test]
fn a_serializer_in_another_file_finds_what_the_plain_one_does() {
    let project = Project::copy_of("tests/cases/durable-write");
    let lines = || {
        let findings = project.lint(&[]).findings();
        BTreeSet::from_iter(findings.iter().map(|it| format!("{}:{}", it["path"].as_str().unwrap(), it["line"])))
    };
    let plain = lines();
    project.write("text.js", "exports.render = (value, ...rest) => JSON.stringify(value, ...rest);");
    project.write("text.py", "import json\ndef render(value, **options):\n    return json.dumps(value, **options)");
    for file in ["helpers.ts", "store.mjs", "store.ts", "values.jsx"] {
        project.write(
            file,
            project.read(file).replace("JSON.stringify(", "render(") + "const { render } = require('./text.js');",
        );
    }
    for file in ["shapes.py", "store.py"] {
        project.write(file, project.read(file).replace("(json.dumps(", "(render(") + "from text import render");
    }
    assert_eq!(lines(), plain);
}

/// `cargo install --git` searches the whole repository, and gives up if it finds a second package with a program.
#[test]
fn no_project_is_a_program_that_cargo_would_install() {
    let all = ["tests", "examples", "benches"].into_iter().flat_map(|it| walkdir::WalkDir::new(repository().join(it)));
    for manifest in all.map(Result::unwrap).filter(|it| it.file_name() == "Cargo.toml") {
        let has_program = ["src/main.rs", "src/bin"].iter().any(|it| manifest.path().with_file_name(it).exists());
        let text = fs::read_to_string(manifest.path()).unwrap();
        assert!(!has_program || text.contains("autobins = false"), "{:?} needs `autobins = false`", manifest.path());
    }
}
