//! What a call rule can ask besides a name: arguments, types and members. `SITE` marks each line that is one.

use crate::support::Project;

/// Lints one file under a rule with these keys, beside `others`.
#[track_caller]
fn marks(keys: &str, (path, code): (&str, &str), others: &[(&str, &str)]) {
    let language = match path.rsplit('.').next().unwrap() {
        "py" => "python",
        "rs" => "rust",
        "go" => "go",
        _ => "typescript",
    };
    let files: Vec<_> = others.iter().copied().chain([(path, code)]).collect();
    let example: Vec<_> = files.iter().map(|(path, code)| format!("{path:?} = {code:?}")).collect();
    let rule = format!(
        "message = 'm'\nlanguages = ['{language}']\n{keys}\n[examples]\nflagged = [{{ {} }}]\n",
        example.join(", ")
    );
    let project = Project::with(&[&files[..], &[("seamlint.toml", ""), ("rules/r.toml", &rule)]].concat());
    let run = project.lint(&["--rule", "r"]).exits(1);
    let line = |number: u64| code.lines().nth(number as usize - 1).unwrap().trim();
    let found: Vec<_> = run.findings().iter().map(|it| line(it["line"].as_u64().unwrap())).collect();
    assert_eq!(found, code.lines().map(str::trim).filter(|it| it.contains("SITE")).collect::<Vec<_>>());
}

#[test]
fn a_missing_keyword_counts_only_if_it_is_known_to_be_missing() {
    let code = "from subprocess import run
LIMITS = {'timeout': 5}
QUIET = {'stdout': None}
def work(extra, rest, command, key):
    run(['make'])  # SITE
    run(command, check=True)  # SITE
    run(['make'], timeout=5)
    run(['make'], **LIMITS)
    run(['make'], **QUIET)  # SITE
    run(['make'], **{**QUIET, 'a': 1})  # SITE
    run(['make'], **{**LIMITS, 'a': 1})
    run(['make'], **extra)
    run(*rest)
    later = {}
    later['timeout'] = 1
    run(['make'], **later)
    merged = {}
    merged.update(extra)
    run(['make'], **merged)
    keyed = {}
    keyed[key] = 1
    run(['make'], **keyed)
    return run
";
    marks("kind = 'call'\ncalls = [{ calls = ['subprocess.run'], without = ['timeout'] }]", ("a.py", code), &[]);
}

#[test]
fn a_key_is_looked_for_in_options_objects() {
    let code = "const base = { signal };
const plain = { method: 'GET' } as const;
export function work(url, options, key, request) {
  fetch(url); // SITE
  fetch(`${url}/a`, { method: 'POST' }); // SITE
  fetch(url, plain); // SITE
  fetch(url, { ...plain }); // SITE
  fetch(url, undefined); // SITE
  fetch(url, { signal });
  fetch(url, { 'signal': s });
  fetch(url, { ...base, a: 1 });
  fetch(url, options);
  fetch(url, { ...options });
  fetch(url, { [key]: 1 });
  fetch(request);
  fetch(new Request(url, base));
  fetch(...options);
  const filled = {};
  Object.assign(filled, options);
  fetch(url, filled);
  const later = {};
  if (key) later.signal = key;
  fetch(url, later);
}
";
    marks("kind = 'call'\ncalls = [{ calls = ['fetch'], without = ['signal'] }]", ("a.ts", code), &[]);
}

#[test]
fn values_are_followed_through_constants_lists_and_files() {
    let code = "import subprocess
from tools import VCS, OTHER
GIT = 'git'
BASE = [GIT, '-C', '.']
def work(name, flag):
    subprocess.run('git', shell=True)  # SITE
    subprocess.run([GIT, 'push'], shell=True)  # SITE
    subprocess.run([*BASE, name], **{'shell': True})  # SITE
    subprocess.run(f'git {name}', shell=True)  # SITE
    subprocess.run('git' if flag else 'hg', shell=True)  # SITE
    subprocess.run(VCS, shell=True)  # SITE
    subprocess.run([GIT] + name, shell=True, **flag)  # SITE
    subprocess.run(OTHER, shell=True)
    subprocess.run('git' + name, shell=True)
    subprocess.run(name, shell=True)
    subprocess.run('git', shell=flag)
    subprocess.run('git', shell=False)
    subprocess.run('git')
";
    let rule = "kind = 'call'\ncalls = [{ calls = ['subprocess.run'], where = { 0 = '^git( |$)', shell = '^True$' } }]";
    marks(rule, ("a.py", code), &[("tools.py", "VCS = 'git'\nOTHER = 'hg'\n")]);
}

