//! `seamlint diff`.

use crate::support::{Project, REASON, REGISTER, writer};

fn kinds(project: &Project) -> Vec<String> {
    let changes = project.run(&["diff", "HEAD", "--format", "json"]).exits(0).json()["changes"].clone();
    changes.as_array().unwrap().iter().map(|change| change["kind"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_kind_of_change_to_a_register() {
    let project = Project::sanctioned(&[
        ("gone.js", &writer("gone")),
        ("moved.js", &writer("moved")),
        ("other.js", &writer("other")),
    ]);
    project.write("dated.js", writer("dated"));
    project
        .run(&["sanction", "dated.js:1", "--reason", "Until the store is rewritten.", "--expires", "2090-01-01"])
        .exits(0);
    project.commit();
    project.run(&["diff", "HEAD", "--exit-code"]).exits(0).says("nothing is widened");
    project.remove("gone.js");
    project.rename("moved.js", "lib/moved.js");
    project.run(&["relink"]).exits(0);
    project.run(&["prune"]).exits(0);
    project.replace(REGISTER, "Until the store", "Until the | <b>store</b>");
    project.run(&["diff", "HEAD", "--exit-code"]).exits(0).says("nothing is widened (3 changes)");
    project.replace(REGISTER, "2090", "2091");
    project.replace("other.js", "state.other", "state.all");
    project.run(&["sanction", "other.js:1", "--reason", REASON]).exits(0);
    project.write("added.js", writer("added"));
    project.sanction_all();
    insta::assert_snapshot!("text", project.run(&["diff", "HEAD", "--exit-code"]).exits(1).out);
    insta::assert_snapshot!("markdown", project.run(&["diff", "HEAD", "--format", "markdown"]).out);
}

#[test]
fn every_way_to_weaken_a_rule_shows() {
    let project = Project::with(&[
        ("seamlint.toml", "[rules.durable-write]\nrequire-owner = true\n"),
        ("lib/a.js", ""),
        ("b.js", ""),
    ]);
    project.commit();
    let with = |line: &str| format!("[rules.durable-write]\nrequire-owner = true\n{line}");
    let cases: [(&str, String, &[&str]); 12] = [
        ("lib/pyvenv.cfg", String::new(), &["narrowed"]),
        ("venv/pyvenv.cfg", String::new(), &[]),
        ("seamlint.toml", with("use = 'a helper'"), &[]),
        ("seamlint.toml", with("enabled = false"), &["switched-off"]),
        ("seamlint.toml", with("severity = 'warn'"), &["relaxed"]),
        ("seamlint.toml", String::new(), &["relaxed"]),
        ("seamlint.toml", with("exclude = ['later/**']"), &["narrowed"]),
        ("seamlint.toml", with("include = ['lib']"), &["narrowed", "narrowed"]),
        ("seamlint.toml", with("atomic = ['save']"), &["redefined"]),
        ("lib/seamlint.toml", with("enabled = false"), &["switched-off"]),
        ("lib/.gitignore", "*.js".to_owned(), &["narrowed"]),
        (".gitignore", "*.log".to_owned(), &[]),
    ];
    for (path, text, expected) in cases {
        project.write(path, &text);
        assert_eq!(kinds(&project), expected, "{path}: {text}");
        project.git(&["stash", "-qu"]);
    }
    project.write("hidden/c.js", writer("c"));
    project.write(".gitignore", "hidden");
    project.run(&["diff", "HEAD"]).says("takes 1 file out of the scan: hidden/c.js");
}

#[test]
fn any_loosening_of_another_linter_s_rule_widens() {
    let project = Project::with(&[("a.js", "")]);
    project.commit();
    for key in ["enabled = false", "severity = 'warn'", "exclude = ['b.js']", "seam = ['b.js']"] {
        project.write("seamlint.toml", format!("[rules.'mylint/*']\n{key}\n"));
        project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("mylint/*");
    }
}

#[test]
fn a_new_tracked_folder_that_hides_itself_widens() {
    for (marker, text) in [("feature/pyvenv.cfg", ""), ("feature/.gitignore", "*\n")] {
        let project = Project::with(&[("ok.js", "")]);
        project.commit();
        project.write("feature/a.js", writer("a"));
        project.write(marker, text);
        project.run(&["diff", "HEAD", "--exit-code"]).exits(0);
        project.git(&["add", "-f", "feature"]);
        project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("feature/a.js");
    }
}

#[test]
fn an_entry_that_is_given_to_an_unrelated_site_is_added() {
    let body = |name: &str| format!("export function {name}(f, s) {{ fs.writeFileSync(f, JSON.stringify(s)); }}");
    let project = Project::sanctioned(&[("a.js", &body("save"))]);
    project.commit();
    project.remove("a.js");
    project.write("pay/ledger.js", body("commit"));
    project.replace(REGISTER, "\"a.js\"\nin = \"save\"", "\"pay/ledger.js\"\nin = \"commit\"");
    project.lint(&[]).exits(0);
    project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("added");
}

#[test]
fn an_error_says_which_tree_has_it() {
    let project = Project::with(&[("seamlint.toml", "typo = 1"), ("a.js", "")]);
    project.commit();
    project.write("seamlint.toml", "");
    project.run(&["diff", "HEAD"]).exits(2).says("in the earlier commit, HEAD");
}

#[test]
fn a_twin_that_kept_its_reason_is_not_taken_for_the_reworded_one() {
    let write = |n| format!("open{n}(a{n}, b{n});\nfs.writeFileSync(f, JSON.stringify(s));\nclose{n}(c{n}, d{n});\n");
    let padded = |n| format!("{0}{1}{0}", format!("step{n}(e{n}, g{n});\n").repeat(6), write(n));
    let function = |name: &str, body: String| format!("export function {name}(f, s) {{\n{body}}}\n");
    let entry = |symbol: &str, reason: &str| {
        format!(
            "[[sanction]]\npath = 'a.js'\nin = '{symbol}'\ncode = 'fs.writeFileSync(f, JSON.stringify(s))'\nreason = '{reason}'\n"
        )
    };
    let project = Project::with(&[("seamlint.toml", ""), ("a.js", &function("save", padded(0) + &padded(1)))]);
    project.write(REGISTER, entry("save", REASON) + &entry("save", "Only a log, which nothing reads back."));
    project.commit();
    project.write("a.js", function("one", padded(1)) + &function("two", padded(0)));
    project.write(REGISTER, entry("one", "Only a debug log, which nothing reads back.") + &entry("two", REASON));
    assert_eq!(kinds(&project), ["re-pointed", "re-pointed", "re-worded"]);
}

#[test]
fn build_output_that_comes_with_its_ignore_line_is_no_widening() {
    let project = Project::sanctioned(&[("a.js", &writer("save")), ("lib/b.js", "f();")]);
    project.commit();
    project.write("dist/a.js", "f();");
    project.write(".gitignore", "dist/");
    project.run(&["diff", "HEAD"]).never_says("dist/a.js");
    project.write(".gitignore", "lib/");
    project.run(&["diff", "HEAD"]).says("lib/b.js");
    project.git(&["rm", "-r", "--cached", "lib"]);
    project.run(&["diff", "HEAD"]).says("lib/b.js");
}

#[test]
fn an_inherited_seam_is_the_same_seam() {
    let config = "[rules.durable-write]\nseam = ['web/disk.js']";
    let project = Project::with(&[("seamlint.toml", config), ("a.js", ""), ("web/disk.js", "")]);
    project.commit();
    project.write("web/seamlint.toml", "extends = ['..']");
    project.run(&["diff", "HEAD", "--exit-code"]).exits(0);
    project.write("web/seamlint.toml", format!("extends = ['..']\n{config}"));
    project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("`seam` has grown");
}
