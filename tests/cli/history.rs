//! A random repository, and the edits that its team might make.

use std::fs;

use fastrand::Rng;

use crate::fixtures::{NO_EVAL, SCRIPT};
use crate::support::{Project, REASON, writer};

/// `sub` is a submodule.
const SOURCES: [&str; 12] = [
    "a.js",
    "lib/b.js",
    "lib/deep/c.js",
    "lib/tests/d.js",
    "lib/vendor/e.js",
    "lib/f.min.js",
    "pkg/g.js",
    "pkg/lib/h.js",
    "pkg/tool",
    "sub/i.js",
    "docs/j.md",
    "pkg/docs/k.md",
];
pub const RULES: [&str; 3] = ["durable-write", "no-eval", "names"];
const NAMES: &str = r#"kind = "phrase"
message = "an internal name"
phrases = [{ names = ["Bluebird", "$peers"] }]
include = ["*.md"]
peers-file = "PEERS"
examples.flagged = ["Ask Bluebird."]
"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    Config,
    Rule,
    Ignore,
    Peers,
    Link,
    Nest,
    Register,
    Upkeep,
    Source,
}

pub struct History {
    pub project: Project,
    pub random: Rng,
    /// The source file that edits aim at, so that they often matter.
    pub focus: &'static str,
    /// The rule that edits aim at, if not any.
    pub rule: Option<&'static str>,
    /// What was done since the last commit.
    pub log: Vec<String>,
    submodule_commit: String,
}

