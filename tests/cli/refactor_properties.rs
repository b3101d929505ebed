//! Over random refactors and merges, every site keeps its own reason.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::fixtures::{CLOCK, seeds};
use crate::support::Project;

/// `pkg` is a project of its own. Each branch of a merge edits half of them.
const FILES: [&str; 10] =
    ["a.js", "b.js", "c.js", "lib/d.js", "pkg/e.js", "f.js", "g.js", "h.js", "lib/i.js", "pkg/j.js"];

/// A function or method with one site. Only its body says which it is.
#[derive(Clone)]
struct Unit {
    id: u32,
    file: usize,
    class: Option<u32>,
    name: u32,
}

struct Code<'a> {
    project: &'a Project,
    files: Vec<usize>,
    units: Vec<Unit>,
    random: Rng,
}

impl Code<'_> {
    fn fresh(&mut self) -> u32 {
        self.random.u32(..)
    }

    fn any_file(&mut self) -> usize {
        self.files[self.random.usize(..self.files.len())]
    }

    fn add(&mut self, file: usize) {
        let unit = Unit { id: self.fresh(), file, class: self.random.bool().then_some(0), name: self.fresh() };
        self.units.push(unit);
    }

    fn refactor(&mut self) {
        let chosen = self.random.usize(..self.units.len());
        let (file, other, fresh, kind) =
            (self.units[chosen].file, self.any_file(), self.fresh(), self.random.usize(..6));
        for index in (0..self.units.len()).filter(|&it| self.units[it].file == file).collect::<Vec<_>>() {
            let (name, anywhere) = (self.fresh(), self.any_file());
            let unit = &mut self.units[index];
            match kind {
                0 => unit.class = unit.class.map(|_| fresh),
                1 => unit.name = name,
                2 if index == chosen => *unit = Unit { file: other, class: None, name, ..*unit },
                3 => unit.file = anywhere,
                4 => unit.file = other,
                // One site goes, and a stranger takes its place.
                5 if index == chosen => *unit = Unit { id: fresh, name, ..*unit },
                _ => {}
            }
        }
        self.random.shuffle(&mut self.units);
    }

    /// Returns the id of the site at each `PATH:LINE`.
    fn write(&self) -> BTreeMap<String, u32> {
        let mut places = BTreeMap::new();
        for &file in &self.files {
            let mut text = String::new();
            for (line, Unit { id, class, name, .. }) in self.units.iter().filter(|it| it.file == file).enumerate() {
                let own = if class.is_some() { "this" } else { "owner" };
                let body = format!(
                    "{{ const since{id} = Date.now() - {own}.limit{id}; {own}.items{id}.drop{id}(since{id}); }}"
                );
                text += &match class {
                    Some(class) => format!("{{ class C{class} {{ f{name}() {body} }} }}\n"),
                    None => format!("function f{name}(owner) {body}\n"),
                };
                places.insert(format!("{}:{}", FILES[file], line + 1), *id);
            }
            self.project.write(FILES[file], text);
        }
        places
    }

    /// Does what `lint` advises. Only sites that are truly new get a reason.
    fn settle(&self, known: &[Unit]) {
        self.project.run(&["prune"]).exits(0);
        self.project.run(&["relink"]).exits(0);
        for (place, id) in self.write().into_iter().filter(|(_, id)| known.iter().all(|it| it.id != *id)) {
            self.project.run(&["sanction", &place, "--reason", &format!("It is fine for site {id}")]).exits(0);
        }
    }

    fn step(&mut self, may_commit: bool) {
        let known = self.units.clone();
        (0..self.random.usize(1..3)).for_each(|_| self.refactor());
        self.write();
        if may_commit && self.random.bool() {
            self.project.commit_in(".");
        }
        self.settle(&known);
    }

    #[track_caller]
    fn check(&self, seed: u64) {
        let mut found = self.project.reasons();
        found.sort();
        let mut expected: Vec<_> = self.write().into_iter().map(|(place, id)| format!("{place}<{id}")).collect();
        expected.sort();
        assert_eq!(found, expected, "seed {seed}: {}", self.project.run(&[]).out);
        self.project.lint(&[]).exits(0);
    }

    fn half(&mut self, files: std::ops::Range<usize>) -> Self {
        let units = self.units.iter().filter(|it| files.contains(&it.file)).cloned().collect();
        let mut half =
            Code { project: self.project, files: files.clone().collect(), units, random: self.random.fork() };
        half.add(files.start);
        half
    }
}

fn start(project: &Project, seed: u64) -> Code<'_> {
    let mut code = Code { project, files: (0..FILES.len()).collect(), units: Vec::new(), random: Rng::with_seed(seed) };
    [0, 0, 0, 0, 0, 4, 5, 5, 5, 9].into_iter().for_each(|file| code.add(file));
    code.write();
    code.settle(&[]);
    project.commit();
    code
}

fn project() -> Project {
    Project::with(&[("seamlint.toml", "[rules.wall-clock]"), ("pkg/seamlint.toml", "[rules.wall-clock]")])
}

#[test]
fn through_refactors_each_site_keeps_its_own_reason() {
    for seed in seeds(3) {
        let project = project();
        let mut code = start(&project, seed);
        for _ in 0..8 {
            code.step(true);
            code.check(seed);
            project.commit_in(".");
        }
    }
}

#[test]
fn through_merges_each_site_keeps_its_own_reason() {
    let mut conflicts = 0;
    for seed in seeds(3) {
        let project = project();
        let mut code = start(&project, seed);
        for round in 0..3 {
            let (mut ours, mut theirs) = (code.half(0..5), code.half(5..10));
            let branch = |half: &mut Code| {
                half.write();
                half.settle(&code.units);
                project.commit_in(".");
                half.step(false);
            };
            let their_work = || {
                branch(&mut theirs);
                let register = project.read(CLOCK).replace("for site", &format!("{round} for site"));
                project.write(CLOCK, register);
            };
            conflicts += usize::from(project.merge(|| branch(&mut ours), their_work));
            project.run(&["resolve"]).exits(0);
            assert!(project.read(CLOCK).contains(&format!("{round} for site")));
            code.units = [ours.units, theirs.units].concat();
            // An entry that one side removed and the other reworded is still there.
            code.settle(&code.units);
            code.check(seed);
            project.commit_in(".");
        }
    }
    assert!(conflicts > 2, "{conflicts}");
}
