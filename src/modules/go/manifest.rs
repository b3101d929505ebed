//! `go.mod` and `go.work`.

use std::sync::Arc;

use crate::base::document::Document;
use crate::modules::{Gap, Seen};

const DIRECTIVES: [&str; 11] =
    ["module", "go", "toolchain", "godebug", "require", "exclude", "replace", "retract", "tool", "ignore", "use"];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Manifest {
    pub module: String,
    pub requires: Vec<String>,
    /// A module, and the folder that stands in for it.
    pub replaces: Vec<(String, String)>,
    /// The folders of a workspace's modules.
    pub uses: Vec<String>,
}

pub(super) fn parse(document: &Arc<Document>) -> Seen<Manifest> {
    let (mut manifest, mut block) = (Manifest::default(), None);
    for range in (1..).map_while(|line| document.line(line)) {
        let code = document.text[range.clone()]
            .split("//")
            .next()
            .unwrap_or_default()
            .replace('(', " ( ")
            .replace(')', " ) ")
            .replace("=>", " => ");
        let mut words: Vec<_> = code.split_whitespace().map(|it| it.trim_matches(['"', '`'])).collect();
        let fault = |cause: String| Err(Gap::in_manifest(document.at(range.clone()), cause));
        if let Some((directive, _)) = block.as_ref().filter(|_| !matches!(words[..], [] | [")"])) {
            words.insert(0, *directive);
        }
        match words[..] {
            [] => {}
            [")"] if block.take().is_some() => {}
            [first, ..] if !DIRECTIVES.contains(&first) => return fault(format!("`{first}` is no directive of Go's")),
            [_, "(", ")"] => {}
            [first, "("] => block = DIRECTIVES.into_iter().find(|it| *it == first).map(|it| (it, range.clone())),
            [.., "("] => return fault("the block above this line is never closed".to_owned()),
            ["module", name] => manifest.module = name.to_owned(),
            ["require", name, _] => manifest.requires.push(name.to_owned()),
            ["replace", name, .., "=>", folder] => manifest.replaces.push((name.to_owned(), folder.to_owned())),
            ["replace", _, .., "=>", _, _] => {}
            ["use", folder] => manifest.uses.push(folder.to_owned()),
            [first] | [first @ ("module" | "require" | "replace" | "use"), ..] => {
                return fault(format!("this `{first}` is malformed"));
            }
            _ => {}
        }
    }
    match block {
        Some((_, start)) => Err(Gap::in_manifest(document.at(start), "this block is never closed")),
        None if manifest.module.is_empty() && document.path.ends_with(".mod") => {
            Err(Gap::in_manifest(document.at(0..0), "it has no `module` line"))
        }
        None => Ok(manifest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manifest_is_read_or_its_fault_has_a_line() {
        let text = "module \"a/b\" // note\r\ngo 1.26\nrequire (\n\tc v1 // indirect\n)\nreplace c v1 => ../c\nreplace d=>e v2\n";
        let found = parse(&Document::new("go.mod", text)).unwrap();
        assert_eq!(
            (&*found.module, found.requires, found.replaces),
            ("a/b", vec!["c".into()], vec![("c".into(), "../c".into())])
        );
        for (text, line) in [
            ("go 1", 1),
            ("module a\nrequire (\nb v1", 2),
            ("module a\n\nmodul b", 3),
            ("module a\nreplace b", 2),
            ("module", 1),
            ("module a\n<<<<<<< HEAD", 2),
        ] {
            assert_eq!(parse(&Document::new("go.mod", text)).unwrap_err().at.as_ref().unwrap().line(), line, "{text}");
        }
    }
}
