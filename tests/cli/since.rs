//! `--since` is red when a change that has no site itself makes one elsewhere.

use crate::support::Project;

const WALL: (&str, &str) = (
    "rules/wall.toml",
    "kind = 'import'\nmessage = 'm'\nfrom = ['ui/']\ndeny = ['db/']\n\
     examples.flagged = [{ 'ui/a.js' = 'import \"../db/b.js\"', 'db/b.js' = '' }]",
);

#[track_caller]
fn shows(project: &Project, change: impl FnOnce()) {
    project.run(&["lint"]).exits(0);
    change();
    project.run(&["--since", "HEAD"]).exits(1);
}

fn walled(files: &[(&str, &str)]) -> Project {
    Project::with(&[&[("seamlint.toml", ""), WALL, ("db/b.ts", ""), ("ok/b.ts", "")], files].concat())
}

#[test]
fn a_submodule_moves_on() {
    let project = Project::with(&[
        ("lib/put.js", "export function put(file, text) {}\n"),
        ("a.js", "import { put } from './lib/put.js';\nput('s.json', text);\n"),
    ]);
    project.commit_with_submodule("lib");
    shows(&project, || {
        project.write("lib/put.js", "import fs from 'fs';\nexport const put = (f, t) => fs.writeFileSync(f, t);\n");
        project.commit_in("lib");
    });
}

#[cfg(unix)]
#[test]
fn a_link_leads_elsewhere() {
    let project = walled(&[("ui/a.js", "import '../now/b.js';\n")]);
    project.link("now", "ok");
    project.commit();
    shows(&project, || {
        project.clear("now");
        project.link("now", "db");
    });
}

#[test]
fn a_tsconfig_s_base_extends_another() {
    let paths = |folder| format!(r#"{{ "compilerOptions": {{ "paths": {{ "@/*": ["./{folder}/*"] }} }} }}"#);
    let project = walled(&[
        ("ok.json", &paths("ok")),
        ("db.json", &paths("db")),
        ("base.json", r#"{ "extends": "./ok.json" }"#),
        ("tsconfig.json", r#"{ "extends": "./base.json" }"#),
        ("ui/a.ts", "import '@/b';\n"),
    ]);
    project.commit();
    shows(&project, || project.replace("base.json", "ok", "db"));
}

#[test]
fn a_constant_is_passed_on_from_another_file() {
    let rule = "kind = 'call'\nmessage = 'm'\njavascript.calls = [{ calls = ['run'], where = { 0 = '^rm' } }]\n\
                examples.javascript.flagged = ['run(\"rm\")']";
    let project = Project::with(&[
        ("seamlint.toml", ""),
        ("rules/r.toml", rule),
        ("safe.js", "export const COMMAND = 'ls';\n"),
        ("wild.js", "export const COMMAND = 'rm';\n"),
        ("index.js", "export { COMMAND } from './safe.js';\n"),
        ("a.js", "import { COMMAND } from './index.js';\nrun(COMMAND);\n"),
    ]);
    project.commit();
    shows(&project, || project.replace("index.js", "safe", "wild"));
}