#[test]
fn conditions_work_in_go_and_rust() {
    let code = "package a
import \"os/exec\"
const tool = \"git\"
func f(name string) {
  exec.Command(tool, \"status\") // SITE
  exec.Command(name)
  exec.Command(\"ls\", \"git\")
}
";
    marks("kind = 'call'\ncalls = [{ calls = ['os/exec.Command'], where = { 0 = '^git$' } }]", ("a.go", code), &[]);
    let code = "const KEY: &str = \"SECRET_KEY\";
fn f(name: &str) {
    std::env::var(KEY); // SITE
    std::env::var(format!(\"SECRET_{name}\")); // SITE
    std::env::var(name);
}
";
    marks("kind = 'call'\ncalls = [{ calls = ['std::env::var'], where = { 0 = '^SECRET_' } }]", ("a.rs", code), &[]);
}

#[test]
fn sources_and_sinks_take_conditions() {
    let code = "import os, subprocess
def work():
    subprocess.run(os.getenv('USER_COMMAND'), shell=True)  # SITE
    subprocess.run(os.getenv('USER_COMMAND'))
    subprocess.run(os.getenv('HOME'), shell=True)
";
    let rule = "kind = 'flow'\nsources = [{ calls = ['os.getenv'], where = { 0 = '^USER_' } }]\n\
        sinks = [{ calls = ['subprocess.run'], where = { shell = '^True$' } }]";
    marks(rule, ("a.py", code), &[]);
}

#[test]
fn a_bad_condition_is_an_error_at_its_line() {
    let rule =
        "kind = 'call'\nmessage = 'm'\nlanguages = ['python']\ncalls = [\n{ calls = ['f'], where = { 0 = '(' } }]\n";
    let project = Project::with(&[("seamlint.toml", ""), ("rules/r.toml", rule)]);
    project.run(&["lint"]).exits(2).says("rules/r.toml:5").says("not a valid regular expression");
}

#[test]
fn a_types_mention_is_a_site_on_request() {
    let table = [
        (
            "sync.Mutex",
            "a.go",
            "package a\nimport s \"sync\"\ntype T struct {\n mu s.Mutex // SITE\n rw s.RWMutex\n}\nvar m *s.Mutex // SITE\nfunc f(l []s.Mutex) {} // SITE\n",
        ),
        (
            "std::sync::Mutex",
            "a.rs",
            "use std::sync::{Arc, Mutex as M};\nstruct T {\n a: Arc<M<u8>>, // SITE\n b: other::Mutex<u8>,\n}\nfn f(m: &std::sync::Mutex<u8>) {} // SITE\n",
        ),
        (
            "threading.Lock",
            "a.py",
            "import threading\nfrom threading import Lock\nclass T:\n    a: Lock  # SITE\n    b: 'list[threading.Lock]'  # SITE\n    c: Literal['Lock']\ndef f(l: Lock | None): pass  # SITE\n",
        ),
        (
            "pg.Pool",
            "a.ts",
            "import type { Pool as P } from 'pg';\nimport * as pg from 'pg';\ninterface Pool {}\nclass T {\n a: P[]; // SITE\n b: Pool;\n}\nfunction f(p: pg.Pool) {} // SITE\n",
        ),
        ("Date", "a.ts", "let a: Date; // SITE\nlet b: string;\n"),
    ];
    for (name, path, code) in table {
        marks(&format!("kind = 'call'\ntypes = true\ncalls = ['{name}']"), (path, code), &[]);
    }
}

#[test]
fn a_rust_method_matches_on_a_value_of_its_type() {
    let code = "use std::{collections::HashMap, fs::File, process::Command};
fn make() -> Command { Command::new(\"ls\") }
fn f(given: &mut Command, other: Other, map: HashMap<u8, Other>) -> Result<()> {
    Command::new(\"ls\").arg(\"-l\").env(\"A\", \"b\").output(); // SITE
    given.output(); // SITE
    let mut kept = Command::new(\"ls\");
    kept.arg(\"-l\");
    kept.output(); // SITE
    make().output(); // SITE
    Command::output(given); // SITE
    File::open(\"a\")?.set_len(0); // SITE
    File::open(\"a\").unwrap().set_len(0); // SITE
    each(|it: &mut Command| it.output()); // SITE
    File::options().set_len(0);
    other.output();
    given.spawn()?.output();
    map.get(&1).unwrap().clear();
    map.clear(); // SITE
}
";
    let rule = "kind = 'call'\ncalls = ['std::process::Command::output', 'std::fs::File::set_len', 'std::collections::HashMap::clear']";
    marks(rule, ("a.rs", code), &[]);
}

#[test]
fn a_member_is_a_site_when_it_is_read_or_written() {
    let code = "export function f(card) {
  card.innerHTML = ''; // SITE
  const { innerHTML } = card; // SITE
  use(innerHTML, { innerHTML: 1 });
  document.cookie = 'a'; // SITE
  return card?.innerHTML.length; // SITE
}
class Card {
  innerHTML = '';
  get other() { return this.innerHTML; } // SITE
}
document.cookie += 'b'; // SITE
";
    marks("kind = 'call'\ncalls = ['.innerHTML', 'document.cookie']", ("a.ts", code), &[]);
    let code = "a.send(1); // SITE\nuse(a.send);\n";
    marks("kind = 'call'\ncalls-only = true\ncalls = ['.send']", ("a.ts", code), &[]);
    let code = "export function f(user) {\n  console.log(`${user.password}`); // SITE\n  console.log(user.name);\n}\n";
    marks("kind = 'flow'\nsources = ['.password']\nsinks = ['console.log']", ("a.ts", code), &[]);
}

#[test]
fn allow_in_a_rule_file_excuses_calls_and_imports() {
    let code = "import { existsSync } from 'fs';\nimport { rmSync } from 'fs'; // SITE\nexistsSync('a');\nrmSync('a'); // SITE\n";
    marks("kind = 'call'\nimports = true\ncalls = ['fs.*']\nallow = ['fs.existsSync']", ("a.ts", code), &[]);
}

#[test]
fn unknown_calls_pass_a_value_on_when_asked() {
    let code = "import { wrap, redact } from 'kit';
const drop = (value) => 'x';
console.log(process.env.KEY); // SITE
console.log(wrap(process.env.KEY)); // PASS
console.log(wrap({ key: process.env.KEY }).text); // PASS
console.log(redact(process.env.KEY));
console.log(drop(process.env.KEY));
console.log(wrap('a'));
";
    let rule = "kind = 'flow'\nsources = ['process.env']\nsinks = ['console.log']\nsanitizers = ['kit.redact']";
    marks(rule, ("a.ts", code), &[]);
    marks(&format!("{rule}\nunknown-calls = 'pass'"), ("a.ts", &code.replace("PASS", "SITE")), &[]);
}

#[test]
fn outside_calls_leaves_out_what_only_those_calls_get() {
    let code = "logger.info(`whitelist ${a}`, { b: 'whitelist b' });
export const shared = 'whitelist c'; // SITE
logger.info(shared);
logger.info(show('whitelist d')); // SITE
function f() {
  const note = 'whitelist e';
  logger.info(note);
  const both = 'whitelist f'; // SITE
  logger.info(both);
  show(both);
}
";
    marks("kind = 'phrase'\nphrases = ['whitelist']\noutside-calls = ['logger.*']", ("a.ts", code), &[]);
}

#[test]
fn a_changed_constant_shows_at_its_callers_under_since() {
    let rule = "kind = 'call'\nmessage = 'm'\nlanguages = ['python']\ncalls = [{ calls = ['run'], where = { 0 = '^git$' } }]\n\
        [examples]\nflagged = ['run(\"git\")']\n";
    let project = Project::with(&[
        ("seamlint.toml", ""),
        ("rules/r.toml", rule),
        ("tools.py", "VCS = 'hg'\n"),
        ("a.py", "from tools import VCS\nrun(VCS)\n"),
    ]);
    project.commit();
    project.write("tools.py", "VCS = 'git'\n");
    project.lint(&["--since", "HEAD"]).finds(&["new a.py"]);
}

#[test]
fn an_unknown_part_and_a_later_assignment_are_allowed_for() {
    let code = "export function f(c) {
  run(`rm ${c} -rf`); // SITE
  run(`rm${c} -rf`);
  const raised = { mode: 'a' };
  raised.mode = 'rm -rf';
  spawn('a', raised); // SITE
  const lowered = { mode: 'rm -rf' };
  lowered.mode = 'a';
  spawn('a', lowered);
}
";
    let rule = r"kind = 'call'
calls = [{ calls = ['run'], where = { 0 = '^rm\b.*-rf' } }, { calls = ['spawn'], where = { mode = '^rm' } }]";
    marks(rule, ("a.ts", code), &[]);
    marks(rule, ("a.ts", &format!("run([{}'rm -rf']); // SITE\n", "'a', ".repeat(5000))), &[]);
}

#[test]
fn an_entry_is_kept_while_the_file_of_its_constant_is_broken() {
    let table = [
        ("javascript", "a.js", "import { C } from './k.js';\nrun(C);\n", "k.js", "export const C = 'git';\n"),
        ("python", "a.py", "from k import C\nrun(C)\n", "k.py", "C = 'git'\n"),
        ("rust", "src/lib.rs", "mod k;\nfn f() { run(k::C); }\n", "src/k.rs", "pub const C: &str = \"git\";\n"),
    ];
    for (language, path, code, home, constant) in table {
        let rule = format!(
            "kind = 'call'\nmessage = 'm'\nlanguages = ['{language}']\ncalls = [{{ calls = ['run'], where = {{ 0 = '^git$' }} }}]\n\
             [examples]\nflagged = [{{ {path:?} = {code:?}, {home:?} = {constant:?} }}]\n"
        );
        let project = Project::with(&[("seamlint.toml", ""), ("rules/r.toml", &rule), (path, code), (home, constant)]);
        project.sanction_all();
        let register = project.read("registers/r.toml");
        project.write(home, format!("{constant}fn f() {{ = }}\n"));
        project.run(&["lint"]).exits(2).says(home).never_says("stale");
        project.run(&["prune"]);
        assert_eq!(project.read("registers/r.toml"), register);
    }
}

#[test]
fn require_and_a_computed_member_are_calls() {
    let code = "const fs = require('fs'); // SITE
require(name); // SITE
const { a } = require('kit'); // SITE
console[loud ? 'warn' : 'log']('a'); // SITE
fs[method]('a');
";
    marks("kind = 'call'\ncalls = ['require', 'console.*', 'fs.rm*']", ("a.ts", code), &[]);
}

#[test]
fn options_that_are_spread_into_themselves_are_still_read() {
    let again = "  if (more()) options = { ...options, retries: 1 };\n".repeat(40);
    let code = format!(
        "let options = {{ method: 'GET' }};
function grow() {{
{again}}}
function ask(url) {{
  fetch(url, options); // SITE
  fetch(url, {{ ...options, signal }});
}}"
    );
    marks("kind = 'call'\ncalls = [{ calls = ['fetch'], without = ['signal'] }]", ("a.ts", &code), &[]);
}

#[test]
fn a_text_that_is_built_in_a_loop_is_judged() {
    let code = "from subprocess import run
def work(words):
    listing, status = 'ls', 'git status'
    for word in words:
        listing = f'{listing} {word}'
        status = f'{status} {word}'
    run(listing)
    run(status)  # SITE
";
    marks("kind = 'call'\ncalls = [{ calls = ['subprocess.run'], where = { 0 = '^git ' } }]", ("a.py", code), &[]);
}

#[test]
fn a_function_that_a_dataclass_is_given_stays_a_site_where_it_is_named() {
    let code = "import subprocess
from dataclasses import dataclass
@dataclass
class Tools:
    run: object
tools = Tools(run=subprocess.run)  # SITE
tools.run(['make'])
";
    marks("kind = 'call'\ncalls = ['subprocess.run']", ("a.py", code), &[]);
}
