//! A .gitignore means what it means to git.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::fixtures::seeds;
use crate::support::{Project, Run, writer};

const FOLDERS: [&str; 8] = ["", "", "a/", "b/", "a/b/", "a/a/b/", "d.js/", "x /"];
const NAMES: [&str; 14] = [
    "a.js", "b.js", "ab.js", "C.js", "1.js", ".a.js", "a b.js", " a.js", "#a.js", "!a.js", "[a].js", "{a,b}.js",
    "$a.js", "é.js",
];
/// Windows allows no such names.
const UNIX_NAMES: [&str; 3] = ["*.js", "?.js", "a\\b.js"];
/// `a**` is left out: before a slash, some versions of git let it span folders, against their manual.
#[rustfmt::skip]
const SEGMENTS: [&str; 51] = [
    "a", "a", "b", "b", "d.js", "x", "x\\ ", "*", "*", "**", "**", "***", "a*", "**b.js", "?", "*.js", "*.JS",
    "?.js", "??.js", ".*", "c.js", "[ab]", "[ab].js", "[!a].js", "[^a].js", "[a-c]*", "[c-a].js", "[]a]*", "[a",
    "[[:digit:]].js", "[[:upper:]]*", "[[:space:]]*", "[[:nope:]]*", "[é].js", "a[/]b", "\\#a.js", "\\!a.js",
    "\\[a\\].js", "\\*.js", "\\?.js", "a\\ b.js", "a\\\\b.js", "\\a.js", "a\\", "*.{js,map}", "{a,b}", "{a", "$*",
    ".", "..", "",
];

fn pick<'a>(random: &mut Rng, from: &[&'a str]) -> &'a str {
    from[random.usize(..from.len())]
}

fn line(random: &mut Rng) -> String {
    let count = [1, 1, 1, 2, 2, 3][random.usize(..6)];
    let mut segments: Vec<_> = (0..count).map(|_| pick(random, &SEGMENTS)).collect();
    if random.usize(..4) == 0 {
        segments[count - 1] = pick(random, &NAMES);
    }
    let start = pick(random, &["", "", "", "", "", "", "/", "/", "**/", "!", "!", "!", "!/", "#", " ", "!!"]);
    let start = if matches!(start, " " | "!!") && segments[0].starts_with("**") { "" } else { start };
    let end = pick(random, &["", "", "", "", "", "", "", "", "/", "/", "/**", "  ", "/ ", "\\ ", "\t", " # note"]);
    format!("{start}{}{end}", segments.join("/"))
}

fn ignore_file(random: &mut Rng) -> String {
    let (mark, newline) = (pick(random, &["", "", "", "\u{feff}"]), pick(random, &["\n", "\n", "\r\n"]));
    let lines: Vec<_> = (0..random.usize(1..7)).map(|_| line(random)).collect();
    format!("{mark}{}{}", lines.join(newline), pick(random, &[newline, newline, "", "\r"]))
}

