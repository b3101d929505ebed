//! Rules shared through `extends`.

use crate::support::Project;

const NO_EVAL: &str = "kind = 'call'\nlanguages = ['javascript']\nmessage = 'eval'\ncalls = ['eval']\n\
    [examples]\nflagged = ['eval(x)']\n";
const EVAL: &str = "eval(x);\n";
const UP: &str = "extends = ['../..']\n";

fn scoped(keys: &str) -> String {
    format!("{keys}\n{NO_EVAL}")
}

#[test]
fn an_ancestors_paths_stay_relative_to_it() {
    let project = Project::with(&[
        ("seamlint.toml", "exclude = ['packages/*/gen/']\n[rules.no-eval]\nseam = ['packages/web/src/ok.js']\n"),
        ("rules/no-eval.toml", &scoped("include = ['packages/*/{src,gen}/**']")),
        ("packages/web/seamlint.toml", UP),
        ("packages/web/src/a.js", EVAL),
        ("packages/web/src/ok.js", EVAL),
        ("packages/web/gen/b.js", EVAL),
        ("packages/web/other/c.js", EVAL),
        ("packages/web/packages/x/src/d.js", EVAL),
    ]);
    project.lint(&[]).finds(&["new packages/web/src/a.js"]);
    project.run(&["lint"]).exits(1).never_says("matches no file");
    project.run_in("packages/web", &["lint"]).exits(1).says("src/a.js").never_says("c.js").says("1 new");
}

#[test]
fn a_policys_paths_start_at_the_project_that_extends_it() {
    let project = Project::with(&[
        ("seamlint.toml", "extends = ['policy']\n"),
        ("policy/seamlint.toml", ""),
        ("policy/rules/no-eval.toml", &scoped("include = ['/src/**', '/packages/web/lib/**']")),
        ("packages/web/seamlint.toml", UP),
        ("packages/web/lib/b.js", EVAL),
        ("packages/web/src/c.js", EVAL),
        ("src/a.js", EVAL),
    ]);
    project.lint(&[]).finds(&["new packages/web/lib/b.js", "new src/a.js"]);
    project.run(&["lint"]).exits(1).never_says("matches no file").never_says("drops the rules");
    project.run(&["rules"]).exits(0).says("policy/rules/no-eval.toml");
}

#[test]
fn settings_are_laid_over_each_other_key_by_key() {
    let project = Project::with(&[
        ("seamlint.toml", "extends = ['.a', '.b', '.c']\nexclude = ['.?']\n[rules.no-eval]\nuse = 'ours'\n"),
        (".a/seamlint.toml", "[rules.no-eval]\nseverity = 'error'\nexclude = ['b.js']\nuse = 'theirs'\n"),
        (".a/rules/no-eval.toml", NO_EVAL),
        (".b/seamlint.toml", "extends = ['../.a']\n[rules.no-eval]\nseverity = 'warn'\n"),
        (".c/seamlint.toml", "extends = ['../.a']\n"),
        ("a.js", EVAL),
        ("b.js", EVAL),
    ]);
    project.run(&["lint"]).exits(0).says("use ours").says("a.js").never_says("b.js");
}

#[test]
fn a_fault_is_shown_in_the_file_that_has_it() {
    let table = [
        ("\n\nextends = ['..']\n", "policy/seamlint.toml:3", "loop"),
        ("\nextends = ['.']\n", "policy/seamlint.toml:2", "loop"),
        ("\nextends = ['gone']\n", "policy/seamlint.toml:2", "no such folder"),
        ("\nextends = ['../src']\n", "policy/seamlint.toml:2", "has no seamlint.toml"),
        ("\nrules-dir = 'gone'\n", "policy/seamlint.toml:2", "no folder"),
        ("[rules.durable-write]\n\ninclde = []\n", "policy/seamlint.toml:3", "inclde"),
        ("[rules.durable-write]\n\nsanctionable = '('\n", "policy/seamlint.toml:3", "regular expression"),
    ];
    for (policy, place, cause) in table {
        let own = "extends = ['policy']\nexclude = ['/policy/']\n[rules.durable-write]\nuse = 'x'\n";
        let project = Project::with(&[("seamlint.toml", own), ("policy/seamlint.toml", policy), ("src/a.js", "")]);
        project.run(&["lint"]).exits(2).says(place).says(cause);
    }
}

#[test]
fn registers_are_not_inherited() {
    let project = Project::with(&[
        ("seamlint.toml", ""),
        ("rules/no-eval.toml", NO_EVAL),
        ("a.js", EVAL),
        ("packages/web/seamlint.toml", UP),
    ]);
    project.sanction_all();
    project.write("packages/web/a.js", EVAL);
    project.lint(&[]).finds(&["sanctioned a.js", "new packages/web/a.js"]);
}

#[test]
fn an_installed_policy_is_read_from_disk_for_what_is_staged() {
    let project = Project::with(&[
        (".gitignore", "node_modules\n"),
        ("seamlint.toml", "extends = ['node_modules/@acme/policy']\n"),
        ("node_modules/@acme/policy/seamlint.toml", "[rules.silent-catch]\n"),
        ("node_modules/@acme/policy/rules/no-eval.toml", NO_EVAL),
        ("a.js", EVAL),
        ("b.js", "try { f(); } catch {}\n"),
    ]);
    project.commit();
    project.lint(&["--staged"]).finds(&["new a.js", "new b.js"]);
    project.lint(&["--staged", "--since", "HEAD"]).finds(&["new a.js", "new b.js"]);
}

