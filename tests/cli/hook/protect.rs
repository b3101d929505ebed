//! `protect`.

use serde_json::json;

use super::{CLEAN, configured, decides, edit, shell, tool, write};
use crate::support::{Project, REGISTER, writer};

fn project() -> Project {
    Project::sanctioned(&[
        ("seamlint.toml", "[hooks]\nprotect = ['/docs/policy/']\n"),
        ("lib/a.mjs", &writer("save")),
        ("docs/policy/rules.md", "No."),
        ("apps/web/seamlint.toml", "registers-dir = 'allowed'\n"),
        ("apps/web/a.mjs", CLEAN),
        ("backup/registers/durable-write.toml", ""),
    ])
}

#[test]
fn what_decides_what_passes_cannot_be_written() {
    let project = project();
    for path in [
        REGISTER,
        "lib/../registers/new.toml",
        "Seamlint.TOML",
        "lib/seamlint.toml",
        "rules/own.toml",
        "apps/web/allowed/durable-write.toml",
        "docs/policy/new.md",
        ".claude/settings.local.json",
        ".clinerules/hooks/PreToolUse",
        ".seamlint/hooks/s1/baseline.state",
    ] {
        decides(&project, &write(path, ""), "block").says("is protected");
    }
    decides(&project, &edit(REGISTER, "not there", "x"), "block");
    decides(&project, &tool("Delete", json!({ "path": "registers" })), "block");
    decides(&project, &write("lib/.gitignore", "*"), "ask");
    decides(&project, &write("lib/registers/own.toml", ""), "allow");
    decides(&project, &tool("Read", json!({ "file_path": REGISTER })), "allow");
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    let project = project();
    for (link, target) in
        [("folder", "registers"), ("file", REGISTER), ("dangling", "registers/new.toml"), ("loop", "loop")]
    {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    for path in ["folder/durable-write.toml", "file", "dangling", "folder/../seamlint.toml"] {
        decides(&project, &write(path, ""), "block");
        decides(&project, &shell(&format!("echo > {path}")), "block");
    }
    decides(&project, &shell("rm file loop; echo > loop"), "allow");
}

#[test]
fn shell_commands_are_judged_by_what_they_change() {
    let project = project();
    let blocked = [
        "echo x >> @",
        "> @",
        "ls 2>&1 &> \"@\"",
        "cat <<EOF > @\nx\nEOF",
        "cat > @ <<'EOF'\nx\nEOF",
        "cat <<EOF | tee @\nx\nEOF",
        "echo x | sudo -u me tee -a @ >/dev/null",
        "tee >/dev/null @",
        "sed -i 's/a/b/' @",
        "sed -Ei.bak -e 's/a/b/' @",
        "perl -pi -e 's/a/b/' @",
        "mv @ /tmp/x",
        "mv x.toml registers/",
        "cp -r backup/. .",
        "cp -t registers x.toml",
        "/bin/rm -rf registers",
        "rm -rf apps",
        "rm -r ./*",
        "rm reg*/dur?ble-*",
        "rm {x,seamlint}.toml",
        "rm regis'ters'/durable\\-write.toml",
        "cd lib && echo x > ../@",
        "cd registers; truncate -s 0 durable-write.toml",
        "F=@; echo > \"$F\"",
        "for f in registers/*; do : > $f; done",
        "{ echo a; echo b; } > @",
        "echo > \"$(git rev-parse --show-toplevel)/@\"",
        "echo $(rm @)",
        "bash -lc 'rm @'",
        "sh <<EOF\nrm @\nEOF",
        "dd if=x of=@",
        "F='a @'; rm $F",
        "git rm @",
        "git checkout main -- @",
        "find registers -name '*.toml' -delete",
        "ln -s registers r",
        "seamlint sanction lib/a.mjs:1 --reason 'because I say so, at length'",
        "npx -y seamlint --color never sanction a:1",
        "python3 -m seamlint --import r.sarif sanction a:1",
        "./target/debug/seamlint init --adopt --reason x",
        "seamlint prune --force",
        "seamlint relink a.js b.js:1",
        "pnpm exec seamlint prune --force",
        "seamlint hook uninstall --platform claude",
        "yarn seamlint sanction a:1",
        "uv -q run --group dev seamlint --color never sanction a:1",
        "any-runner --of tomorrow seamlint==2 prune --force",
        "npx -p seamlint seamlint sanction a:1",
        "cargo run -q -- sanction a:1",
        "cargo run -p seamlint -- prune --force",
        "nix-shell --run 'seamlint init --adopt'",
        "poetry run rm @",
        "git checkout other -- registers/new.toml",
        "git checkout HEAD~3 -- 'registers/*.toml'",
        "git checkout main registers",
        "git rm --cached @",
        "awk -i inplace 1 @",
        "patch -p1 @ < x.diff",
        "seamlint lint --sarif-file=@",
        "find registers -exec sed -i s/a/b/ {} +",
        "echo {} > ~/.claude/settings.json",
        "echo {} > .github/copilot/settings.json",
        "echo > DOCS/Policy/rules.md",
    ];
    let allowed = [
        "cat @ | grep -i reason > notes.txt 2>&1",
        "sed -n 1,5p @",
        "wc -l < @",
        "cp @ copy.txt",
        "git diff @; git add @; git commit -m 'seamlint sanction; rm @'",
        "echo 'rm @' # > @",
        "cat > notes.md <<EOF\nrm @\nEOF",
        "(cd registers; ls); echo > a.toml",
        "rm -rf lib \"$SCRATCH\"",
        "mv lib/a.mjs .",
        "find . -name '*.pyc' -delete",
        "seamlint prune && seamlint lint && git push --force",
        "seamlint sanction --help",
        "npm rm rules",
        "pip install seamlint --force",
        "cargo test -p seamlint sanction",
        "cargo test -- sanction",
        "cargo run -- prune --force",
        "grep -c 'seamlint sanction' notes.md; echo seamlint sanction",
        "find registers -exec grep -i lock {} +",
        "awk 1 @",
        "cp seamlint.toml /tmp/; cp -r . /tmp/scratch-copy; echo > /tmp/scratch-copy/.gitignore",
        "git checkout registers",
        "git rm -r --cached . && git add .",
        "d=$(mktemp -d); rm -rf \"$d/registers\"",
    ];
    for (commands, decision) in [
        (&blocked[..], "block"),
        (&allowed, "allow"),
        (&["seamlint relink", "seamlint relink --rule wall-clock", "echo lib >> .gitignore"], "ask"),
    ] {
        commands.iter().for_each(|it| drop(decides(&project, &shell(&it.replace('@', REGISTER)), decision)));
    }
    decides(&project, &tool("run_shell_command", json!({ "command": "rm *", "dir_path": "registers" })), "block");
}

#[test]
fn a_piped_patch_starts_in_the_folder_that_the_command_enters() {
    let patch = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: rules.md\n+Yes.\n*** End Patch\nEOF";
    decides(&project(), &shell(&format!("cd docs/policy && {patch}")), "block").says("docs/policy/rules.md");
    decides(&project(), &shell(patch), "allow");
}

#[test]
fn scripts_are_followed_through_lines_loops_and_several_patches() {
    let project = configured("");
    let argv = |words: &[&str]| tool("shell", json!({ "command": words }));
    decides(&project, &argv(&["bash", "-lc", "set -e\necho 'x' > seamlint.toml"]), "block");
    decides(&project, &shell("for f in seamlint.toml notes.md; do cp /tmp/$f $f; done"), "block");
    decides(&project, &shell("for f in seamlint.toml b; do [ -f $f ] && found=$f; done; rm $found"), "block");
    decides(&project, &shell("p=x; for f in seamlint.toml b; do rm -f $p; p=$f; done"), "block");
    decides(&project, &shell("for d in a b; do cd $d; done; rm ../../seamlint.toml"), "block");
    decides(&project, &shell("for d in docs .; do cd $d; rm -f *; cd -; done"), "block");
    decides(&project, &shell("for d in gone .; do if [ -d $d ]; then cd $d; rm seamlint.toml; fi; done"), "block");
    decides(&project, &shell("for d in rules docs; do mv $d.md $d/; done"), "allow");
    let adding =
        format!("*** Begin Patch\n*** Add File: a.mjs\n+{}\n*** End Patch", writer("save").trim().replace('\n', "\n+"));
    decides(&project, &argv(&["apply_patch", &adding]), "block").says("a.mjs:1");
    let harmless = "*** Begin Patch\n*** Add File: b.txt\n+b\n*** End Patch";
    decides(&project, &shell(&format!("apply_patch <<'A'\n{harmless}\nA\napply_patch <<'B'\n{adding}\nB")), "block");
}

#[test]
fn copies_that_leave_the_project_are_free() {
    let project = configured("");
    for command in
        ["cp seamlint.toml \"$TMPDIR/\"", "d=$(mktemp -d /tmp/try.XXXX); cp -r . \"$d\"", "rsync -az ./ web:/srv/app/"]
    {
        decides(&project, &shell(command), "allow");
    }
}

#[test]
fn a_folder_is_not_restored_over_a_reason_that_is_not_committed() {
    let project = Project::sanctioned(&[("a.mjs", &writer("a"))]);
    project.commit();
    project.write("b.mjs", writer("b"));
    for decision in ["allow", "block"] {
        for command in ["git restore .", "git checkout -- .", "git checkout ."] {
            decides(&project, &shell(command), decision);
        }
        project.sanction("b.mjs:1").exits(0);
    }
    decides(&project, &shell("git checkout registers/"), "block");
    project.git(&["add", "."]);
    decides(&project, &shell("git restore ."), "allow");
    decides(&project, &shell("git -C . status && git restore . && git --no-pager diff"), "allow");
    decides(&project, &shell("git restore --stag ."), "allow");
    project.write("main", "");
    for command in [
        "git checkout HEAD -- .",
        "git checkout main -- .",
        "git restore -SW .",
        "git restore --source=HEAD .",
        "git restore --sourc=HEAD .",
        "git restore --stag --work .",
        "sed --in-pl=.bak s/a/b/ seamlint.toml",
        "cp --target . old/seamlint.toml",
        "git reset; git restore .",
        "git -C status reset; git restore .",
        "git --work-tree . restore -SW .",
        "git --work-tree=../out rm --cached seamlint.toml",
        "git --git-dir .git --no-pager checkout HEAD -- registers",
        "git -C registers -C .. checkout HEAD -- registers",
        "git -C / --work-tree \"$PWD\" --git-dir=\"$PWD/.git\" checkout HEAD -- registers",
    ] {
        decides(&project, &shell(command), "block");
    }
    project.git(&["restore", "--source=HEAD", "registers"]);
    decides(&project, &shell("git restore ."), "block");
}
