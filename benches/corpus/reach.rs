//! What it costs to follow values across files.

use std::path::Path;

use crate::race::{Runner, race};
use crate::{Result, SEAMLINT, scratch};

const LINT: [&str; 3] = [SEAMLINT, "--format", "concise"];

pub fn reach(corpus: &Path) -> Result<()> {
    for language in ["js", "py", "rs", "go"] {
        // The config must be inside the project, so each project gets a copy of the corpus.
        let project = |reach: &str| -> Result<_> {
            let project = scratch(&[("seamlint.toml", &format!("reach = '{reach}'"))])?;
            Runner::new("copy", project.path(), &["cp", "-r", &corpus.join(language).to_string_lossy(), language])
                .seconds()?;
            Ok(project)
        };
        let (alone, linked) = (project("file")?, project("project")?);
        race(language, &[Runner::new("file", alone.path(), &LINT), Runner::new("project", linked.path(), &LINT)])?;
    }
    Ok(())
}

/// Each file hands its arguments to the next, and the last one writes.
pub fn chain(_: &Path) -> Result<()> {
    for (title, back) in [("a chain of files", ""), ("a cycle of files", "if (again) f0(p, t);")] {
        let project = |length: usize| {
            let link = |n: usize| {
                format!("import {{ f{0} }} from './f{0}.js';\nexport function f{n}(p, t) {{ f{0}(p, t); }}", n + 1)
            };
            let start = "import { f0 } from './f0.js';\n";
            let last = format!("{start}export function f{length}(p, t) {{ {back} fs.writeFileSync(p, t); }}");
            let texts = (0..length).map(link).chain([last]).zip(0..).map(|(text, n)| (format!("f{n}.js"), text));
            let files: Vec<_> =
                texts.chain([("main.js".to_owned(), format!("{start}f0(p, JSON.stringify(a));"))]).collect();
            scratch(&files)
        };
        let (short, long) = (project(100)?, project(1_000)?);
        race(title, &[Runner::new("100", short.path(), &LINT), Runner::new("1,000", long.path(), &LINT)])?;
    }
    Ok(())
}

/// Each file of one Go package writes, with a path and data from two others.
pub fn package(_: &Path) -> Result<()> {
    let project = |size: usize| {
        let file = |n: usize| {
            let text = format!(
                "package p\nimport \"os\"\nfunc Save{n}(p string) {{ os.WriteFile(name{}(p), text{}(), 0o644) }}\n\
                 func name{n}(p string) string {{ return p + \".txt\" }}\nfunc text{n}() []byte {{ return nil }}\n",
                (n + 1) % size,
                (n + 2) % size
            );
            (format!("f{n}.go"), text)
        };
        let files: Vec<_> = (0..size).map(file).collect();
        scratch(&files)
    };
    let (small, large) = (project(500)?, project(5_000)?);
    race("one Go package", &[Runner::new("500", small.path(), &LINT), Runner::new("5,000", large.path(), &LINT)])?;
    Ok(())
}
