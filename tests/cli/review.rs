//! `seamlint review`, in a real terminal.

use std::time::{Duration, Instant};

use crate::support::{BINARY, Project, REASON, REGISTER, Run, writer};

/// A tmux server of the test's own.
struct Terminal<'a>(&'a Project);

impl Terminal<'_> {
    fn tmux(&self, arguments: &[&str]) -> Run {
        Run::of(self.0.command("tmux").env("LANG", "C.UTF-8").args(["-S", "tmux.socket"]).args(arguments), "")
    }

    /// Waits until the screen's last line holds `prompt`, types the line, and returns the screen.
    #[track_caller]
    fn answer(&self, prompt: &str, keys: &[&str]) -> String {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]).out;
            if screen.trim_end().ends_with(prompt) {
                self.tmux(&[&["send-keys"], keys].concat());
                while self.tmux(&["capture-pane", "-p"]).out == screen && Instant::now() < deadline {}
                return screen;
            }
            assert!(Instant::now() < deadline, "no `{prompt}` in:\n{screen}");
        }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn each_answer_is_saved_at_once() {
    let project =
        Project::sanctioned(&[("b.js", &writer("changed")), ("c.js", &writer("gone")), ("d.js", &writer("moved"))]);
    project.write("f.js", writer("debt") + &writer("later"));
    project.run(&["init", "--adopt", "--reason", "Here before seamlint was."]).exits(0);
    project.write("a.js", writer("added") + &writer("skipped"));
    project.replace("b.js", "state.changed", "state.all");
    project.write("c.js", "");
    project.rename("d.js", "e.js");

    let terminal = Terminal(&project);
    terminal.tmux(&["new-session", "-d", "-x", "120", "-y", "200", &format!("'{BINARY}' review")]).exits(0);
    assert!(terminal.answer("[s]anction, [n]ext, [q]uit?", &["s", "Enter"]).contains("JSON.stringify(state.added)"));
    terminal.answer("reason:", &["too short", "Enter"]);
    assert!(terminal.answer("[q]uit?", &["s", "Enter"]).contains("the reason is too short"));
    terminal.answer("reason:", &["A cache that is rebuilt if torn.", "Enter"]);
    terminal.answer("[q]uit?", &["n", "Enter"]);
    assert!(terminal.answer("[s]anction, [n]ext, [q]uit?", &["s", "Enter"]).contains("was: fs.writeFileSync"));
    terminal.answer(&format!("(Enter keeps \"{REASON}\"):"), &["Enter"]);
    terminal.answer("[p]rune, [n]ext, [q]uit?", &["p", "Enter"]);
    terminal.answer("[r]elink, [n]ext, [q]uit?", &["r", "Enter"]);
    assert!(terminal.answer("[s]anction, [n]ext, [q]uit?", &["s", "Enter"]).contains("adopted [durable-write]"));
    terminal.answer("reason:", &["Reviewed, and right as it is.", "Enter"]);
    terminal.answer("[q]uit?", &["C-c"]);

    project.lint(&[]).finds(&[
        "sanctioned a.js",
        "new a.js",
        "sanctioned b.js",
        "sanctioned e.js",
        "sanctioned f.js",
        "sanctioned f.js",
    ]);
    let register = project.read(REGISTER);
    assert_eq!((register.matches(REASON).count(), register.matches("adopted = true").count()), (2, 1));
}

#[test]
fn lines_are_edited_and_answers_reused_or_taken_back() {
    let project = Project::with(&[
        ("lib/a.js", &["one", "two", "three", "four"].map(writer).concat()),
        ("b.js", &writer("outside")),
    ]);
    let terminal = Terminal(&project);
    terminal
        .tmux(&["new-session", "-d", "-x", "120", "-y", "200", &format!("'{BINARY}' review lib; sleep 60")])
        .exits(0);
    assert!(terminal.answer("[q]uit?", &["h", "Enter"]).contains("1 of 4"));
    assert!(terminal.answer("[q]uit?", &["s", "Enter"]).contains("go back one"));
    terminal.answer("reason:", &["A cache that is rebuilt: tw", "Left", "Left", "n", "End", "o", "Enter"]);
    terminal.answer("[q]uit?", &["a", "Enter"]);
    terminal.answer("[q]uit?", &["a", "Enter"]);
    terminal.answer("[q]uit?", &["b", "Enter"]);
    assert!(terminal.answer("[q]uit?", &["s", "Enter"]).contains("undone"));
    terminal.answer("reason:", &["Up", "x", "Enter"]);
    terminal.answer("[q]uit?", &["q", "Enter"]);
    terminal.answer("3 answers saved, 1 left to review", &["x"]);
    assert_eq!(project.reasons(), ["lib/a.js:1<ntwo", "lib/a.js:2<ntwo", "lib/a.js:3<ntwox"]);
}

#[test]
fn a_candidate_is_chosen_by_its_number() {
    let project = Project::sanctioned(&[("a.js", &writer("save"))]);
    project.write("c.js", writer("save"));
    project.rename("a.js", "b.js");
    let terminal = Terminal(&project);
    terminal.tmux(&["new-session", "-d", "-x", "120", "-y", "200", &format!("'{BINARY}' review; sleep 60")]).exits(0);
    terminal.answer("[1-2] relink, [p]rune, [n]ext, [q]uit?", &["2", "Enter"]);
    terminal.answer("[s]anction, [n]ext, [q]uit?", &["n", "Enter"]);
    terminal.answer("1 answer saved, 1 left to review", &["x"]);
    project.lint(&[]).finds(&["new b.js", "sanctioned c.js"]);
}

#[test]
fn without_a_terminal_it_says_what_to_use() {
    Project::with(&[("a.js", &writer("a"))]).run(&["review"]).exits(2).says("seamlint sanction");
}