impl History {
    pub fn new(seed: u64) -> Self {
        let project = Project::with(&[("clean.js", ""), ("pkg/clean.js", ""), ("sub/clean.js", "")]);
        for folder in ["rules", "shared", "sub/policy"] {
            project.write(&format!("{folder}/no-eval.toml"), NO_EVAL);
            project.write(&format!("{folder}/names.toml"), NAMES);
        }
        ["PEERS", "shared/peers.json", "sub/peers.json"].iter().for_each(|path| project.write(path, "[\"ada-bot\"]"));
        let (random, log, submodule_commit) = (Rng::with_seed(seed), Vec::new(), String::new());
        let mut history = Self { project, random, focus: SOURCES[0], rule: None, log, submodule_commit };
        SOURCES.iter().for_each(|path| history.write_source(path));
        history.project.commit_with_submodule("sub");
        assert!(history.settle());
        history.commit();
        history
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.random.usize(..from.len())].clone()
    }

    pub fn refocus(&mut self) {
        (self.focus, self.rule) = (self.pick(&SOURCES), None);
    }

    /// Tries to make a full run green without a change of settings.
    pub fn settle(&mut self) -> bool {
        self.run(&["init", "--adopt", "--reason", REASON]);
        self.run(&["prune", "--force"]);
        self.project.lint(&[]).code == 0
    }

    pub fn commit_submodule(&mut self) {
        self.log.push("commit in sub".into());
        if !self.project.git(&["-C", "sub", "status", "--porcelain", "--ignored"]).out.is_empty() {
            self.project.commit_in("sub");
        }
    }

    pub fn commit(&mut self) {
        self.commit_submodule();
        self.project.commit_in(".");
        self.project.git(&["tag", "-f", "base"]);
        self.submodule_commit = self.project.git(&["-C", "sub", "rev-parse", "HEAD"]).out.trim().into();
        self.log.clear();
    }

    /// Goes back to the last `commit`, which is tagged `base`.
    pub fn reset(&mut self) {
        for (folder, commit) in [(".", "base"), ("sub", &self.submodule_commit)] {
            self.project.git(&["-C", folder, "reset", "-q", "--hard", commit]);
            self.project.git(&["-C", folder, "clean", "-qfdx"]);
        }
        self.log.clear();
    }

    /// The edits, and the settings and links that they were made to.
    pub fn story(&self) -> String {
        let tree = self.project.git(&["ls-tree", "-r", "--format=%(objectmode) %(path)", "base"]).out;
        let show = |line: &str| {
            let (mode, path) = line.split_once(' ')?;
            let shown = mode == "120000" || path.ends_with("seamlint.toml") || path.ends_with(".gitignore");
            shown.then(|| format!("  was: {path} {:?}\n", self.project.git(&["show", &format!("base:{path}")]).out))
        };
        format!("{}  then: {}\n", tree.lines().filter_map(show).collect::<String>(), self.log.join("\n  then: "))
    }

    pub fn edit(&mut self, edit: Edit) {
        let (folder, root) = (self.folder(), self.root());
        let rule = if self.focus.ends_with(".md") { RULES[2] } else { self.pick(&RULES[..2]) };
        let rule = self.rule.unwrap_or(rule);
        match edit {
            Edit::Config => self.edit_config(&root, rule),
            Edit::Rule => self.edit_rule(&root, rule),
            Edit::Ignore => match self.random.usize(..6) {
                0 => self.toggle(&format!("{folder}pyvenv.cfg"), ""),
                1 => self.toggle(&format!("{folder}.gitignore"), "*\n"),
                _ => {
                    let line = format!("{}{}", self.pick(&["", "", "", "!"]), self.pattern(&folder));
                    let path = format!("{folder}.gitignore");
                    let text = self.text(&path);
                    self.write(&path, &if text.is_empty() { line } else { String::new() });
                    if self.random.usize(..3) == 0 {
                        let more = format!("{text}\n{}", self.text(&path));
                        self.write(&path, &more);
                    }
                }
            },
            Edit::Peers => {
                let path = self.pick(&["PEERS", "PEERS", "PEERS", "shared/peers.json", "sub/peers.json", "pkg/PEERS"]);
                match self.pick(&["", "[]", "[\"ada-bot\"]", "[\"bob-bot\"]", "{\"ada-bot\": 1, \"bob-bot\": 2}"]) {
                    "" => self.clear(path),
                    text => self.write(path, text),
                }
            }
            Edit::Link => self.edit_link(&root),
            Edit::Nest => {
                let innermost = self.folders().pop().filter(|it| !it.is_empty()).unwrap_or("pkg/");
                let folder = if folder.is_empty() { innermost } else { &folder };
                let text =
                    self.pick(&["version = 1\n", "rules.durable-write.severity = 'warn'\n", "exclude = ['*']\n"]);
                self.toggle(&format!("{folder}seamlint.toml"), text);
            }
            Edit::Register => self.edit_register(&format!("{root}registers/{rule}.toml")),
            Edit::Upkeep => {
                let command = self.pick(&["prune", "relink"]);
                self.run(&[command]);
            }
            Edit::Source => self.edit_source(),
        }
    }

    fn edit_config(&mut self, root: &str, rule: &str) {
        let (pattern, config) = (self.pattern(root), format!("{root}seamlint.toml"));
        let (key, value) = match self.random.usize(..11) {
            0 | 1 => ("exclude".into(), format!("['{pattern}']")),
            2 => ("rules-dir".into(), self.pick(&["'shared'", "'sub/policy'"]).into()),
            3 => ("registers-dir".into(), self.pick(&["'ledger'", "'sub/registers'"]).into()),
            4 => (format!("rules.{rule}.exclude"), format!("['{pattern}']")),
            5 => (format!("rules.{rule}.include"), format!("['{}', 'clean.js']", self.pick(&[&pattern, "lib/**"]))),
            6 => (format!("rules.{rule}.seam"), format!("['{}']", self.pick(&[&pattern, "#save"]))),
            7 => (format!("rules.{rule}.skip-tests"), self.random.bool().to_string()),
            8 => (format!("rules.{rule}.severity"), "'warn'".into()),
            9 => {
                self.clear(&format!("{root}registers/{rule}.toml"));
                (format!("rules.{rule}.enabled"), "false".into())
            }
            _ => self.pick(&[
                ("rules.no-eval.calls".into(), "['alert']".into()),
                ("rules.no-eval.allow".into(), "['eval']".into()),
                ("rules.names.peers-file".into(), "'sub/peers.json'".into()),
                ("rules.names.peers".into(), "['bob-bot']".into()),
                (format!("rules.{rule}.require-owner"), "true".into()),
            ]),
        };
        self.set(&config, &key, &value);
    }

    fn edit_rule(&mut self, root: &str, rule: &str) {
        let folder = self.pick(&[&format!("{root}rules"), &format!("{root}rules"), "shared", "sub/policy"]).to_owned();
        let (name, text) = if rule == "names" { (rule, NAMES) } else { ("no-eval", NO_EVAL) };
        let (path, pattern) = (format!("{folder}/{name}.toml"), self.pattern(root));
        match self.random.usize(..6) {
            _ if self.text(&path).is_empty() => self.write(&path, text),
            0 => {
                self.clear(&path);
                self.clear(&format!("{root}registers/{name}.toml"));
            }
            1 => self.set(&path, "exclude", &format!("['{pattern}']")),
            2 => self.set(&path, "severity", "'warn'"),
            3 => self.write(&path, text),
            _ => self.write(&path, &text.replace("[\"eval\"]", "['eval', 'alert']").replace("PEERS", "sub/peers.json")),
        }
    }

    fn edit_link(&mut self, root: &str) {
        let (path, target) = self.pick(&[
            ("rules", "shared"),
            ("rules", "sub/policy"),
            ("rules/no-eval.toml", "shared/no-eval.toml"),
            ("rules/no-eval.toml", "sub/policy/no-eval.toml"),
            ("PEERS", "shared/peers.json"),
            ("PEERS", "sub/peers.json"),
            ("registers", "ledger"),
            ("registers", "sub/registers"),
            ("seamlint.toml", "ci/lint.toml"),
            ("seamlint.toml", "sub/lint.toml"),
        ]);
        let path = format!("{root}{path}");
        let (from, to) = (self.project.path(&path), self.project.path(target));
        if from.parent().unwrap().is_symlink() || from == to {
            return;
        }
        // Whatever is moved behind a new link stays as it was, until a later edit.
        if !to.exists() && from.exists() && !from.is_symlink() {
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::rename(from, to).unwrap();
        }
        self.project.clear(&path);
        self.project.link(&path, &format!("{}{target}", "../".repeat(path.matches('/').count())));
        self.log.push(format!("link {path} to {target}"));
    }

    fn edit_register(&mut self, path: &str) {
        let text = self.text(path);
        let mut parts: Vec<_> = text.split("[[sanction]]").map(str::to_owned).collect();
        let chosen = self.random.usize(..parts.len());
        match self.random.usize(..5) {
            _ if chosen == 0 => return self.run(&["init", "--adopt", "--reason", REASON]),
            0 => return self.clear(path),
            1 => drop(parts.remove(chosen)),
            2 => parts.push(parts[chosen].clone()),
            3 => parts[chosen] = parts[chosen].replace(REASON, "short"),
            _ => parts[chosen] = parts[chosen].replacen("path = \"", "path = \"lib/", 1),
        }
        self.write(path, &parts.join("[[sanction]]"));
    }

    fn edit_source(&mut self) {
        let (path, other) = (self.focus, self.pick(&SOURCES));
        let text = self.text(path);
        match self.random.usize(..8) {
            0 => self.clear(path),
            1 if other.ends_with(".js") && path.ends_with(".js") => {
                self.clear(path);
                self.write(other, &text);
            }
            2 if text.contains("function save") => self.write(path, &text.replace("function save", "function store")),
            3 if path.ends_with(".js") => self.write(path, &format!("{}function (", writer("save"))),
            _ => self.write_source(path),
        }
    }

    fn write_source(&mut self, path: &str) {
        let id = self.random.u16(..);
        let text = if path.ends_with(".md") {
            format!("Ask ada-bot about {id}.\n\n{}", self.pick(&["", "Ask bob-bot too.\n"]))
        } else if path.ends_with(".js") {
            let write = writer("save").replace("state.save", &format!("v{id}"));
            format!("{}alert(v{id});\n", self.pick(&[write, format!("eval(v{id});\n")]))
        } else {
            SCRIPT.replace("state", &format!("v{id}"))
        };
        self.write(path, &text);
    }

    /// The folders that hold the focus, outermost first. All but the top end in a slash.
    fn folders(&self) -> Vec<&'static str> {
        std::iter::once("").chain(self.focus.match_indices('/').map(|(at, _)| &self.focus[..=at])).collect()
    }

    fn folder(&mut self) -> String {
        self.pick(&self.folders()).into()
    }

    /// The project that holds the focus, or now and then the outermost.
    fn root(&mut self) -> String {
        let nearest = self.folders().into_iter().rfind(|it| self.project.path(it).join("seamlint.toml").exists());
        nearest.filter(|_| self.random.usize(..5) > 0).unwrap_or_default().into()
    }

    /// A pattern that names the focus from `folder`.
    fn pattern(&mut self, folder: &str) -> String {
        let path = &self.focus[folder.len()..];
        let (first, last) = (path.split('/').next().unwrap(), path.rsplit('/').next().unwrap());
        self.pick(&[path.into(), first.into(), format!("/{first}"), format!("**/{last}"), format!("{}*", &last[..2])])
    }

    /// Sets a key, or takes it out if it is set.
    fn set(&mut self, path: &str, key: &str, value: &str) {
        let (text, start) = (self.text(path), format!("{key} = "));
        let rest: String = text.split_inclusive('\n').filter(|line| !line.starts_with(&start)).collect();
        self.write(path, &if rest == text { format!("{rest}{start}{value}\n") } else { rest });
    }

    fn toggle(&mut self, path: &str, text: &str) {
        if self.project.path(path).exists() { self.clear(path) } else { self.write(path, text) }
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.project.path(path)).unwrap_or_default()
    }

    /// Does nothing behind a dead link.
    fn write(&mut self, path: &str, text: &str) {
        let file = self.project.path(path);
        if fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).is_ok() {
            self.log.push(format!("write {path} {text:.240?}"));
        }
    }

    fn clear(&mut self, path: &str) {
        self.project.clear(path);
        self.log.push(format!("remove {path}"));
    }

    fn run(&mut self, arguments: &[&str]) {
        self.project.run(arguments);
        self.log.push(format!("seamlint {}", arguments.join(" ")));
    }
}
