//! What a browser shows of HTML.

use std::ops::Range;

use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};

use super::Passage;

/// Whether text runs on through this element.
pub fn is_inline(tag: &str) -> bool {
    "a abbr b bdi cite code del em font i ins kbd mark q s samp small span strong sub sup time u var wbr"
        .split(' ')
        .any(|it| it == tag)
}

/// Whether people see this attribute's value.
pub fn is_shown_attribute(name: &str) -> bool {
    matches!(name, "alt" | "title" | "placeholder" | "aria-label" | "label")
}

pub(super) fn passages(source: &str, range: Range<usize>) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut current = Passage::default();
    let (mut is_hidden, mut is_shown_value) = (false, false);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: html5gum::Span<usize>| {
        let at = range.start + span.start..range.start + span.end;
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::OpenStartTag { name } | CallbackEvent::EndTag { name } => {
                is_hidden = matches!(event, CallbackEvent::OpenStartTag { name: b"script" | b"style" });
                if name == b"br" {
                    current.push(' ', at);
                } else if !is_inline(&text(name)) && !current.characters.is_empty() {
                    passages.push(std::mem::take(&mut current));
                }
            }
            CallbackEvent::AttributeName { name } => is_shown_value = is_shown_attribute(&text(name)),
            CallbackEvent::AttributeValue { value } if is_shown_value => {
                let mut own = Passage::default();
                own.push_decoded(&text(value), source, at);
                passages.push(own);
            }
            // In HTML a blank line is only a space.
            CallbackEvent::String { value } if !is_hidden => {
                _ = current.push_decoded(&text(value).replace('\n', " "), source, at)
            }
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(&source[range.clone()], emitter).for_each(drop);
    passages.push(current);
    passages
}

/// Text with its entities decoded and its line ends as spaces.
pub fn decode_entities(text: &str) -> String {
    if !text.contains('&') {
        return text.replace(['\n', '\r'], " ");
    }
    passages(text, 0..text.len())
        .iter()
        .flat_map(|passage| &passage.characters)
        .map(|&(character, _)| character)
        .collect()
}
