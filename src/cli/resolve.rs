//! `seamlint resolve`.

use super::Session;
use crate::base::escape::shell_word;
use crate::base::lock::Lock;
use crate::base::problem::Result;
use crate::base::text::one_line;
use crate::base::toml_file::conflict_marker;
use crate::engine;
use crate::files::Index;
use crate::register::Draft;
use crate::register::merge::{self, Merged};
use crate::register::site::Sanction;
use crate::register::wording::{code_of, last_words, place_of};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Arguments {
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let (checkout, git) = (&session.checkout, session.checkout.git());
    let lock = Lock::acquire(&checkout.top)?;
    let workspace = Workspace::load(&*checkout.files, &session.request(&[]).selection).whole()?;
    let index = git.is_repository().then(|| Index::read(&git)).transpose()?;
    let conflicts = index.as_ref().map(Index::conflicts).unwrap_or_default();
    let (mut lines, mut drafts, mut settled, mut is_left) = (Vec::new(), Vec::new(), Vec::new(), false);
    for member in &workspace.members {
        let rules = member.registers.rules()?;
        let is_conflicted = |(path, text): &(&str, &_)| conflicts.contains_key(path) || conflict_marker(text).is_some();
        for (path, _) in member.registers.texts().filter(is_conflicted) {
            let read = |object: Option<&str>| {
                object.map_or(Ok(Vec::new()), |it| git.run(&["cat-file", "--filters", &format!("--path={path}"), it]))
            };
            let stages = conflicts.get(path).map(|&[base, ours, theirs]| Ok([read(base)?, read(ours)?, read(theirs)?]));
            let rule = rules.iter().find(|it| member.project.register_path(&it.id) == path);
            let respell =
                |path: &str, code: &str| rule.map_or_else(|| code.to_owned(), |it| it.matcher().respell(path, code));
            let shown = checkout.shown(path);
            let Some(merged) = merge::merge(path, Draft::read(&checkout.top, path)?, stages.transpose()?, &respell)?
            else {
                lines.push(format!(
                    "{shown} has no markers left; when it is right, run: git add {}",
                    shell_word(&shown)
                ));
                is_left = true;
                continue;
            };
            lines.extend(describe(&shown, &merged, arguments.dry_run));
            is_left |= !merged.contested.is_empty();
            settled.extend(Some(path).filter(|it| merged.contested.is_empty() && conflicts.contains_key(it)));
            drafts.push(merged.draft);
        }
    }
    let last = if lines.is_empty() {
        "no register has a merge conflict"
    } else {
        "next, `seamlint lint` shows whether the merged code still has these sites"
    };
    lines.push(last.to_owned());
    if arguments.dry_run {
        session.console.say(lines)?;
    } else {
        engine::save(&lock, &checkout.top, &drafts, || session.console.record(lines))?;
        if !settled.is_empty() {
            git.run(&[&["--literal-pathspecs", "add", "--force", "--"], &settled[..]].concat())?;
        }
    }
    Ok(u8::from(is_left))
}

fn describe(shown: &str, merged: &Merged, is_dry: bool) -> Vec<String> {
    let mut lines = vec![format!("{} {shown}", if is_dry { "would merge" } else { "merged" })];
    for entry in &merged.removed {
        lines.push(format!(
            "one side removed {}: {}",
            place_of(&entry.sanction.identity),
            code_of(&entry.sanction.identity)
        ));
        lines.extend(last_words(entry));
    }
    lines.extend(merged.comments.iter().map(|it| format!("one side removed the comment {it}")));
    for [ours, theirs] in &merged.contested {
        lines.push(format!("the sides disagree on {}: {}", place_of(&ours.identity), code_of(&ours.identity)));
        lines.extend([format!("  ours: {}", terms(ours)), format!("  theirs: {}", terms(theirs))]);
    }
    if !merged.contested.is_empty() {
        lines.push(format!(
            "both entries are kept and marked; delete one of each pair, or the marks if the code has both sites, and then run: git add {}",
            shell_word(shown)
        ));
    }
    lines
}

fn terms(sanction: &Sanction) -> String {
    let owner = sanction.owner.as_ref().map(|it| format!(", owned by {it}")).unwrap_or_default();
    let expires = sanction.expires.map(|it| format!(", until {it}")).unwrap_or_default();
    format!("\"{}\"{owner}{expires}", one_line(sanction.reason.as_deref().unwrap_or_default()))
}
