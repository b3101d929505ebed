//! A folder's findings, placed in the files as the user sees them now.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;
use serde_json::{Value, json};

use super::client::Client;
use super::folder::Folder;
use super::positions::{shared_ends, shifted};
use super::uri::uri_of;
use crate::base::document::{Document, Location};
use crate::base::paths;
use crate::engine::{Finding, Outcome};
use crate::report::Report;

pub struct View<'v> {
    pub folder: &'v Folder,
    pub client: &'v Client,
    pub today: Date,
    /// What each earlier text shares with its buffer.
    shared: RefCell<HashMap<*const Document, (usize, usize)>>,
}

impl<'v> View<'v> {
    pub fn new(folder: &'v Folder, client: &'v Client, today: Date) -> Self {
        Self { folder, client, today, shared: RefCell::default() }
    }

    /// It gives no commands, so it needs no outcome to tell sites apart by.
    pub fn with_report<T>(&self, work: impl FnOnce(&Report) -> T) -> T {
        work(&Report::plain(&Outcome::default(), &self.folder.checkout, self.today))
    }

    /// Where a place is after the edits since it was found.
    fn now<'d>(&'d self, at: &'d Location) -> (&'d Arc<Document>, Range<usize>) {
        let Some(buffer) = self.folder.buffers.get(at.path()) else { return (&at.document, at.span.range()) };
        let (old, new) = (&at.document.text, &buffer.document.text);
        let shared =
            *self.shared.borrow_mut().entry(Arc::as_ptr(&at.document)).or_insert_with(|| shared_ends(old, new));
        (&buffer.document, shifted(old, new, shared, at.span.range()))
    }

    pub fn range(&self, at: &Location) -> Value {
        let (document, range) = self.now(at);
        self.client.units.range(document, range)
    }

    pub fn location(&self, at: &Location) -> Value {
        json!({ "uri": self.uri(at.path()), "range": self.range(at) })
    }

    /// Through the folder as the editor spells it, so that it takes the file for the same.
    pub fn uri(&self, path: &str) -> String {
        let Folder { buffers, checkout, place, .. } = self.folder;
        let real = checkout.top.join(path);
        let spelled = paths::from_os(&checkout.working_folder, &real).map_or(real, |it| place.join(it));
        buffers.get(path).map_or_else(|| uri_of(&spelled), |it| it.uri.clone())
    }

    /// The findings with a site or an entry that touches this range of a file, the smallest first.
    pub fn findings_at(&self, path: &str, range: &Range<usize>) -> Vec<&'v Finding> {
        let size = |finding: &Finding| {
            let site = finding.verdict.site().map(|it| it.at.clone());
            let entry = finding.verdict.entry().map(|it| it.whole());
            let own = self.now(&site.into_iter().chain(entry).find(|it| it.path() == path)?).1;
            (own.start <= range.end && range.start <= own.end).then_some(own.len())
        };
        let mut found: Vec<_> =
            self.folder.findings.values().flatten().filter_map(|it| Some((size(it)?, it))).collect();
        found.sort_by_key(|(size, _)| *size);
        found.into_iter().map(|(_, it)| it).collect()
    }
}
