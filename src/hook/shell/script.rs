//! Follows a script in order, with its folder and its variables.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tree_sitter::{Node, Parser};

use super::programs::{self, Does};
use super::runners;
use super::words::{Surroundings, children, text_of};
use super::{Effects, Reach, Target, UNKNOWN};

const MOST_DEPTH: usize = 500;
/// Scripts inside scripts, as with `sh -c`.
const MOST_SCRIPTS: usize = 100;
/// So many rounds of loops are followed one by one. After that a loop runs once, with all of its values.
const MOST_ROUNDS: usize = 32;
/// Longer than any system allows.
const MOST_PATH_BYTES: usize = 1 << 15;

struct Follower {
    surroundings: Surroundings,
    effects: Effects,
    depth: usize,
    scripts: usize,
    spare_rounds: usize,
}

pub fn follow(script: &str, folder: &Path, home: Option<&Path>) -> Effects {
    let variables = home.map(|it| ("HOME".to_owned(), vec![it.to_string_lossy().into_owned()])).into_iter().collect();
    let surroundings = Surroundings { folder: folder.to_owned(), variables };
    let mut follower =
        Follower { surroundings, effects: Effects::default(), depth: 0, scripts: 0, spare_rounds: MOST_ROUNDS };
    follower.script(script);
    follower.effects
}

/// Git Bash spells `C:/work` as `/c/work`.
fn native(typed: &str, is_windows: bool) -> Cow<'_, str> {
    match typed.as_bytes() {
        [b'/', drive, b'/', ..] if is_windows && drive.is_ascii_alphabetic() => {
            format!("{}:{}", char::from(drive.to_ascii_uppercase()), &typed[2..]).into()
        }
        _ => typed.into(),
    }
}

fn field<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

