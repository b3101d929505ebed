//! Tells whoever forgot to stage a register.

use std::collections::BTreeMap;

use super::Session;
use crate::base::escape::shell_word;
use crate::engine::{self, Outcome, Request};
use crate::files::Overlay;
use crate::workspace::{Registers, Settings};

/// What to run, if the registers on disk would settle some of what fails in the index.
pub fn advice(session: &Session, request: &Request, outcome: &Outcome) -> Option<String> {
    let failures = |outcome: &Outcome| outcome.problems.len() + outcome.findings.iter().filter(|it| it.fails()).count();
    let index = &*session.checkout.files;
    let disk = index.outside().filter(|_| outcome.exit_code() != 0)?;
    let mut replaced = BTreeMap::new();
    for project in &outcome.projects {
        let [staged, saved] = [index, disk].map(|files| Registers::read(files, project, &mut Settings::default()));
        let (staged, saved): (BTreeMap<_, _>, BTreeMap<_, _>) = (staged.texts().collect(), saved.texts().collect());
        for path in staged.keys().chain(saved.keys()) {
            let [was, is] = [&staged, &saved].map(|all| all.get(path).map(|it| it.text.replace("\r\n", "\n")));
            replaced.extend((was != is).then(|| ((*path).to_owned(), is.map(String::into_bytes))));
        }
    }
    let paths: Vec<_> = replaced.keys().map(|it| shell_word(&session.checkout.shown(it)).into_owned()).collect();
    let with_saved = Some(replaced)
        .filter(|it| !it.is_empty())
        .map(|replaced| engine::lint(&Overlay::on(&session.checkout.files, replaced), request))?;
    let settled = if with_saved.exit_code() == 0 { "this" } else { "some of this" };
    (failures(&with_saved) < failures(outcome)).then(|| {
        format!("help: changes to a register that are not staged would settle {settled}: git add {}", paths.join(" "))
    })
}
