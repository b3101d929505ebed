//! Rules, links and submodules, for tests of what a run can see.

use crate::support::{Project, REASON};

pub const NO_EVAL: &str = r#"kind = "call"
languages = ["javascript", "typescript"]
message = "no eval"
calls = ["eval"]
examples.flagged = ["eval(x);"]
"#;

/// One durable-write site, in a file that only its shebang shows to be Python.
pub const SCRIPT: &str = "#!/usr/bin/env python3\nimport json\njson.dump(state, open(path, \"w\"))\n";

/// `usual` seeds, and more in proportion if `FUZZ_ROUNDS` is over its default of 2.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("FUZZ_ROUNDS").map_or(2, |rounds| rounds.parse::<u64>().unwrap().max(2)) / 2
}

impl Project {
    pub fn adopt(&self) {
        self.run(&["init", "--adopt", "--reason", REASON]).exits(0);
    }

    /// Removes a file, link or folder, if there is one.
    pub fn clear(&self, path: &str) {
        let path = self.path(path);
        match path.symlink_metadata() {
            Ok(found) if found.is_dir() => std::fs::remove_dir_all(path).unwrap(),
            Ok(_) => std::fs::remove_file(path).unwrap(),
            Err(_) => {}
        }
    }

    #[cfg(unix)]
    pub fn link(&self, path: &str, target: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }

    /// Commits all that is in `folder` to a repository of its own.
    pub fn commit_in(&self, folder: &str) {
        if !self.path(folder).join(".git").exists() {
            self.git(&["init", "-q", folder]);
        }
        self.git(&["-C", folder, "add", "-Af"]);
        self.git(&["-C", folder, "commit", "-qm", "change", "--allow-empty"]);
    }

    /// Commits the project, with `folder` as a submodule.
    pub fn commit_with_submodule(&self, folder: &str) {
        self.commit_in(folder);
        self.write(".gitmodules", format!("[submodule \"{folder}\"]\npath = {folder}\nurl = ./{folder}\n"));
        self.commit();
    }

    /// Leaves a submodule as a plain clone does.
    pub fn empty(&self, folder: &str) {
        self.clear(folder);
        std::fs::create_dir(self.path(folder)).unwrap();
    }
}

pub const CLOCK: &str = "registers/wall-clock.toml";

impl Project {
    /// With wall-clock on, and each of its sites sanctioned for a reason that ends in its file and line.
    pub fn clocked(files: &[(&str, &str)]) -> Self {
        let project = Self::with(&[&[("seamlint.toml", "[rules.wall-clock]\n"), ("clean.js", "")], files].concat());
        for finding in project.lint(&[]).findings() {
            let place = format!("{}:{}", finding["path"].as_str().unwrap(), finding["line"]);
            project.run(&["sanction", &place, "--reason", &format!("The clock is read at {place}")]).exits(0);
        }
        project
    }

    /// Each sanctioned site as `PATH:LINE<` and the last word of its reason.
    pub fn reasons(&self) -> Vec<String> {
        let short = |it: &serde_json::Value| {
            let origin = it["reason"].as_str().unwrap().rsplit(' ').next().unwrap();
            format!("{}:{}<{origin}", it["path"].as_str().unwrap(), it["line"])
        };
        self.lint(&[]).findings().iter().filter(|it| it["status"] == "sanctioned").map(short).collect()
    }
}

/// The rule `ban`, for JavaScript.
pub const NO_FETCH: (&str, &str) = (
    "rules/ban.toml",
    "kind = 'call'\nlanguages = ['javascript']\nmessage = 'm'\ncalls = ['fetch']\nexamples.flagged = ['fetch(1)']\n",
);
