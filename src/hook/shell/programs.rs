//! Which of their arguments common programs write to.

use std::path::{Path, PathBuf};

use super::{Reach, UNKNOWN};
use crate::base::paths;
use crate::hook::locate;

/// Of a folder that is copied, this many files are followed to their new places.
const MOST_COPIED_FILES: usize = 2_000;

/// These edit files in place if they are given `-i`.
const EDITORS: [&str; 4] = ["sed", "gsed", "perl", "ruby"];

pub enum Does {
    Touch(String, Reach),
    /// With no folder, it goes home.
    Enter(Option<String>),
    Run(String),
    /// It runs the script on its standard input.
    RunInput,
}

/// A command's arguments, sorted into options and operands.
struct Arguments<'a> {
    options: Vec<(&'a str, Option<&'a str>)>,
    operands: Vec<&'a str>,
}

impl<'a> Arguments<'a> {
    /// `valued` are the options that take a value.
    fn new(words: &'a [String], valued: &[&str]) -> Self {
        let (mut options, mut operands) = (Vec::new(), Vec::new());
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            // In `-ne`, the last letter is the one that can take a value.
            let ends_group = |option: &&&str| !word.starts_with("--") && word.ends_with(option.trim_start_matches('-'));
            match word.split_once('=') {
                _ if word == "--" => operands.extend(words.by_ref()),
                _ if !word.starts_with('-') || word == "-" => operands.push(word),
                Some((name, value)) if word.starts_with("--") => options.push((name, Some(value))),
                _ if valued.iter().any(|it| spells(word, it) || (it.len() == 2 && ends_group(&it))) => {
                    options.push((word, words.next()));
                }
                _ => options.push((word, None)),
            }
        }
        Self { options, operands }
    }

    fn option(&self, letter: char, long: &str) -> Option<Option<&'a str>> {
        let is_it = |name: &str| spells(name, long) || (!name.starts_with("--") && name.contains(letter));
        self.options.iter().find(|(name, _)| is_it(name)).map(|(_, value)| *value)
    }
}

/// git and GNU programs take any start of a long option, as in `--sour` for `--source`.
fn spells(written: &str, option: &str) -> bool {
    written == option || (written.len() > "--".len() && written.starts_with("--") && option.starts_with(written))
}

fn touching<'a>(paths: impl IntoIterator<Item = &'a str>, reach: Reach) -> Vec<Does> {
    paths.into_iter().filter(|path| *path != "-").map(|path| Does::Touch(path.to_owned(), reach)).collect()
}

pub fn read(words: &[String], folder: &Path) -> Vec<Does> {
    let Some((program, rest)) = words.split_first() else { return Vec::new() };
    let operands = |valued: &[&str]| Arguments::new(rest, valued).operands;
    let output = |letter: char, long: &str| {
        touching(Arguments::new(rest, &[&format!("-{letter}"), long]).option(letter, long).flatten(), Reach::Content)
    };
    match program.as_str() {
        "cd" | "pushd" => {
            let known = |it: &&str| if *it == "-" { UNKNOWN.into() } else { (*it).to_owned() };
            vec![Does::Enter(operands(&[]).first().map(known))]
        }
        "popd" => vec![Does::Enter(Some(UNKNOWN.into()))],
        "eval" => vec![Does::Run(rest.join(" "))],
        "sh" | "bash" | "zsh" | "dash" | "ksh" => {
            let arguments = Arguments::new(rest, &["-o"]);
            let script = arguments.option('c', "").and(arguments.operands.first());
            vec![script.map_or(Does::RunInput, |script| Does::Run((*script).to_owned()))]
        }
        "rm" | "rmdir" | "unlink" | "trash" => touching(operands(&[]), Reach::Removal),
        "tee" | "sponge" => touching(operands(&[]), Reach::Content),
        "touch" | "truncate" | "shred" => touching(operands(&["-s", "-r", "-d", "-t", "-n"]), Reach::Content),
        "chmod" | "chown" | "chgrp" => {
            let operands = operands(&[]);
            touching(operands.iter().copied().skip(usize::from(operands.len() > 1)), Reach::Content)
        }
        "mv" | "cp" | "ln" | "install" | "rsync" => transfer(program, rest, folder),
        editor if EDITORS.contains(&editor) => in_place(program, rest),
        "dd" => touching(rest.iter().filter_map(|word| word.strip_prefix("of=")), Reach::Content),
        "curl" | "sort" => output('o', "--output"),
        "wget" => output('O', "--output-document"),
        "find" => find(rest),
        "git" => git(rest, folder),
        "awk" | "gawk" => {
            let arguments = Arguments::new(rest, &["-i", "-f", "-v", "-F", "--include"]);
            let edits = arguments.option('i', "--include").flatten().is_some_and(|it| it.starts_with("inplace"));
            let files = arguments.operands.iter().copied().skip(usize::from(arguments.option('f', "").is_none()));
            touching(files.filter(|_| edits), Reach::Content)
        }
        "patch" => {
            let arguments = Arguments::new(rest, &["-i", "-p", "-o", "-d", "-r", "--input", "--output"]);
            let target = arguments.option('o', "--output").flatten().or(arguments.operands.first().copied());
            touching(target.filter(|_| !rest.iter().any(|it| it == "--dry-run")), Reach::Content)
        }
        "seamlint" => {
            let arguments = Arguments::new(rest, &["--sarif-file"]);
            touching(arguments.options.iter().filter(|it| it.0 == "--sarif-file").filter_map(|it| it.1), Reach::Content)
        }
        other => cmdlet(&other.to_lowercase(), rest, folder),
    }
}

