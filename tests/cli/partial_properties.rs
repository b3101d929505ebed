//! In random projects whose files use each other, every way to run gives a file the verdict that a full run does.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::json;

use crate::fixtures::seeds;
use crate::support::{Project, Run};

const PLACES: [&str; 6] = ["ui/a", "ui/b", "kit/c", "kit/d", "kit/e", "db/f"];

const RULES: [(&str, &str); 3] = [
    (
        "wall",
        "kind = 'import'\nfrom = ['ui/']\ndeny = ['db/']\ntransitive = true\nexamples.flagged = [{ 'ui/a.js' = 'import \"../db/b.js\"', 'db/b.js' = '' }]",
    ),
    (
        "loops",
        "kind = 'import'\ncycles = true\nexamples.flagged = [{ 'a.js' = 'import \"./b.js\"', 'b.js' = 'import \"./a.js\"' }]",
    ),
    (
        "shell",
        "kind = 'call'\njavascript.calls = ['child_process.exec']\npython.calls = ['os.system']\nexamples.javascript.flagged = ['child_process.exec()']",
    ),
];

/// What a file may hold. `OWN` is its letter, and `IT` that of the file at `THERE`. Each exports `f` and its letter.
const JAVASCRIPT: [&str; 9] = [
    "export function fOWN(p, t) { return t; }",
    "export { exec as fOWN } from 'child_process';",
    "export { fIT as fOWN } from '../THERE.js';",
    "import { fIT } from '../THERE.js';\nexport function fOWN(p, t) { return fIT(p, t); }",
    "import * as all from '../THERE.js';\nexport function fOWN(p, t) { all.fIT(p, JSON.stringify(t)); }",
    "import { fIT as g } from '../THERE.js';\nexport function fOWN(p, t) { fs.writeFileSync(p, g(p, t)); }",
    "export function fOWN(p, t) { fs.writeFileSync(p, t); }",
    "export function fOWN(p, t) { return JSON.stringify(t); }",
    "import { fIT } from '../THERE.js';\nexport function fOWN(p, t) { fIT('a.json', t); }",
];
const PYTHON: [&str; 9] = [
    "def fOWN(p, t): return t",
    "from os import system as fOWN",
    "from THERE import fIT as fOWN",
    "from THERE import fIT\ndef fOWN(p, t): return fIT(p, t)",
    "import json, THERE\ndef fOWN(p, t): THERE.fIT(p, json.dumps(t))",
    "from THERE import fIT as g\ndef fOWN(p, t): open(p, 'w').write(g(p, t))",
    "def fOWN(p, t): open(p, 'w').write(t)",
    "import json\ndef fOWN(p, t): return json.dumps(t)",
    "from THERE import fIT\ndef fOWN(p, t): fIT('a.json', t)",
];

fn text(random: &mut Rng, path: &str) -> String {
    let (place, extension) = path.split_once('.').unwrap();
    let other = random.choice(PLACES.into_iter().filter(|it| *it != place).collect::<Vec<_>>()).unwrap();
    let (shapes, there) =
        if extension == "js" { (JAVASCRIPT, other.to_owned()) } else { (PYTHON, other.replace('/', ".")) };
    let letter = |place: &str| place[place.len() - 1..].to_owned();
    random.choice(shapes).unwrap().replace("THERE", &there).replace("OWN", &letter(place)).replace("IT", &letter(other))
        + "\n"
}

fn failing(run: &Run) -> BTreeSet<String> {
    let short =
        |it: &serde_json::Value| ["path", "status", "rule", "code"].map(|key| it[key].as_str().unwrap()).join(" ");
    run.findings().iter().filter(|it| it["status"] != "sanctioned").map(short).collect()
}

#[test]
fn a_partial_run_agrees_with_a_full_one() {
    let (mut rules, mut ripples) = (BTreeSet::new(), 0);
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let project = Project::with(&[("seamlint.toml", "[rules.pure-core]\ninclude = ['ui/']\ntransitive = true\n")]);
        RULES
            .iter()
            .for_each(|(id, rule)| project.write(&format!("rules/{id}.toml"), format!("message = 'no'\n{rule}")));
        let paths = PLACES.map(|it| format!("{it}.{}", ["js", "py"][seed as usize % 2]));
        paths.iter().for_each(|path| project.write(path, text(&mut random, path)));
        let full = failing(&project.lint(&[]));
        rules.extend(full.iter().map(|it| it.split(' ').nth(2).unwrap().to_owned()));
        assert_eq!(failing(&project.lint(&["--threads", "1"])), full, "seed {seed}");
        for path in &paths {
            let (own, saved) = (full.iter().filter(|it| it.starts_with(path)).cloned().collect(), project.read(path));
            assert_eq!(failing(&project.lint(&[path])), own, "seed {seed}: {path}");
            project.write(path, "");
            let piped = project.pipe(&["lint", "--format", "json", "--stdin-filename", path], &saved);
            assert_eq!(failing(&piped), own, "seed {seed}: {path} from stdin");
            project.write(path, saved);
        }
        project.adopt();
        project.commit();
        for _ in 0..4 {
            let path = random.choice(&paths).unwrap();
            let (old, new) = (project.read(path), text(&mut random, path));
            let write = json!({ "event": "pre_tool_use", "tool_name": "Write", "tool_input": { "file_path": path, "content": new } });
            let decision =
                project.pipe(&["hook", "--platform", "generic"], write.to_string()).json()["decision"].clone();
            project.write(path, &new);
            let (full, story) = (failing(&project.lint(&[])), format!("seed {seed}: {path} becomes {new}"));
            ripples += usize::from(full.iter().any(|it| !it.starts_with(path)));
            assert_eq!(failing(&project.lint(&["--since", "HEAD"])), full, "{story}");
            let is_blocked = full.iter().any(|it| it.contains(" new ") || it.contains(" changed "));
            assert_eq!(decision, if is_blocked { "block" } else { "allow" }, "{story}{full:?}");
            project.git(&["add", path]);
            project.write(path, old);
            assert_eq!(failing(&project.lint(&["--staged", "--since", "HEAD"])), full, "{story}");
            project.git(&["add", path]);
        }
    }
    assert_eq!(Vec::from_iter(rules), ["durable-write", "loops", "pure-core", "shell", "wall"]);
    assert!(ripples >= 10, "only {ripples} edits changed another file's verdict");
}
