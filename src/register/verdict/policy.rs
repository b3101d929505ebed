//! What makes a sanction acceptable.

use std::collections::HashSet;

use jiff::civil::Date;
use regex::Regex;

use crate::identity::Identity;
use crate::register::site::Sanction;

const SHORTEST_REASON: usize = 21;
const WARNING_DAYS: i64 = 14;

#[derive(Clone, Debug)]
pub struct Policy {
    pub sanctionable: Option<Regex>,
    pub allows_sanctions: bool,
    pub requires_owner: bool,
    pub requires_expiry: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NoReason,
    ShortReason,
    Placeholder,
    NoOwner,
    NoExpiry,
    /// The code does not match this pattern.
    NotSanctionable(String),
    NoSanctionsAllowed,
    /// `resolve` has marked it and a twin.
    Contested,
}

impl Policy {
    /// What forbids a sanction of this site, whatever its reason.
    pub fn bar(&self, site: &Identity) -> Option<Fault> {
        let is_matched = |pattern: &Regex| {
            pattern.is_match(&site.code) || site.via.as_ref().is_some_and(|via| pattern.is_match(via))
        };
        match &self.sanctionable {
            _ if !self.allows_sanctions => Some(Fault::NoSanctionsAllowed),
            Some(pattern) if !is_matched(pattern) => Some(Fault::NotSanctionable(pattern.to_string())),
            _ => None,
        }
    }

    pub fn fault(&self, sanction: &Sanction) -> Option<Fault> {
        self.bar(&sanction.identity)
            .or_else(|| Fault::of_reason(sanction.reason.as_deref().unwrap_or_default()))
            .or((self.requires_owner && sanction.owner.is_none()).then_some(Fault::NoOwner))
            .or((self.requires_expiry && sanction.expires.is_none()).then_some(Fault::NoExpiry))
    }
}

impl Fault {
    pub fn of_reason(reason: &str) -> Option<Self> {
        let reason = crate::base::text::one_line(reason);
        if reason.is_empty() {
            Some(Self::NoReason)
        } else if is_placeholder(&reason) {
            Some(Self::Placeholder)
        } else {
            (reason.chars().count() < SHORTEST_REASON).then_some(Self::ShortReason)
        }
    }

    /// The key of the entry that is at fault.
    pub fn key(&self) -> &'static str {
        match self {
            Self::NoReason | Self::ShortReason | Self::Placeholder | Self::Contested => "reason",
            Self::NoOwner => "owner",
            Self::NoExpiry => "expires",
            Self::NotSanctionable(_) | Self::NoSanctionsAllowed => "code",
        }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::NoReason => out.write_str("the reason is missing"),
            Self::ShortReason => {
                write!(out, "the reason is too short: it needs more than {} characters", SHORTEST_REASON - 1)
            }
            Self::Placeholder => out.write_str("the reason is a placeholder"),
            Self::Contested => out.write_str("two branches wrote it differently"),
            Self::NoOwner => out.write_str("this rule requires an owner"),
            Self::NoExpiry => out.write_str("this rule requires an expiry date"),
            Self::NotSanctionable(pattern) => {
                write!(out, "this site is not sanctionable: only code that matches `{pattern}` is")
            }
            Self::NoSanctionsAllowed => out.write_str("this rule allows no sanctions"),
        }
    }
}

fn is_placeholder(reason: &str) -> bool {
    let words: Vec<&str> = reason.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let first = words.first().copied().unwrap_or_default();
    // "Todo items are rebuilt at start" is a reason.
    let opens_as_note = ["todo", "tbd", "fixme", "xxx", "wip", "placeholder", "lorem"]
        .contains(&first.to_lowercase().as_str())
        && !reason.starts_with("Todo ")
        && !reason.starts_with("Placeholder ");
    let letters: HashSet<char> = words.iter().flat_map(|word| word.chars()).collect();
    let different: HashSet<String> = words.iter().map(|word| word.to_lowercase()).collect();
    let is_filler = reason.len() >= SHORTEST_REASON && (letters.len() < 5 || (words.len() > 2 && different.len() == 1));
    opens_as_note || is_filler || (reason.starts_with('<') && reason.find('>') == Some(reason.len() - 1))
}

impl Sanction {
    pub fn is_expired(&self, today: Date) -> bool {
        self.expires.is_some_and(|last| last < today)
    }

    /// The days left after today, if they are few enough to warn.
    pub fn expires_soon(&self, today: Date) -> Option<i64> {
        Some(self.expires?.duration_since(today).as_hours() / 24).filter(|days| (0..=WARNING_DAYS).contains(days))
    }
}
