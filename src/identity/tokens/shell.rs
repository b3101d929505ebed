//! The identity of shell code: its words, with comments and layout gone. Quotes stay, since they change meaning.

pub(super) fn canonical(code: &str) -> String {
    let code = code.replace("\r\n", "\n");
    let mut out = String::new();
    let mut quote = None;
    let mut characters = code.chars().peekable();
    while let Some(c) = characters.next() {
        let starts_word = out.is_empty() || out.ends_with(' ');
        match c {
            '\\' if quote != Some('\'') => {
                out.extend(characters.next().filter(|&next| next != '\n').into_iter().flat_map(|next| [c, next]))
            }
            '"' | '\'' if quote.is_none_or(|open| open == c) => {
                quote = quote.xor(Some(c));
                out.push(c);
            }
            _ if quote.is_some() => out.push(c),
            '#' if starts_word => while characters.next_if(|&next| next != '\n').is_some() {},
            '|' | '&' | '<' | '>' => {
                let operator: String = std::iter::once(c)
                    .chain(std::iter::from_fn(|| characters.next_if(|next| "|&<>".contains(*next))))
                    .collect();
                out.extend([if starts_word { "" } else { " " }, &operator, " "]);
            }
            _ if c.is_whitespace() || c == ';' => out.extend((!starts_word).then_some(' ')),
            _ => out.push(c),
        }
    }
    out.trim_end().to_owned()
}
