//! What a browser shows of HTML. JSX and prose both need it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use regex::{Captures, Regex};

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

/// What XML and components allow, and HTML reads otherwise: CDATA, and a `<textarea />` that would never end.
static NOT_HTML: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i-u)<!\[CDATA\[(?su:.*?)(?:\]\]>|$)|<(textarea|title|style|script)(?:\s(?u:[^<>])*)?/>").ok()
});

const CDATA: &str = "<![CDATA[";

/// The same text as HTML means it, with all offsets kept.
fn as_html(markup: &str) -> Cow<'_, str> {
    let respelled = |found: &Captures| match found.get(1) {
        Some(name) => found[0].replacen(name.as_str(), &"x".repeat(name.len()), 1),
        // A feed's CDATA holds HTML.
        None => {
            let inside = found[0][CDATA.len()..].replace("<!--", "    ").replace("]]>", "   ").replace("<![", "   ");
            // No tag goes on past its end.
            let (closed, rest) = inside.split_at(inside.rfind('>').unwrap_or(0));
            " ".repeat(CDATA.len()) + &as_html(&(closed.to_owned() + &rest.replace('<', " ")))
        }
    };
    NOT_HTML.as_ref().map_or(markup.into(), |it| it.replace_all(markup, respelled))
}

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
    Tokenizer::new_with_emitter(&*as_html(html), emitter).for_each(drop);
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

#[cfg(test)]
mod tests {
    #[test]
    fn xml_and_components_are_read_as_they_are_meant() {
        let table = [
            ("<textarea placeholder='Größe' /><p class='x'>shown</p>", "Größe shown"),
            ("<style/><text>shown</text>", "shown"),
            ("<a><![CDATA[<!-- shown]]></a><p x=a[b[0]]>too</p>", "shown too"),
            ("<a><![CDATA[x<y]]> shown</a>", "x y shown"),
            ("<style>a { }</style>shown", "shown"),
        ];
        for (markup, shown) in table {
            assert_eq!(crate::base::text::one_line(&texts(markup).join(" ")), shown);
        }
    }

    fn texts(markup: &str) -> Vec<String> {
        super::shown_runs(markup).into_iter().flatten().filter_map(|it| it.0).collect()
    }
}
