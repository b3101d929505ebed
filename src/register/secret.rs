//! Keeps secrets out of registers and reports.

use std::sync::Arc;

use super::site::Site;
use crate::base::document::{Document, Location};
use crate::base::span::Span;

/// A file whose secrets are masked.
pub struct Masked {
    document: Arc<Document>,
    /// By where they start, each stretched to the furthest end so far.
    secrets: Vec<Span>,
}

impl Masked {
    /// Only ASCII is masked, so that offsets and columns hold.
    pub fn new(document: &Arc<Document>, mut secrets: Vec<Span>) -> Self {
        if secrets.is_empty() {
            return Self { document: Arc::clone(document), secrets };
        }
        let mut bytes = document.text.clone().into_bytes();
        for secret in &secrets {
            bytes
                .get_mut(secret.range())
                .into_iter()
                .flatten()
                .filter(|it| it.is_ascii_graphic())
                .for_each(|it| *it = b'*');
        }
        secrets.sort();
        (1..secrets.len()).for_each(|it| secrets[it].end = secrets[it].end.max(secrets[it - 1].end));
        Self { document: Document::new(&document.path, String::from_utf8_lossy(&bytes)), secrets }
    }

    pub fn spans(&self) -> &[Span] {
        &self.secrets
    }

    pub fn at(&self, span: Span) -> Location {
        self.document.at(span)
    }

    /// The site as it may be stored and shown. `stored` is what its identity was taken from.
    pub fn site(&self, mut site: Site, stored: &[Span]) -> Site {
        site.at = self.at(site.at.span);
        site.related.iter_mut().for_each(|(at, _)| *at = self.at(at.span));
        let has_secret = |code: &Span| {
            let before_its_end = &self.secrets[..self.secrets.partition_point(|it| it.start < code.end)];
            before_its_end.last().is_some_and(|it| it.end > code.start)
        };
        if !stored.iter().any(has_secret) {
            return site;
        }
        // A linter's message may quote the secret.
        let concealed = Site::new(site.identity.concealed(), site.at);
        Site { is_excused: site.is_excused, aliases: [vec![site.identity], site.aliases].concat(), ..concealed }
    }
}
