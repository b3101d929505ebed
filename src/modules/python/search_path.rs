//! The folders that a script adds to `sys.path`, as far as its literals spell them.

use crate::base::text::is_word_character;
use std::sync::LazyLock;

use regex::Regex;

/// So many variables deep is a folder followed, and so many additions are read.
const MOST_DEPTH: usize = 3;
const MOST_ADDITIONS: usize = 16;

static ADDITION: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?m-u)^[ \t]*sys\.path\.(?:append|insert)\(").ok());

/// Each as a path below some folder above the script: `lib` for `join(dirname(__file__), "..", "lib")`.
pub(super) fn added(text: &str) -> Vec<String> {
    // Most runs then never compile the regex.
    if !text.contains("sys.path.") {
        return Vec::new();
    }
    let additions = ADDITION.iter().flat_map(|it| it.find_iter(text));
    let path = |found: regex::Match| {
        let mut literals = Vec::new();
        add_literals(&text[found.end()..], &text[..found.start()], 0, &mut literals);
        let all = literals.into_iter().flat_map(|it| it.split(['/', '\\']));
        all.filter(|it| !matches!(*it, "" | "." | "..") && !it.contains('{')).collect::<Vec<_>>().join("/")
    };
    additions.take(MOST_ADDITIONS).map(path).filter(|it| !it.is_empty()).collect()
}

/// Those of the first line of `code`, and of the assignment in `before` that gives its first variable a value.
fn add_literals<'t>(code: &'t str, before: &'t str, depth: usize, literals: &mut Vec<&'t str>) {
    let line = code.lines().next().and_then(|it| it.split('#').next()).unwrap_or_default();
    let parts = || line.split(['"', '\'']);
    let names = parts().step_by(2).flat_map(|it| it.split(|it| !is_word_character(it)));
    let value_of = |name: &str| before.lines().rev().find_map(|it| it.trim().strip_prefix(name)?.strip_prefix(" = "));
    let assigned = names.filter(|it| !it.is_empty() && depth < MOST_DEPTH).take(MOST_ADDITIONS).find_map(value_of);
    assigned.into_iter().for_each(|it| add_literals(it, before, depth + 1, literals));
    literals.extend(parts().skip(1).step_by(2));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_spelled_by_its_literals() {
        let table = [
            ("sys.path.append('lib')", "lib"),
            ("sys.path.insert(0, os.path.join(os.path.dirname(__file__), '..', 'src', 'lib'))  # 'why'", "src/lib"),
            ("ROOT = Path(__file__).parent / 'a'\nLIB = ROOT / \"b\"\nif x:\n    sys.path.insert(0, str(LIB))", "a/b"),
            ("sys.path.append(f'{root}/web')\r\nsys.path.append(os.getcwd() + '/web/core')", "web web/core"),
            ("sys.path.append(os.getcwd())\n# sys.path.append('old')", ""),
        ];
        for (code, folders) in table {
            assert_eq!(added(code).join(" "), folders, "{code}");
        }
    }
}
