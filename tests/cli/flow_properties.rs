//! Flow rules, held to what programs really do, and to edits that change nothing.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::fixtures::seeds;
use crate::programs::{Expression, Generator, Language, Place, RULE, Statement};
use crate::support::{Project, Run};

/// Each runs every program many times, and prints `FILE NUMBER` for each sink that got the source's value.
const NODE: &str = r#"
let state = 1;
let rounds = 0;
const flip = () => ++rounds < 24 && (state = (state * 48271) % 2147483647) % 100 < 55;
const risk = () => { if (flip() && flip()) throw new Error(); };
for (const file of process.argv.slice(1)) {
  const hit = new Set(), sink = (number, text) => text.includes("!") && hit.add(`${file} ${number}`);
  const run = new Function("source", "sink", "flip", "risk", require("fs").readFileSync(file) + "return run")(() => "!", sink, flip, risk);
  for (let round = 0; round < 300; round++) { rounds = 0; run(); }
  hit.forEach((line) => console.log(line));
}"#;
const PYTHON: &str = r#"
import random, sys
random.seed(1)
def risk():
    if random.random() < 0.3: raise ValueError
for file in sys.argv[1:]:
    hit, rounds = set(), [0]
    def flip():
        rounds[0] += 1
        return rounds[0] < 24 and random.random() < 0.55
    names = {"source": lambda: "!", "sink": lambda number, text: "!" in text and hit.add(number), "flip": flip, "risk": risk}
    exec(open(file).read(), names)
    for _ in range(300):
        rounds[0] = 0
        names["run"]()
    for number in hit: print(file, number)
"#;

fn generated(seed: u64, is_dynamic: bool) -> Vec<Statement> {
    Generator { random: Rng::with_seed(seed), is_dynamic, sinks: 0 }.block(14, 0, false)
}

/// The numbers of the sinks that are sites, by file.
fn sites(project: &Project) -> BTreeMap<String, BTreeSet<usize>> {
    let mut sites: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for finding in project.lint(&[]).exits(1).findings() {
        let number = finding["code"].as_str().unwrap().split(['(', ',']).nth(1).unwrap().parse().unwrap();
        sites.entry(finding["path"].as_str().unwrap().to_owned()).or_default().insert(number);
    }
    sites
}

#[test]
fn there_is_a_site_wherever_a_run_brings_the_source_to_a_sink() {
    for (language, interpreter) in
        [(Language::JavaScript, ["node", "-e", NODE]), (Language::Python, ["python3", "-c", PYTHON])]
    {
        let project = Project::with(&[("rules/flow.toml", RULE)]);
        let write = |seed| {
            let path = format!("{seed}.{}", language.extension());
            project.write(&path, language.program(&generated(seed, true)));
            path
        };
        let paths: Vec<_> = seeds(150).map(write).collect();
        let reached = Run::of(project.command(interpreter[0]).args(&interpreter[1..]).args(&paths), "").exits(0).out;
        let sites = sites(&project);
        for (path, number) in reached.lines().filter_map(|line| line.split_once(' ')) {
            assert!(
                sites.get(path).is_some_and(|it| it.contains(&number.parse().unwrap())),
                "sink {number} in:\n{}",
                project.read(path)
            );
        }
        // Calling every sink a site would pass the check above.
        let (real, found) = (reached.lines().count(), sites.values().map(BTreeSet::len).sum::<usize>());
        assert!(real > 100 && found * 100 <= real * 105, "{found} sites for {real} real flows");
    }
}

fn reads(expression: &Expression, place: Place) -> bool {
    match expression {
        Expression::Read(read) => *read == place,
        Expression::Join(one, other) | Expression::Second(one, other) => reads(one, place) || reads(other, place),
        Expression::Source | Expression::Plain => false,
    }
}

