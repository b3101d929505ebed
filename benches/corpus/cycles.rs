//! Finding import cycles, beside tools that do only that.

use std::path::Path;

use crate::race::{Runner, race};
use crate::{Result, SEAMLINT, scratch};

const RULE: &str = r#"kind = "import"
message = "a cycle"
cycles = true
[examples]
flagged = [{ "a.js" = 'import "./b";', "b.js" = 'import "./a";' }]"#;
const LINT: [&str; 5] = [SEAMLINT, "--format", "concise", "--rule", "cycles"];

/// A project with the rule, and with `copies` of a folder of the corpus.
fn project(source: &Path, copies: usize) -> Result<tempfile::TempDir> {
    // Django's JavaScript is in these two folders, and ruff does not read it.
    let project = scratch(&[
        ("seamlint.toml", "exclude = ['templates/', 'static/']"),
        ("rules/cycles.toml", RULE),
        ("package.json", "{}"),
    ])?;
    for copy in 0..copies {
        Runner::new("copy", project.path(), &["cp", "-r", &source.to_string_lossy(), &format!("c{copy}")]).seconds()?;
    }
    Ok(project)
}

pub fn cycles(corpus: &Path) -> Result<()> {
    let rivals = [
        ("js/effect-3.9.0/src", "rev-dep", &["rev-dep", "circular", "--algorithm", "SCC"][..]),
        ("py/Django-5.1.2", "ruff analyze graph", &["ruff", "analyze", "graph", "--config", "src = ['c0']"][..]),
    ];
    for (source, name, words) in rivals {
        let (once, tenfold) = (project(&corpus.join(source), 1)?, project(&corpus.join(source), 10)?);
        let seamlint = |name, folder| Runner::new(name, folder, &LINT);
        race(source, &[Runner::new(name, once.path(), words).allowing_any_exit(), seamlint("seamlint", once.path())])?;
        let sizes = [seamlint("once", once.path()), seamlint("ten times", tenfold.path())];
        race("ten times the files", &sizes)?;
        sizes.iter().try_for_each(Runner::print_memory)?;
    }
    Ok(())
}
