//! Replays a repository's history, and counts the reasons that `relink` carries.
//!
//! `cargo bench --bench replay -- REPOSITORY [COMMITS [END]]` adopts three rules COMMITS first-parent commits before END,
//! in a clone of its own. At each later commit it runs `relink`, prints what was paired and what may have been missed,
//! and settles the rest. `SEAMLINT` names another binary to try.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CONFIG: &str = "version = 1\n[rules.durable-write]\n[rules.silent-catch]\n[rules.wall-clock]\n";
/// The lines that are shown on each side of a site.
const AROUND: usize = 3;

struct Replay<'a> {
    clone: &'a Path,
    binary: String,
}

impl Replay<'_> {
    fn git(&self, arguments: &[&str]) -> Result<String> {
        let output = Command::new("git").current_dir(self.clone).args(arguments).output()?;
        if !output.status.success() {
            return Err(format!("git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// A commit may have a file that does not parse, so the exit code says little.
    fn seamlint(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        Ok(Command::new(&self.binary).current_dir(self.clone).args(arguments).output()?.stdout)
    }

    fn findings(&self) -> Result<Vec<Value>> {
        let report: Value = serde_json::from_slice(&self.seamlint(&["lint", "--format", "json"])?)?;
        match report["errors"].get(0) {
            Some(error) => Err(error.to_string().into()),
            None => Ok(report["findings"].as_array().cloned().unwrap_or_default()),
        }
    }

    /// Makes the tree green, and returns its sites.
    fn settle(&self, commit: &str) -> Result<Vec<Value>> {
        self.seamlint(&["prune", "--force"])?;
        self.seamlint(&["init", "--adopt", "--reason", &format!("Adopted at {commit}.")])?;
        self.findings()
    }

    fn excerpt(&self, commit: &str, site: &Value) -> String {
        let (path, line) = (site["path"].as_str().unwrap_or_default(), site["line"].as_u64().unwrap_or(1) as usize);
        let text = self.git(&["show", &format!("{commit}:{path}")]).unwrap_or_default();
        let lines = text.lines().zip(1_usize..).filter(|(_, number)| number.abs_diff(line) <= AROUND);
        let shown = lines
            .map(|(text, number)| format!("\n    {} {:.140}", if number == line { '>' } else { ' ' }, text.trim()));
        format!("  {path}:{line} ({}){}", site["symbol"].as_str().unwrap_or_default(), shown.collect::<String>())
    }
}

fn with_status<'a>(findings: &'a [Value], status: &'a str) -> impl Iterator<Item = &'a Value> {
    findings.iter().filter(move |it| it["status"] == status)
}

/// Stale entries beside new sites with the same rule and code. Only reading tells whether they are one site.
fn suspects(findings: &[Value]) -> Vec<(&Value, &Value)> {
    let mut new: Vec<_> = with_status(findings, "new").collect();
    let mut suspects: Vec<(&Value, &Value)> = Vec::new();
    // Each entry is shown with the site that is most like it.
    for keys in [&["rule", "code", "symbol"][..], &["rule", "code", "path"], &["rule", "code"]] {
        for stale in with_status(findings, "stale") {
            let is_taken = suspects.iter().any(|(taken, _)| std::ptr::eq(*taken, stale));
            let same = new.iter().position(|site| !is_taken && keys.iter().all(|key| site[key] == stale[key]));
            suspects.extend(same.map(|index| (stale, new.remove(index))));
        }
    }
    suspects
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let source = std::fs::canonicalize(arguments.first().ok_or("usage: replay REPOSITORY [COMMITS [END]]")?)?;
    let count: usize = arguments.get(1).map_or(Ok(300), |it| it.parse())?;
    let folder = tempfile::tempdir()?;
    let binary = std::env::var("SEAMLINT").unwrap_or_else(|_| env!("CARGO_BIN_EXE_seamlint").to_owned());
    let replay = Replay { clone: folder.path(), binary };
    replay.git(&["clone", "-q", "--shared", "--no-checkout", &source.to_string_lossy(), "."])?;
    let code = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "py", "rs", "go", "gitignore"]
        .map(|it| format!("*.{it}"));
    replay.git(
        &[
            &["sparse-checkout", "set", "--no-cone", "/seamlint.toml", "/registers/"],
            &code.each_ref().map(String::as_str)[..],
        ]
        .concat(),
    )?;
    let end = arguments.get(2).map_or("HEAD", String::as_str);
    let listed = replay.git(&["rev-list", "--first-parent", "--reverse", "-n", &(count + 1).to_string(), end])?;
    let commits: Vec<_> = listed.lines().collect();
    let first = commits.first().ok_or("there is no commit")?;
    replay.git(&["checkout", "-qf", first])?;
    std::fs::write(folder.path().join("seamlint.toml"), CONFIG)?;
    let mut sites = replay.settle(first)?;

    let mut totals = BTreeMap::from([("adopted at first", sites.len()), ("commits", commits.len() - 1)]);
    for (before, commit) in commits.iter().zip(&commits[1..]) {
        replay.git(&["checkout", "-qf", commit])?;
        let found = replay.findings()?;
        if found.iter().all(|it| it["status"] == "sanctioned" || it["status"] == "unjudged") {
            sites = found;
            continue;
        }
        let show = |what: &str, old: &Value, new: &Value| {
            let was = sites.iter().find(|it| it["register"] == old["register"]).unwrap_or(old);
            println!(
                "{what} {commit:.10} {}\n{}\n{}",
                new["rule"],
                replay.excerpt(before, was),
                replay.excerpt(commit, new)
            );
        };
        with_status(&found, "moved").for_each(|it| show("CARRIED", it, it));
        let is_elsewhere = |it: &&Value| ["path", "symbol"].iter().any(|key| it[key] != it["previous"][key]);
        with_status(&found, "changed")
            .for_each(|it| show(if is_elsewhere(&it) { "MOVED-AND-CHANGED" } else { "CHANGED" }, it, it));
        let suspects = suspects(&found);
        suspects.iter().for_each(|(old, new)| show("UNPAIRED", old, new));
        replay.seamlint(&["relink"])?;
        let left = replay.findings()?;
        let counts = [
            ("red commits", 1),
            ("carried", with_status(&left, "sanctioned").count() - with_status(&found, "sanctioned").count()),
            ("changed", with_status(&left, "changed").count()),
            ("new", with_status(&left, "new").count()),
            ("stale", with_status(&left, "stale").count()),
            ("stale beside a new site with its code", suspects.len()),
        ];
        counts.into_iter().for_each(|(name, count)| *totals.entry(name).or_default() += count);
        sites = replay.settle(commit)?;
    }
    totals.iter().for_each(|(name, total)| println!("{total:6} {name}"));
    Ok(())
}