/// The same program, with helpers extracted or inlined, and independent neighbours swapped.
fn rewritten(statements: &[Statement]) -> Vec<Statement> {
    let other_way = |statement: &Statement| match statement.clone() {
        Statement::Assign(Place::Field(object, field), value) => Statement::Store(object, field, value),
        Statement::Store(object, field, value) => Statement::Assign(Place::Field(object, field), value),
        Statement::Assign(place, Expression::Second(_, value)) => Statement::Assign(place, *value),
        Statement::Assign(place, value) => {
            Statement::Assign(place, Expression::Second(Expression::Source.into(), value.into()))
        }
        Statement::Sink(number, value, in_helper) => Statement::Sink(number, value, !in_helper),
        Statement::If(then, otherwise) => Statement::If(rewritten(&then), rewritten(&otherwise)),
        Statement::Loop(body) => Statement::Loop(rewritten(&body)),
        other => other,
    };
    let mut all: Vec<_> = statements.iter().map(other_way).collect();
    for pair in all.chunks_exact_mut(2) {
        let are_independent = match &*pair {
            [Statement::Assign(one, first), Statement::Assign(other, second)] => {
                one != other && !reads(first, *other) && !reads(second, *one)
            }
            [Statement::Assign(place, _), Statement::Sink(_, value, _)]
            | [Statement::Sink(_, value, _), Statement::Assign(place, _)] => !reads(value, *place),
            _ => false,
        };
        if are_independent {
            pair.swap(0, 1);
        }
    }
    all
}

#[test]
fn the_language_the_order_of_statements_and_helpers_change_no_verdict() {
    let (project, languages) = (
        Project::with(&[("rules/flow.toml", RULE)]),
        [Language::JavaScript, Language::Python, Language::Go, Language::Rust],
    );
    let variants = |seed: u64| {
        let first = generated(seed, false);
        let both = [("b", rewritten(&first)), ("a", first)];
        both.into_iter().flat_map(move |(name, all)| {
            languages.map(|it| (format!("{seed}{name}.{}", it.extension()), it.program(&all)))
        })
    };
    seeds(60).flat_map(variants).for_each(|(path, text)| project.write(&path, text));
    let sites = sites(&project);
    for (seed, (path, text)) in seeds(60).flat_map(|seed| variants(seed).map(move |it| (seed, it))) {
        assert_eq!(sites.get(&path), sites.get(&format!("{seed}a.js")), "{text}");
    }
    assert!(sites.len() > 200, "{}", sites.len());
}

#[test]
fn moving_helpers_to_another_file_or_behind_a_re_export_changes_no_verdict() {
    let project = Project::with(&[("rules/flow.toml", RULE)]);
    let mut folders = Vec::new();
    for seed in seeds(20) {
        let statements = rewritten(&generated(seed, false));
        project.write(&format!("{seed}.js"), Language::JavaScript.program(&statements));
        for language in [Language::JavaScript, Language::Python, Language::Go, Language::Rust] {
            for is_passed_on in [false, true] {
                let folder = format!("s{seed}{}{is_passed_on}/", language.extension());
                let files = language.split(&statements, is_passed_on);
                files.iter().for_each(|(path, text)| project.write(&format!("{folder}{path}"), text));
                folders.push((seed, folder, files));
            }
        }
    }
    let sites = sites(&project);
    for (seed, folder, files) in folders {
        let found: Vec<_> = sites.iter().filter(|(path, _)| path.starts_with(&folder)).map(|it| it.1).collect();
        assert_eq!(found, Vec::from_iter(sites.get(&format!("{seed}.js"))), "{}", files[files.len() - 1].1);
    }
    assert!(sites.len() > 100, "{}", sites.len());
}

#[test]
fn a_write_is_found_where_many_objects_are_written_to_one_another() {
    let step = |number| {
        format!(
            "def step{number}(key):\n    rows = [key.strip(), f'a={{key}}']\n    state.table[key] = rows\n    \
            sys.stdout = state.table[key][key]\n    say(rows)\n    say(f'b={{key}}')\n"
        )
    };
    let start = "import json, sys\nimport state\ndef say(text):\n    state.table[state.OUT].get(state.KEY, sys.stdout).write(text)\n\
        def keep(path, value):\n    say(json.dumps(value))\n    open(path, 'w').write(state.table[path])\n";
    Project::with(&[("a.py", &(start.to_owned() + &(0..40).map(step).collect::<String>()))])
        .lint(&[])
        .finds(&["new a.py"]);
}
