//! What a browser shows of HTML. JSX and prose both need it.

use std::ops::Range;

use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};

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

/// Text that reads as one: its decoded pieces, each with its place. A `<br>` is a piece with no text.
pub type Run = Vec<(Option<String>, Range<usize>)>;

pub fn shown_runs(html: &str) -> Vec<Run> {
    let (mut runs, mut current) = (Vec::new(), Run::new());
    let (mut is_hidden, mut is_shown_value) = (false, false);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: html5gum::Span<usize>| {
        let at = span.start..span.end;
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::OpenStartTag { name } | CallbackEvent::EndTag { name } => {
                is_hidden = matches!(event, CallbackEvent::OpenStartTag { name: b"script" | b"style" });
                if name == b"br" {
                    current.push((None, at));
                } else if !is_inline(&text(name)) && !current.is_empty() {
                    runs.push(std::mem::take(&mut current));
                }
            }
            CallbackEvent::AttributeName { name } => is_shown_value = is_shown_attribute(&text(name)),
            CallbackEvent::AttributeValue { value } if is_shown_value => {
                runs.push(vec![(Some(text(value).into()), at)])
            }
            // In HTML a blank line is only a space.
            CallbackEvent::String { value } if !is_hidden => current.push((Some(text(value).replace('\n', " ")), at)),
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    runs.push(current);
    runs
}

/// Text with its entities decoded and its line ends as spaces.
pub fn decode_entities(text: &str) -> String {
    if !text.contains('&') {
        return text.replace(['\n', '\r'], " ");
    }
    shown_runs(text).iter().flatten().map(|(piece, _)| piece.as_deref().unwrap_or(" ")).collect()
}