/// PowerShell's, whose options have one dash and may name the paths.
fn cmdlet(name: &str, words: &[String], folder: &Path) -> Vec<Does> {
    let is_option = |word: &str, names: &[&str]| names.iter().any(|it| word.eq_ignore_ascii_case(it));
    let is_other_value =
        |at: usize| at > 0 && is_option(&words[at - 1], &["-Value", "-Encoding", "-ItemType", "-InputObject"]);
    let paths =
        || (0..words.len()).filter(|&at| !words[at].starts_with('-') && !is_other_value(at)).map(|at| &words[at]);
    match name {
        "set-content" | "add-content" | "clear-content" | "out-file" | "new-item" => {
            touching(paths().next().map(String::as_str), Reach::Content)
        }
        "remove-item" | "del" => touching(paths().map(String::as_str), Reach::Removal),
        "move-item" | "rename-item" => transfer("mv", &paths().cloned().collect::<Vec<_>>(), folder),
        "copy-item" => transfer("cp", &paths().cloned().collect::<Vec<_>>(), folder),
        _ => Vec::new(),
    }
}

fn transfer(program: &str, words: &[String], folder: &Path) -> Vec<Does> {
    let valued: &[&str] = match program {
        "rsync" => &["--exclude", "--include", "-e"],
        "install" => &["-t", "--target-directory", "-m", "-o", "-g"],
        _ => &["-t", "--target-directory"],
    };
    let mut arguments = Arguments::new(words, valued);
    let named = arguments.option('t', "--target-directory").flatten();
    let Some(destination) = named.or_else(|| arguments.operands.pop()) else { return Vec::new() };
    // `host:/srv/app/`, but not `C:/app/`.
    if program == "rsync" && destination.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains('/'))
    {
        return Vec::new();
    }
    let is_into = (destination.ends_with('/') || folder.join(destination).is_dir())
        && arguments.option('T', "--no-target-directory").is_none();
    let mut does = match program {
        "mv" => touching(arguments.operands.iter().copied(), Reach::Removal),
        // What a link leads to can be written under another name afterwards.
        "ln" => touching(arguments.operands.iter().copied(), Reach::Content),
        _ => Vec::new(),
    };
    for source in arguments.operands {
        let is_contents = source.ends_with("/.") || (program == "rsync" && source.ends_with('/'));
        let name = Path::new(source).file_name().filter(|_| is_into && !is_contents);
        let (from, to) = (folder.join(source), Path::new(destination).join(name.unwrap_or_default()));
        let files = (program != "ln" && from.is_dir()).then(|| locate::files_at(&from).take(MOST_COPIED_FILES));
        let mut landed: Vec<_> =
            files.into_iter().flatten().filter_map(|file| Some(to.join(file.strip_prefix(&from).ok()?))).collect();
        if landed.is_empty() {
            landed.push(to);
        }
        does.extend(landed.iter().map(|path| Does::Touch(path.to_string_lossy().into_owned(), Reach::Content)));
    }
    does
}

fn in_place(program: &str, words: &[String]) -> Vec<Does> {
    let is_sed = program.ends_with("sed");
    let valued: &[&str] = if is_sed { &["-e", "-f", "--expression", "--file"] } else { &["-e", "-E"] };
    let arguments = Arguments::new(words, valued);
    // The name of a module, as in `-Mstrict`, is no group of letters.
    let is_letters =
        |name: &str| !name.starts_with("--") && (is_sed || !matches!(name.get(..2), Some("-M" | "-I" | "-r")));
    let edits = |name: &str| spells(name, "--in-place") || (is_letters(name) && name.contains('i'));
    if !arguments.options.iter().any(|(name, _)| edits(name)) {
        return Vec::new();
    }
    let has_script = arguments.options.iter().any(|(name, value)| value.is_some() && !spells(name, "--in-place"));
    // On macOS an empty word follows `-i`.
    let operands = arguments.operands.into_iter().filter(|it| !it.is_empty());
    touching(operands.skip(usize::from(!has_script)), Reach::Content)
}

