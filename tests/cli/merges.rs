//! `seamlint resolve`.

use crate::support::{Project, REASON, REGISTER, Run, writer};

impl Project {
    /// Commits each change on a branch of its own, and merges theirs into ours. Says whether that left a conflict.
    pub fn merge(&self, ours: impl FnOnce(), theirs: impl FnOnce()) -> bool {
        self.commit_in(".");
        self.git(&["checkout", "-qB", "theirs"]);
        theirs();
        self.commit_in(".");
        self.git(&["checkout", "-q", "main"]);
        ours();
        self.commit_in(".");
        let merge = ["-c", "user.name=test", "-c", "user.email=test@example.com", "merge", "--no-commit", "theirs"];
        Run::of(self.command("git").args(merge), "").code != 0
    }

    fn add(&self, path: &str) {
        self.write(path, writer("save"));
        self.run(&["sanction", &format!("{path}:1"), "--reason", &format!("It is right as it is in {path}")]).exits(0);
    }

    fn is_unmerged(&self) -> bool {
        !self.git(&["ls-files", "--unmerged"]).out.is_empty()
    }
}

fn project() -> Project {
    Project::sanctioned(&[("a.js", &writer("save")), ("clean.js", "")])
}

#[test]
fn entries_that_both_sides_add_stay_with_their_comments() {
    for (has_base, is_staged, line_end) in
        [(true, false, "\n"), (false, false, "\n"), (true, true, "\n"), (true, false, "\r\n")]
    {
        let project = if has_base { project() } else { Project::with(&[]) };
        if has_base {
            project.replace(REGISTER, "\n", line_end);
        }
        let theirs = || {
            project.add("n.js");
            project.replace(REGISTER, "path = \"n.js\"", "path = \"n.js\" # Theirs.");
        };
        assert!(project.merge(|| project.add("m.js"), theirs));
        if is_staged {
            project.git(&["add", "-A"]);
        }
        project.run(&[]).exits(2).says("seamlint resolve");
        project.run(&["resolve", "--dry-run"]).exits(0).says("would merge");
        project.run(&[]).exits(2);
        project.run(&["resolve"]).exits(0);
        assert_eq!(project.reasons()[usize::from(has_base)..], ["m.js:1<m.js", "n.js:1<n.js"]);
        assert!(project.read(REGISTER).contains(&format!("# Theirs.{line_end}")) && !project.is_unmerged());
        project.run(&["resolve"]).exits(0).says("no register has a merge conflict");
    }
}

#[test]
fn changes_to_different_keys_of_one_entry_are_combined() {
    let project = project();
    let theirs =
        || project.replace(REGISTER, &format!("{REASON}\""), "A better reason, in other words\"\nowner = '@them'");
    let ours = || {
        project.replace("a.js", "state.save", "state");
        project.replace(REGISTER, "state.save))\"", "state))\" # Ours.");
    };
    assert!(project.merge(ours, theirs));
    project.run(&["resolve"]).exits(0);
    assert_eq!(project.lint(&[]).exits(0).findings()[0]["owner"], "@them");
    assert!(project.read(REGISTER).contains("# Ours.\nreason = \"A better"));
}

#[test]
fn two_rewordings_both_stay_until_a_person_chooses() {
    let project = project();
    let reword = |to: &str| project.replace(REGISTER, "a lock", to);
    assert!(project.merge(|| reword("our lock"), || reword("their lock")));
    project.run(&["resolve"]).exits(1).says("our lock").says("their lock");
    project.run(&[]).exits(1).says("choose one");
    project.run(&["prune"]).says("removed 0 entries");
    let register = project.read(REGISTER);
    assert!(register.contains("our lock") && register.contains("their lock") && project.is_unmerged());
    project.write(REGISTER, register.rsplit_once("[[sanction]]").unwrap().0);
    project.run(&["resolve"]).says("git add");
    project.run(&[]).exits(0);
}

#[test]
fn a_removed_entry_goes_only_if_the_other_side_left_it_alone() {
    for is_reworded in [false, true] {
        let project = project();
        project.replace(REGISTER, "[[sanction]]", "# About it.\n[[sanction]]");
        let ours = || {
            project.remove("a.js");
            project.write(REGISTER, "version = 1\n");
        };
        let theirs =
            || if is_reworded { project.replace(REGISTER, "a lock", "their lock") } else { project.add("b.js") };
        assert!(project.merge(ours, theirs));
        let run = project.run(&["resolve"]).exits(0);
        assert_eq!(run.out.contains("# About it."), !is_reworded);
        assert_eq!((run.out.contains(REASON), project.read(REGISTER).contains("a.js")), (!is_reworded, is_reworded));
    }
}

#[test]
fn what_was_typed_into_the_conflict_is_not_overwritten() {
    let project = project();
    assert!(project.merge(|| project.add("m.js"), || project.add("n.js")));
    project.replace(REGISTER, "is in m.js", "is, as I have just typed");
    let register = project.read(REGISTER);
    project.run(&["resolve"]).exits(2).says("on neither side");
    assert_eq!(project.read(REGISTER), register);
}

