//! Code actions. Each is an edit of registers that the editor applies, so it can be seen and undone.

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::positions::shared_ends;
use super::view::View;
use crate::base::document::Document;
use crate::base::encoding;
use crate::base::text::clip;
use crate::engine::upkeep::{self, Terms};
use crate::engine::{self, Finding};
use crate::register::site::Sanction;
use crate::register::verdict::{Status, Verdict};
use crate::register::wording::reason_of;
use crate::register::{Change, Draft};

/// Shows a place: `[uri, range]`.
pub const OPEN: &str = "seamlint.open";
const BLANK_REASON: &str = "reason = \"\"";
/// Each action reads its register again, and a selection may cover a whole file.
const MOST_FINDINGS: usize = 20;

/// Whether its action moves or drops a reason. Only a run over the whole tree can say that this is right.
pub fn needs_whole_run(finding: &Finding) -> bool {
    matches!(finding.verdict.status(), Status::Stale | Status::Moved | Status::Changed)
}

impl View<'_> {
    pub fn actions(&self, path: &str, at: &Range<usize>) -> Value {
        let unsettled = self.findings_at(path, at).into_iter().filter(|it| it.verdict.status() != Status::Sanctioned);
        let of_finding = |finding: &Finding| {
            let (title, change) = self.remedy(finding)?;
            let is_new = matches!(change, Change::Add(_));
            let drafts = engine::drafts(&|path| self.folder.bytes(path), [(finding, change)]).ok()?;
            let here = finding.source().into_iter().chain(finding.register()).filter(|it| it.path() == path);
            let diagnostics: Vec<_> = here.map(|it| self.diagnostic(finding, it)).collect();
            let mut action =
                json!({ "title": title, "kind": "quickfix", "diagnostics": diagnostics, "edit": self.edit(&drafts) });
            if let Some(command) = drafts.first().filter(|_| is_new).and_then(|it| self.opening(it)) {
                action["command"] = command;
            }
            Some(action)
        };
        unsettled.take(MOST_FINDINGS).filter_map(of_finding).collect()
    }

    fn remedy(&self, finding: &Finding) -> Option<(String, Change)> {
        let id = &finding.rule.id;
        let reason = || finding.verdict.entry().map(|it| clip(&reason_of(it), 80).into_owned()).unwrap_or_default();
        match &finding.verdict {
            _ if needs_whole_run(finding) && !self.is_proved(finding) => None,
            Verdict::New(site) if finding.rule.policy.bar(&site.identity).is_none() => {
                let identity = site.identity.clone();
                let blank =
                    Sanction { identity, reason: Some(String::new()), owner: None, expires: None, is_adopted: false };
                Some((format!("Sanction this {id} site, and type its reason"), Change::Add(blank)))
            }
            Verdict::Moved(..) => {
                Some((format!("Relink the {id} entry to this site: {}", reason()), upkeep::relinked(finding)?))
            }
            Verdict::Changed(..) => {
                let kept = upkeep::sanction(finding, &Terms { reason: None, owner: None, expires: None }, self.today);
                Some((format!("Keep the reason for the changed {id} site: {}", reason()), kept.ok()??))
            }
            _ => {
                // An edit that is never saved would leave the site without its reason.
                let is_saved = || finding.entry_in_tree().is_none_or(|it| self.folder.is_saved(&it.path));
                // A site may have moved to the project around this one, which only `seamlint prune` looks into.
                let is_outermost = || self.folder.checkout.outermost_project().is_none();
                let entry = upkeep::prunable(finding, false).filter(|_| is_outermost() && is_saved())?;
                Some((format!("Prune the stale {id} entry: {}", reason()), Change::Remove(entry.clone())))
            }
        }
    }

    /// As for `prune` and `relink`: the run had no error, and the site is in no file that could not be judged.
    fn is_proved(&self, finding: &Finding) -> bool {
        let unjudged: Vec<_> = self.folder.unjudged.values().flatten().cloned().collect();
        self.folder.problems.is_empty()
            && !self.folder.unjudged.contains_key(&finding.path())
            && !upkeep::may_be_hidden(&unjudged, |it| self.folder.text(&it.path()))(finding)
    }

    fn edit(&self, drafts: &[Draft]) -> Value {
        let replacement = |draft: &Draft| {
            let (old, new) = (Document::decode("", &draft.before), encoding::decode(&draft.after));
            let range = changed_lines(&old.text, &new);
            let text = &new[range.start..new.len() - (old.text.len() - range.end)];
            json!([{ "range": self.client.units.range(&old, range), "newText": text }])
        };
        if !self.client.can("/workspace/workspaceEdit/documentChanges") && !self.client.can_create_files() {
            return json!({ "changes": drafts.iter().map(|it| (self.uri(&it.path), replacement(it))).collect::<Map<_, _>>() });
        }
        let steps = drafts.iter().flat_map(|draft| {
            let (uri, buffer) = (self.uri(&draft.path), self.folder.buffers.get(&draft.path));
            let is_missing = self.folder.text(&draft.path).is_none() && self.client.can_create_files();
            let created =
                is_missing.then(|| json!({ "kind": "create", "uri": uri, "options": { "ignoreIfExists": true } }));
            let document = json!({ "uri": uri, "version": buffer.and_then(|it| it.version) });
            created.into_iter().chain([json!({ "textDocument": document, "edits": replacement(draft) })])
        });
        json!({ "documentChanges": steps.collect::<Vec<_>>() })
    }

    /// The command that puts the cursor between the quotes of the new entry's reason.
    fn opening(&self, draft: &Draft) -> Option<Value> {
        let new = Document::decode("", &draft.after);
        let start = changed_lines(&encoding::decode(&draft.before), &new.text).start;
        let at = start + new.text[start..].find(BLANK_REASON)? + BLANK_REASON.len() - 1;
        let arguments = json!([self.uri(&draft.path), self.client.units.range(&new, at..at)]);
        Some(json!({ "title": "Type the reason", "command": OPEN, "arguments": arguments }))
    }
}

/// The whole lines of `old` that differ in `new`. An edit must not cut a CRLF in two.
fn changed_lines(old: &str, new: &str) -> Range<usize> {
    let (start, end) = shared_ends(old, new);
    let end = old.len() - end;
    old[..start].rfind('\n').map_or(0, |at| at + 1)..old[end..].find('\n').map_or(old.len(), |at| end + at + 1)
}
