//! A scratch project, and what the binary said in it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_seamlint");
pub const REGISTER: &str = "registers/durable-write.toml";
pub const REASON: &str = "Exclusive create: the file is a lock.";

/// A one-line function that holds one durable-write site.
pub fn writer(name: &str) -> String {
    format!("export function {name}(file, state) {{ fs.writeFileSync(file, JSON.stringify(state.{name})); }}\n")
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Project {
    folder: tempfile::TempDir,
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn bare() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    /// With a config that says nothing, unless `files` has one.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::bare();
        project.write("seamlint.toml", "version = 1\n");
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// With every site sanctioned.
    pub fn sanctioned(files: &[(&str, &str)]) -> Self {
        let project = Self::with(files);
        project.sanction_all();
        project
    }

    pub fn copy_of(folder: &str) -> Self {
        let (project, from) = (Self::bare(), repository().join(folder));
        for file in walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            project.write(file.path().strip_prefix(&from).unwrap().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no {from}");
        self.write(path, text.replace(from, to));
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        self.write(to, self.read(from));
        self.remove(from);
    }

    /// A program that sees nothing of the user's settings or of a git hook that runs these tests.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.path(".home")).env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(BINARY).args(arguments), "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(BINARY).args(arguments), input)
    }

    pub fn run_in(&self, folder: &str, arguments: &[&str]) -> Run {
        Run::of(self.command(BINARY).current_dir(self.path(folder)).args(arguments), "")
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> Run {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"];
        Run::of(self.command("git").args(identity).args(arguments), "").exits(0)
    }

    pub fn commit(&self) {
        self.git(&["init", "-q"]);
        self.git(&["add", "-A"]);
        self.git(&["commit", "-qm", "change"]);
    }

    pub fn lint(&self, arguments: &[&str]) -> Run {
        self.run(&[&["lint", "--format", "json"], arguments].concat())
    }

    pub fn sanction(&self, place: &str) -> Run {
        self.run(&["sanction", place, "--reason", REASON])
    }

    pub fn sanction_all(&self) {
        for finding in self.lint(&[]).findings().iter().filter(|finding| finding["status"] == "new") {
            let place = format!("{}:{}:{}", finding["path"].as_str().unwrap(), finding["line"], finding["column"]);
            self.run(&["sanction", &place, "--reason", REASON, "--rule", finding["rule"].as_str().unwrap()]).exits(0);
        }
    }
}

impl Run {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may rightly stop reading.
        std::thread::spawn(move || drop(stdin.write_all(&input)));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.out, self.err);
        self
    }

    /// Either stream holds `text`, however it is wrapped.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.said().contains(text), "no `{text}` in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.said().contains(text), "`{text}` is in:\n{}\n{}", self.out, self.err);
        self
    }

    fn said(&self) -> String {
        format!("{} {}", self.out, self.err).replace("\n  │", "").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.out, self.err))
    }

    pub fn findings(&self) -> Vec<Value> {
        self.json()["findings"].as_array().unwrap().clone()
    }

    /// The findings are exactly these, each as `status path`.
    #[track_caller]
    pub fn finds(self, expected: &[&str]) -> Self {
        let short = |it: &Value| format!("{} {}", it["status"].as_str().unwrap(), it["path"].as_str().unwrap());
        assert_eq!(self.findings().iter().map(short).collect::<Vec<_>>(), expected, "{}", self.err);
        self
    }
}