#[test]
fn marked_entries_fail_and_displace_no_other_even_if_each_has_a_site() {
    let project = Project::with(&[("a.js", &writer("save").repeat(2))]);
    project.sanction_all();
    let reword = |to: &str| project.write(REGISTER, project.read(REGISTER).replacen("a lock", to, 1));
    assert!(project.merge(|| reword("our lock"), || reword("their lock")));
    project.run(&["resolve"]).exits(1);
    project.run(&["prune"]).says("removed 0 entries");
    project.write("a.js", writer("save").repeat(3));
    project.run(&[]).exits(1).says("delete their marks");
}

#[test]
fn a_stock_reason_does_not_make_two_entries_one() {
    let project = project();
    let ours = || {
        project.remove("a.js");
        project.write(REGISTER, "version = 1\n");
        project.write("z.js", writer("bill"));
        project.sanction_all();
    };
    assert!(project.merge(ours, || project.replace(REGISTER, "a lock", "their lock")));
    project.run(&["resolve"]).exits(0);
    assert_eq!(project.lint(&[]).finds(&["stale a.js", "sanctioned z.js"]).findings()[1]["reason"], REASON);
}

#[test]
fn damaged_markers_are_refused_where_git_has_no_stages() {
    let entry = format!("[[sanction]]\npath = 'a.js'\ncode = 'f()'\nreason = '{REASON}'\n");
    for shape in ["<|@>", "<=|@>", "<|@", "<|@<=>"] {
        let line = |it: char| if it == '@' { entry.clone() } else { it.to_string().repeat(7) + "\n" };
        let register: String = shape.chars().map(line).collect();
        let project = Project::with(&[("a.js", ""), (REGISTER, &register)]);
        project.run(&["resolve"]).exits(2).says("durable-write.toml are incomplete");
        assert_eq!(project.read(REGISTER), register);
    }
}

#[test]
fn a_comment_that_goes_is_reported_even_if_it_begins_another() {
    let project = project();
    project.replace(REGISTER, "[[sanction]]", "# keep\n[[sanction]]");
    let reword = || {
        project.replace(REGISTER, "# keep\n", "# keep until May\n");
        project.add("b.js");
    };
    assert!(project.merge(reword, || project.add("c.js")));
    let run = project.run(&["resolve"]).exits(0);
    assert!(run.out.lines().any(|it| it.ends_with("# keep")), "{}", run.out);
}

#[test]
fn a_comment_under_an_entry_stays_with_it() {
    let project = project();
    project.add("z.js");
    project.replace(
        REGISTER,
        "\n\n[[sanction]]\npath = \"z.js\"",
        "\n# See ticket 12.\n\n[[sanction]]\npath = \"z.js\"",
    );
    assert!(project.merge(|| project.add("b.js"), || project.add("c.js")));
    project.run(&["resolve"]).exits(0);
    let commented =
        || project.read(REGISTER).split("\n\n").find(|it| it.contains("# See ticket 12.")).unwrap().to_owned();
    assert!(commented().contains("\"a.js\""), "{}", commented());

    project.git(&["mv", "a.js", "m.js"]);
    project.run(&["relink"]).exits(0);
    assert!(commented().contains("\"m.js\""), "{}", commented());
}

#[test]
fn a_new_comment_keeps_its_entry_though_another_has_the_same_words() {
    let project = project();
    project.add("m.js");
    project.replace(REGISTER, "[[sanction]]\npath = \"a.js\"", "# To do.\n[[sanction]]\npath = \"a.js\"");
    let prune = || {
        project.write("m.js", "");
        project.run(&["prune"]).exits(0);
    };
    assert!(project.merge(prune, || project.write(REGISTER, project.read(REGISTER) + "# To do.\n")));
    project.run(&["resolve"]);
    assert_eq!(project.read(REGISTER).matches("# To do.").count(), 2);
}

#[test]
fn a_comment_that_a_pruned_entry_leaves_behind_is_merged_once() {
    let start = "[[sanction]]\npath = \"m.js\"";
    let next = "\n[[sanction]]\npath = \"p.js\"";
    let places = [(start, "# About m.\n"), (start, "# About m.\n\n"), (next, "# About m.\n")];
    for ((before, comment), is_moved) in places.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let project = project();
        ["m.js", "p.js", "z.js"].into_iter().for_each(|it| project.add(it));
        project.replace(REGISTER, before, &format!("{comment}{before}"));
        let prune = |gone: &str, added: &str| {
            project.write(gone, "");
            project.run(&["prune"]).exits(0);
            project.add(added);
        };
        let theirs = || match is_moved {
            true => {
                project.git(&["mv", "m.js", "zz.js"]);
                project.run(&["relink"]).exits(0);
            }
            false => prune("p.js", "zb.js"),
        };
        assert!(project.merge(|| prune("m.js", "za.js"), theirs));
        project.run(&["resolve"]).exits(0).never_says("About m.");
        assert_eq!(project.read(REGISTER).matches("# About m.").count(), 1, "{}", project.read(REGISTER));
    }
}