#[test]
fn a_change_to_what_is_inherited_reaches_since_and_diff() {
    let project = Project::with(&[
        ("seamlint.toml", "[rules.no-eval]\nexclude = ['a.js']\n"),
        ("rules/no-eval.toml", NO_EVAL),
        ("packages/web/seamlint.toml", UP),
        ("packages/web/a.js", EVAL),
    ]);
    project.commit();
    project.write("seamlint.toml", "");
    project.lint(&["--since", "HEAD"]).finds(&["new packages/web/a.js"]);
    project.run(&["diff", "--exit-code", "HEAD"]).exits(0);
    project.write("packages/web/seamlint.toml", "extends = []\n");
    project.run(&["diff", "--exit-code", "HEAD"]).exits(1).says("no longer runs");
}

#[test]
fn a_new_nested_config_that_extends_the_one_above_widens_nothing() {
    let project = Project::with(&[
        ("seamlint.toml", "exclude = ['/gen/']\n"),
        ("rules/no-eval.toml", &scoped("include = ['packages/**']")),
        ("packages/web/a.js", "f();\n"),
    ]);
    project.commit();
    project.write("packages/web/seamlint.toml", UP);
    project.run(&["diff", "--exit-code", "HEAD"]).exits(0);
}

#[test]
fn an_ancestors_rule_names_what_a_neighbour_defines() {
    let rule = "kind = 'call'\nlanguages = ['javascript']\nmessage = 'wipe'\ncalls = ['packages/db/pool.js#wipe']\n\
        [examples]\nflagged = [{ 'a.js' = 'import { wipe } from \"./packages/db/pool.js\"; wipe();', \
        'packages/db/pool.js' = 'export function wipe() {}' }]\n";
    let project = Project::with(&[
        ("seamlint.toml", ""),
        ("rules/no-wipe.toml", rule),
        ("packages/db/pool.js", "export function wipe() {}\n"),
        ("packages/db/index.js", "export * from './pool.js';\n"),
        ("packages/web/seamlint.toml", UP),
        ("packages/web/a.js", "import { wipe } from '../db/pool.js';\nwipe();\n"),
        ("packages/web/b.js", "import { wipe as reset } from '../db/index.js';\nreset();\n"),
    ]);
    project.lint(&[]).finds(&["new packages/web/a.js", "new packages/web/b.js"]);

    project.write("packages/db/seamlint.toml", "extends = []");
    project.write("packages/db/index.js", "export function wipe() {}\n");
    project.commit();
    project.write("packages/db/index.js", "export * from './pool.js';\n");
    project.lint(&["--since", "HEAD"]).finds(&["new packages/web/b.js"]);
}

#[test]
fn an_ancestors_settings_name_what_is_above_the_project() {
    let config = "[rules.wall-clock]\ncalls = ['lib.js#now']\n[rules.durable-write]\nwriters = ['lib.js#put']\n";
    let project = Project::with(&[
        ("seamlint.toml", config),
        ("lib.js", "export function now() {}\nexport function put() {}\n"),
        ("packages/web/seamlint.toml", UP),
        ("packages/web/a.js", "import { now } from '../../lib.js';\nexport function age() { return now(); }\n"),
        ("packages/web/b.js", "import { put } from '../../lib.js';\nput(file, JSON.stringify(state));\n"),
    ]);
    project.lint(&[]).finds(&["new packages/web/a.js", "new packages/web/b.js"]).never_says("names nothing");
    project.run_in("packages/web", &["lint"]).exits(1).says("2 new");
}

#[test]
fn an_ancestors_boundary_holds_inside_a_package() {
    let rule = "kind = 'import'\nlanguages = ['javascript']\nmessage = 'db'\nfrom = ['packages/web/**']\n\
        deny = ['packages/db/**']\n[examples]\n\
        flagged = [{ 'packages/web/a.js' = 'import \"../db/b.js\";', 'packages/db/b.js' = '' }]\n";
    let project = Project::with(&[
        ("seamlint.toml", ""),
        ("rules/no-db.toml", rule),
        ("packages/db/seamlint.toml", UP),
        ("packages/db/b.js", ""),
        ("packages/web/seamlint.toml", UP),
        ("packages/web/a.js", "import '../db/b.js';\n"),
    ]);
    project.commit();
    project.lint(&[]).finds(&["new packages/web/a.js"]);
    project.run(&["lint"]).exits(1).never_says("matches no");
}

#[test]
fn a_nested_config_that_drops_a_rule_draws_a_warning() {
    let table = [
        ("", "a.js", true),
        ("", "a.py", false),
        ("extends = []\n", "a.js", false),
        ("extends = ['../..']\n[rules.no-eval]\nenabled = false\n", "a.js", false),
    ];
    for (config, file, warns) in table {
        let project = Project::with(&[
            ("seamlint.toml", ""),
            ("rules/no-eval.toml", NO_EVAL),
            ("packages/web/seamlint.toml", config),
            (&format!("packages/web/{file}"), EVAL),
        ]);
        let run = project.run(&["lint"]);
        let advice = "extends = [\"../..\"]";
        if warns {
            run.exits(0).says("no-eval").says(advice);
        } else {
            run.exits(0).never_says(advice);
        }
    }
}