/// The redirects of a statement, with those that follow the start of a here-document.
fn redirects(node: Node<'_>) -> Vec<Node<'_>> {
    let own = children(node).into_iter().filter(|it| it.kind().ends_with("_redirect"));
    own.flat_map(|redirect| std::iter::once(redirect).chain(field(redirect, "redirect"))).collect()
}

impl Follower {
    fn script(&mut self, source: &str) {
        self.scripts += 1;
        let mut parser = Parser::new();
        let is_ready = self.scripts <= MOST_SCRIPTS && parser.set_language(&tree_sitter_bash::LANGUAGE.into()).is_ok();
        let tree = is_ready.then(|| parser.parse(source, None)).flatten();
        self.effects.is_garbled |= tree.as_ref().is_none_or(|it| it.root_node().has_error());
        if let Some(tree) = tree {
            self.visit(tree.root_node(), source, &[]);
        }
    }

    /// `outer` are redirects that the grammar hangs on a whole list, though they belong to its last command.
    fn visit<'t>(&mut self, node: Node<'t>, source: &str, outer: &[Node<'t>]) {
        if self.depth > MOST_DEPTH {
            self.effects.is_garbled = true;
            return;
        }
        self.depth += 1;
        match node.kind() {
            "redirected_statement" => self.redirected(node, source, outer),
            "list" | "pipeline" | "negated_command" => {
                let parts = children(node);
                for (index, part) in parts.iter().enumerate() {
                    self.visit(*part, source, if index + 1 == parts.len() { outer } else { &[] });
                }
            }
            "command" => self.command(node, source, outer),
            _ => {
                outer.iter().for_each(|redirect| self.redirect(*redirect, source));
                self.other(node, source);
            }
        }
        self.depth -= 1;
    }

    fn visit_children(&mut self, node: Node, source: &str) {
        children(node).into_iter().for_each(|child| self.visit(child, source, &[]));
    }

    fn redirected<'t>(&mut self, node: Node<'t>, source: &str, outer: &[Node<'t>]) {
        let body = node.child_by_field_name("body");
        if let Some(body) = body {
            self.visit(body, source, &[&redirects(node), outer].concat());
        }
        // A pipeline can go on after the start of a here-document.
        children(node).into_iter().filter(|it| Some(*it) != body).for_each(|it| match body {
            Some(_) => children(it).into_iter().for_each(|inner| self.visit(inner, source, &[])),
            None => self.visit(it, source, &[]),
        });
    }

    fn other(&mut self, node: Node, source: &str) {
        match node.kind() {
            "subshell" | "command_substitution" | "process_substitution" => {
                return self.apart(|inner| inner.visit_children(node, source));
            }
            "file_redirect" => self.redirect(node, source),
            "variable_assignment" | "for_statement" => {
                let values = self.words(field(node, "value"), source);
                let values = if values.is_empty() { vec![UNKNOWN.into()] } else { values };
                if let Some(name) = node.child_by_field_name("name").or(node.child_by_field_name("variable")) {
                    let name = text_of(name, source);
                    if node.kind() == "for_statement" && (2..=self.spare_rounds).contains(&values.len()) {
                        return self.rounds(node, source, name, values);
                    }
                    self.surroundings.variables.insert(name.to_owned(), values);
                }
            }
            _ => {}
        }
        self.visit_children(node, source);
    }

    /// One by one, as in `cp old/$f $f` both words have the same value.
    fn rounds(&mut self, node: Node, source: &str, name: &str, values: Vec<String>) {
        self.spare_rounds -= values.len();
        // A round may be the last, or may not assign: afterwards a variable has any round's value.
        let mut left: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        let start = self.surroundings.folder.clone();
        for value in values {
            self.surroundings.variables.insert(name.to_owned(), vec![value]);
            // An earlier round's `cd` may have failed, been skipped, or been undone by `cd -`.
            if self.surroundings.folder != start {
                self.apart(|inner| {
                    inner.surroundings.folder.clone_from(&start);
                    inner.visit_children(node, source);
                });
            }
            self.visit_children(node, source);
            for (name, values) in &self.surroundings.variables {
                left.entry(name.clone()).or_default().extend(values.iter().cloned());
            }
        }
        for (name, all) in left {
            let last = self.surroundings.variables.entry(name).or_default();
            let earlier = Vec::from_iter(all.difference(&last.iter().cloned().collect()).cloned());
            last.splice(..0, earlier);
        }
    }

    /// In a shell of its own, whose `cd` and variables do not last.
    fn apart(&mut self, work: impl FnOnce(&mut Self)) {
        let outside = self.surroundings.clone();
        work(self);
        self.surroundings = outside;
    }

    fn words<'t>(&self, nodes: impl IntoIterator<Item = Node<'t>>, source: &str) -> Vec<String> {
        nodes.into_iter().flat_map(|word| self.surroundings.expand(word, source)).collect()
    }

    fn redirect(&mut self, node: Node, source: &str) {
        let Some(destination) = node.child_by_field_name("destination") else { return };
        let operator = source.get(node.start_byte()..destination.start_byte()).unwrap_or_default().trim();
        let is_descriptor = operator.ends_with('&') && destination.kind() == "number";
        if operator.contains('>') && !is_descriptor && !operator.ends_with('-') {
            self.words([destination], source).iter().for_each(|path| self.touch(path, Reach::Content));
        }
    }

    fn touch(&mut self, typed: &str, reach: Reach) {
        let path = self.surroundings.folder.join(&*native(typed, cfg!(windows)));
        let is_device = |path: &Path| path.starts_with("/dev") && !path.starts_with("/dev/shm");
        let is_stream = (is_device(&path) || is_device(Path::new(typed))) && !typed.contains("..");
        if path.as_os_str().len() > MOST_PATH_BYTES {
            self.effects.is_garbled = true;
        } else if !is_stream && !typed.is_empty() {
            self.effects.targets.push(Target { path, reach });
        }
    }

    fn command<'t>(&mut self, node: Node<'t>, source: &str, outer: &[Node<'t>]) {
        self.visit_children(node, source);
        outer.iter().for_each(|redirect| self.redirect(*redirect, source));
        let all_redirects = [&redirects(node), outer].concat();
        // The grammar takes arguments that follow a redirect for more destinations.
        let late = (all_redirects.iter())
            .flat_map(|it| field(*it, "destination").into_iter().skip(1).chain(field(*it, "argument")));
        let words = self.words(field(node, "name").into_iter().chain(field(node, "argument")).chain(late), source);
        let plain = runners::unwrapped(&words);
        let program = plain.first().map_or("", String::as_str);
        if program == "apply_patch" {
            self.effects.patched_in.get_or_insert_with(|| self.surroundings.folder.clone());
        }
        let inner = runners::script_in(&words, program).map(|it| Does::Run(it.to_owned()));
        let words = runners::seamlint_in(&words, program).unwrap_or(plain);
        for does in programs::read(&words, &self.surroundings.folder).into_iter().chain(inner) {
            match does {
                Does::Touch(path, reach) => self.touch(&path, reach),
                Does::Enter(folder) => self.enter(folder),
                Does::Run(script) => self.apart(|inner| inner.script(&script)),
                Does::RunInput => {
                    let parts = all_redirects.iter().flat_map(|it| children(*it));
                    for body in parts.filter(|it| it.kind() == "heredoc_body") {
                        self.apart(|inner| inner.script(text_of(body, source)));
                    }
                }
            }
        }
        self.effects.commands.push(words);
    }

    fn enter(&mut self, folder: Option<String>) {
        let home = || self.surroundings.variables.get("HOME")?.first().cloned();
        let entered = self
            .surroundings
            .folder
            .join(&*native(&folder.or_else(home).unwrap_or_else(|| UNKNOWN.into()), cfg!(windows)));
        let is_followed = entered.as_os_str().len() <= MOST_PATH_BYTES;
        self.surroundings.folder = if is_followed { entered } else { Path::new("/").join(UNKNOWN.to_string()) };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_git_bash_path_names_its_drive_only_on_windows() {
        for (typed, is_windows, path) in
            [("/c/work/a", true, "C:/work/a"), ("/c/work", false, "/c/work"), ("/cd/a", true, "/cd/a")]
        {
            assert_eq!(super::native(typed, is_windows), path);
        }
    }
}
