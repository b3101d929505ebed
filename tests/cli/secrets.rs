//! What a secret rule finds shows in no other rule's output or register.

use crate::fixtures::NO_FETCH;
use crate::support::{Project, REASON};

const KEY: &str = "KEY1234567890";

fn project(files: &[(&str, &str)]) -> Project {
    let text = |keys: &str| format!("kind = 'text'\nmessage = 'm'\ninclude = ['*.js']\n{keys}\n");
    let project = Project::with(&[
        ("seamlint.toml", ""),
        NO_FETCH,
        ("rules/key.toml", &text("secret = true\nregex = 'KEY[0-9]+'\nexamples.flagged = ['KEY0']")),
        ("rules/todo.toml", &text("regex = 'TODO'\nexamples.flagged = ['TODO']")),
    ]);
    files.iter().for_each(|(path, code)| project.write(path, code.replace("KEY", KEY)));
    project
}

#[test]
fn not_where_only_another_rule_is_chosen() {
    let project = project(&[("a.js", "fetch('/?k=KEY');\n")]);
    project.run(&["--rule", "ban"]).exits(1).never_says(KEY);
    project.run(&["sanction", "a.js:1", "--rule", "ban", "--reason", REASON]).exits(0).never_says(KEY);
    assert!(!project.read("registers/ban.toml").contains(KEY));
}

#[test]
fn nor_beside_a_site_on_its_way_or_at_a_syntax_error() {
    let project = project(&[
        ("line.js", "const k = 'KEY'; // TODO\n"),
        ("via.js", "import fs from 'fs';\nconst h = fs.openSync('/KEY/s.json', 'w');\nfs.writeSync(h, text);\n"),
        ("put.js", "import fs from 'fs';\nconst k = 'KEY';\nexport const put = (p, t) => fs.writeFileSync(p, t);\n"),
        ("way.js", "import { put } from './put.js';\nput('s.json', text);\n"),
    ]);
    project.run(&["lint"]).exits(1).says("[put.js:").never_says(KEY);
    project.lint(&[]).exits(1).never_says(KEY);
    project.adopt();
    for rule in ["todo", "durable-write"] {
        assert!(!project.read(&format!("registers/{rule}.toml")).contains(KEY), "{rule}");
    }
    project.write("broken.js", format!("const k = '{KEY}';\nfetch(k;\n"));
    project.run(&["lint"]).exits(2).never_says(KEY);
}
