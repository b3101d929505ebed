//! Damaged patches, commands and payloads get a well-formed reply, and crash nothing.

use super::{GENERIC, configured, edit, patch, shell};
use crate::support::writer;

const PIECES: [&str; 20] = [
    "\n", "\"", "'", "\\", "$(", "${", "{a,b}", "*", "é", "\0", "..", "/", "<<", ">", "@@", "*** ", "-", "[", "~", " ",
];

fn mutated(random: &mut fastrand::Rng, text: &str) -> String {
    let mut parts: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..random.usize(1..5) {
        let start = random.usize(..parts.len());
        let end = (start + random.usize(..6)).min(parts.len());
        parts.splice(start..end, random.choice(PIECES).map(str::to_owned));
    }
    parts.concat()
}

#[test]
fn no_input_crashes_the_hook() {
    let project =
        configured("[hooks.events]\npre_tool_use = ['lint-write', 'protect', 'scope']\n[hooks.roles]\nmain = ['lib/']");
    let body = format!(
        "*** Update File: lib/clean.mjs\n@@\n-export const answer = 42;\n+{}*** End of File\n*** Add File: b.py\n+x\n",
        writer("save")
    );
    let script = "cd lib; F=\"$PWD/a b\"; for f in *.{mjs,py}; do sed -i -e s/a/b/ $f > ~/x; done; bash -c 'cp -r ../lib x' <<EOF\nx\nEOF";
    let payload = edit("lib/clean.mjs", "42", "43").to_string();
    let mut random = fastrand::Rng::with_seed(8);
    let damaged = (0..40).flat_map(|_| {
        [
            patch(&mutated(&mut random, &body)).to_string(),
            shell(&mutated(&mut random, script)).to_string(),
            mutated(&mut random, &payload),
        ]
    });
    let extreme = [
        "$(".repeat(5_000),
        "a && ".repeat(5_000),
        format!("rm {}", "{a,b}".repeat(200)),
        "eval ".repeat(500),
        format!("A=aaaa;{}", "A=$A$A;".repeat(100)),
    ];
    for input in damaged.chain(extreme.map(|it| shell(&it).to_string())).chain(["[".repeat(100_000)]) {
        let run = project.pipe(&GENERIC, &input);
        assert!(run.json()["decision"].is_string() && (0..=2).contains(&run.code), "{input}");
        assert!(!run.err.contains("panicked") && !run.out.contains("crashed"), "{input}\n{}", run.err);
    }
}
