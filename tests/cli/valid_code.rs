//! Patterns judge valid code that tree-sitter's grammars reject, and their prefilter hides nothing.

use crate::support::Project;

fn with_rule(language: &str, search: &str, example: &str) -> Project {
    let rule = format!(
        "kind = 'pattern'\nlanguages = ['{language}']\nmessage = 'm'\n{search}\n[examples]\nflagged = [{example:?}]\n"
    );
    Project::with(&[("seamlint.toml", ""), ("rules/r.toml", &rule)])
}

#[test]
fn a_pattern_with_no_words_finds_its_match_beside_what_the_grammar_rejects() {
    let table = [
        ("typescript", "a.ts", "let rows: import('./m').Row[] = a == a;"),
        ("typescript", "a.ts", "await load<typeof import('./é')>(a == a);"),
        ("typescript", "a.ts", "class Box<in out T> { m() { a == a } }"),
        ("typescript", "a.ts", "interface F {\n  (n: 1): A\n  <A>(a: A): B\n}\na == a"),
        ("typescript", "a.ts", "export default function (a: A): B;\nexport default function () { a == a }"),
        ("typescript", "a.ts", "let f: ({ a }?: A) => void = a == a;"),
        ("typescript", "a.ts", "interface A {\n  a?: string\n  in2?: string\n}\na == a"),
        ("typescript", "a.ts", "export type * from './m';\na == a"),
        ("typescript", "a.tsx", "<a href='?a&b=1'>Save & close {a == a}</a>"),
        ("typescript", "a.tsx", "styled.div<{ on: boolean }>`${a == a}`"),
        ("javascript", "a.js", "const b = a == a; export { b as void };"),
        ("javascript", "a.js", "const f = () => {}\n[...b].map(a == a)"),
        ("rust", "a.rs", "fn f() { check(str![[\"a\"]], a == a); }"),
        ("rust", "a.rs", "fn f() { let J { #[cfg(unix)] mode, .. } = g(a == a); }"),
        ("rust", "a.rs", "---\n[dependencies]\nx = '1'\n---\nfn f() { a == a; }"),
        ("go", "a.go", "package a\nvar p = new(a == a)\n"),
    ];
    for (language, path, code) in table {
        let example = match language {
            "rust" => "fn f() { a == a; }",
            "go" => "package a\nvar b = a == a\n",
            _ => "a == a",
        };
        let project = with_rule(language, "pattern = '$A == $A'", example);
        project.write(path, code);
        let run = project.lint(&[]).finds(&[&format!("new {path}")]);
        assert_eq!(run.findings()[0]["code"], "a == a", "{code}");
    }
}

#[test]
fn a_word_after_an_ellipsis_is_not_required() {
    let project = with_rule("javascript", "pattern = \"import $$$ from 'kit'\"", "import a from 'kit'");
    project.write("a.js", "import 'kit'\n");
    project.lint(&[]).finds(&["new a.js"]);
}

#[test]
fn constraints_and_utils_say_which_files_need_parsing() {
    let table = [
        "pattern = '$F($$$)'\nconstraints = { F = { regex = '^later$' } }",
        "rule = { matches = 'a' }\nutils = { a = { matches = 'b' }, b = { pattern = 'later($$$)' } }",
    ];
    for search in table {
        let project = with_rule("javascript", search, "later()");
        project.write("broken.js", "f(;\n");
        project.write("a.js", "later(1);\n");
        project.lint(&[]).finds(&["new a.js"]);
    }
    let either =
        "rule = { any = [{ pattern = '$F()' }, { pattern = 'new A' }] }\nconstraints = { F = { regex = '^later$' } }";
    let project = with_rule("javascript", either, "later()");
    project.write("a.js", "new A;\n");
    project.lint(&[]).finds(&["new a.js"]);
}

#[test]
fn comments_and_keywords_may_stand_between_a_patterns_words() {
    let table = [
        ("javascript", "new Function($$$)", "new Function()", "a.js", "new /* Old */ Function(a)"),
        ("javascript", "process.exit()", "process.exit()", "a.js", "process // See 4.2\r\n  .exit()"),
        ("javascript", "function save() {}", "function save() {}", "a.js", "async function\u{a0}save() {}"),
        ("rust", "m!(a b)", "fn f() { m!(a b); }", "a.rs", "fn f() { m!(a as b); }"),
        ("python", "os.system($A)", "os.system(a)", "a.py", "(os  # No 1\n  .system(a))"),
        ("python", "os.system($A)", "os.system(a)", "a.py", "os \\\n  .system(a)"),
        ("rust", "fs::write($$$)", "fn f() { fs::write(a); }", "a.rs", "fn f() { fs /* A /* B */ C */ ::write(a); }"),
    ];
    for (language, pattern, example, path, code) in table {
        let project = with_rule(language, &format!("pattern = '{pattern}'"), example);
        project.write(path, code);
        project.lint(&[]).finds(&[&format!("new {path}")]);
    }
}

#[test]
fn a_file_is_not_parsed_for_words_that_stand_apart() {
    let project = with_rule("javascript", "pattern = 'new Function($$$)'", "new Function()");
    project.write("apart.js", "new Map(); f(Function;\n");
    project.write("longer.js", "new FunctionTable(;\n");
    project.lint(&[]).finds(&[]).exits(0);
    project.write("together.js", "new Function(;\n");
    project.lint(&[]).exits(2);
}