/// Which files it finds is not followed, only where it starts.
fn find(words: &[String]) -> Vec<Does> {
    let runs_writer = |pair: &[String]| {
        pair[0].starts_with("-exec")
            && matches!(paths::file_name(&pair[1]), "rm" | "mv" | "truncate" | "tee" | "unlink")
    };
    let edits = |at: usize| {
        let program = words.get(at + 1).map(|it| paths::file_name(it)).filter(|it| EDITORS.contains(it));
        words[at].starts_with("-exec") && program.is_some_and(|it| !in_place(it, &words[at + 2..]).is_empty())
    };
    let writes =
        words.iter().any(|it| it == "-delete") || words.windows(2).any(runs_writer) || (0..words.len()).any(edits);
    touching(
        words.iter().map(String::as_str).take_while(|it| writes && !it.starts_with(['-', '(', '!'])),
        Reach::Content,
    )
}

/// The options before git's verb, each with its value, and the words from the verb on.
fn git_parts(mut words: &[String]) -> (Vec<(&str, &str)>, &[String]) {
    let (valued, mut options) =
        (["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"], Vec::new());
    loop {
        let (option, rest) = match words {
            [name, value, rest @ ..] if valued.contains(&name.as_str()) => ((&**name, &**value), rest),
            [word, rest @ ..] if word.starts_with('-') => (word.split_once('=').unwrap_or((word, "")), rest),
            _ => return (options, words),
        };
        options.push(option);
        words = rest;
    }
}

/// The folders that git's paths start from. With a work tree elsewhere, it writes there and still changes this index.
fn git_bases(options: &[(&str, &str)], folder: &Path) -> Vec<PathBuf> {
    let values = |name: &'static str| options.iter().filter(move |it| it.0 == name).map(|it| it.1);
    let base: PathBuf = values("-C").collect();
    let is_apart = |tree: &PathBuf| !locate::real(&folder.join(&base)).starts_with(locate::real(&folder.join(tree)));
    let tree = values("--work-tree").next_back().map(|it| base.join(it)).filter(is_apart);
    tree.into_iter().chain([base]).collect()
}

/// `git add` does too, but it takes no staged text away that the work tree still has.
pub fn may_change_index(command: &[String]) -> bool {
    let harmless = ["status", "diff", "log", "show", "add", "branch", "fetch", "ls-files", "rev-parse"];
    command.split_first().is_some_and(|(program, words)| {
        program == "git" && git_parts(words).1.first().is_some_and(|verb| !harmless.contains(&verb.as_str()))
    })
}

fn git(words: &[String], folder: &Path) -> Vec<Does> {
    let (general, words) = git_parts(words);
    git_bases(&general, folder).iter().flat_map(|base| git_verb(words, base, folder)).collect()
}

fn git_verb(words: &[String], base: &Path, folder: &Path) -> Vec<Does> {
    let arguments = Arguments::new(words, &["-s", "--source", "-b", "-B"]);
    let Some((&command, operands)) = arguments.operands.split_first() else { return Vec::new() };
    let mut paths: Vec<_> = operands.iter().map(|it| base.join(it).to_string_lossy().into_owned()).collect();
    let only_unstages = arguments.option('S', "--staged").is_some() && arguments.option('W', "--worktree").is_none();
    match command {
        // `git rm -r --cached . && git add .` only reads the ignore files again.
        "rm" if words.iter().any(|it| it == "--cached") => touching(paths.iter().map(String::as_str), Reach::Content),
        "rm" => touching(paths.iter().map(String::as_str), Reach::Removal),
        "mv" => transfer("mv", &paths, folder),
        "checkout" | "restore" if !only_unstages => {
            // Before `--`, the first word may be a branch, even one that is named like a folder.
            let after_dashes = words.iter().skip_while(|it| *it != "--").skip(1).count();
            let is_path = |it: &str| it.ends_with(['/', '.']) || folder.join(it).is_file();
            let is_branch =
                command == "checkout" && paths.len() > after_dashes && (after_dashes > 0 || !is_path(&paths[0]));
            paths.drain(..usize::from(is_branch));
            let names_commit = [('s', "--source"), ('S', "--staged")]
                .iter()
                .any(|(short, long)| arguments.option(*short, long).is_some());
            touching(
                paths.iter().map(String::as_str),
                Reach::Restoration { is_from_index: !is_branch && !names_commit },
            )
        }
        _ => Vec::new(),
    }
}