#[test]
fn what_is_ignored_is_what_git_ignores() {
    let names = [&NAMES[..], if cfg!(unix) { &UNIX_NAMES } else { &[] }].concat();
    let folders = &FOLDERS[..FOLDERS.len() - usize::from(cfg!(windows))];
    let (mut ignored_in_all, mut kept_in_all, mut negated) = (0, 0, 0);
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let project = Project::with(&[("kept.py", "")]);
        project.git(&["init", "-q"]);
        // Many small trees share a repository, to spare processes.
        let (mut files, mut ignores) = (BTreeSet::new(), Vec::new());
        for tree in 0..25 {
            files.extend(
                (0..20).map(|_| format!("t{tree}/{}{}", pick(&mut random, folders), pick(&mut random, &names))),
            );
            ignores.push(format!("t{tree}/.gitignore"));
            ignores.extend((0..2).map(|_| format!("t{tree}/{}.gitignore", pick(&mut random, folders))));
        }
        files.iter().for_each(|path| project.write(path, "fs.writeFileSync(p, JSON.stringify(v));"));
        ignores.iter().for_each(|path| project.write(path, ignore_file(&mut random)));
        project.write(".gitignore", format!("{}\n!/t*/\n!/kept.py\n", line(&mut random)));
        ignores.push(".gitignore".to_owned());

        let arguments = ["-c", "core.ignoreCase=false", "check-ignore", "--stdin", "-z", "--verbose"];
        let asked: String = files.iter().map(|path| format!("{path}\0")).collect();
        let answer = Run::of(project.command("git").args(arguments), asked).exits(0).out;
        let fields: Vec<_> = answer.split_terminator('\0').collect();
        // Each match is a source, a line, a pattern and a path.
        let (unignored, ignored): (Vec<_>, Vec<_>) = fields.chunks(4).partition(|it| it[2].starts_with('!'));
        let ignored: BTreeSet<_> = ignored.iter().map(|it| it[3]).collect();

        let findings = project.lint(&[]).findings();
        let judged: BTreeSet<_> = findings.iter().map(|it| it["path"].as_str().unwrap()).collect();
        for path in &files {
            let by_git = ignored.contains(path.as_str());
            let governing = || {
                let above = ignores.iter().filter(|it| path.starts_with(it.trim_end_matches(".gitignore")));
                above.map(|it| (it, project.read(it))).collect::<Vec<_>>()
            };
            assert_eq!(!judged.contains(path.as_str()), by_git, "seed {seed}: {path:?} under {:?}", governing());
        }
        (ignored_in_all, kept_in_all) = (ignored_in_all + ignored.len(), kept_in_all + judged.len());
        negated += unignored.len();
    }
    assert!(ignored_in_all > 500 && kept_in_all > 500 && negated > 100, "{ignored_in_all}, {kept_in_all}, {negated}");
}

#[test]
fn what_git_cannot_read_as_a_pattern_hides_nothing() {
    let utf16: Vec<u8> = "\u{feff}gen\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [&b"*.{js,map}\n"[..], b"{gen,out}/\n", b"gen # built\n", &utf16] {
        let project = Project::with(&[("gen/a.js", &writer("a"))]);
        project.write(".gitignore", text);
        project.lint(&[]).exits(1).finds(&["new gen/a.js"]);
    }
}

#[cfg(unix)]
#[test]
fn a_linked_gitignore_is_not_followed() {
    let project = Project::with(&[("gen/a.js", &writer("a")), ("patterns", "gen\n")]);
    project.link(".gitignore", "patterns");
    project.lint(&[]).exits(1).finds(&["new gen/a.js"]);
}

#[test]
fn only_tracked_source_that_is_hidden_draws_a_warning() {
    let project = Project::with(&[
        ("ok.js", ""),
        (".gitignore", "lib/\n"),
        ("src/lib/a.js", &writer("a")),
        ("src/lib/notes.txt", ""),
    ]);
    project.commit();
    project.git(&["add", "-f", "src/lib/notes.txt"]);
    assert_eq!(project.run(&[]).exits(0).says("1 skipped").err, "");
    project.git(&["add", "-f", "src/lib/a.js"]);
    for flags in [&[][..], &["--staged"]] {
        project
            .lint(flags)
            .exits(0)
            .says("warning: a .gitignore hides 1 tracked source file from the scan: src/lib/a.js");
    }
    project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("src/lib/a.js (named by a .gitignore)");
    // The warning names this as its cure.
    project.write("seamlint.toml", "exclude = ['src/lib']");
    assert_eq!(project.run(&[]).exits(0).err, "");
}

#[cfg(unix)]
#[test]
fn two_files_that_a_register_spells_alike_are_both_judged() {
    let project = Project::sanctioned(&[("a/b.js", &writer("kept"))]);
    project.write("a\\b.js", writer("other"));
    project.lint(&[]).exits(1).says("state.other");
    project.write("a\\b.js", writer("kept") + "(((");
    project.lint(&[]).exits(2);
}
