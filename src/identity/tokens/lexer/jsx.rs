//! JSX elements, whose text is not code: a formatter re-wraps it, and an apostrophe in it opens no string.

use super::{MOST_EMBEDDING, hole_length};
use crate::identity::Dialect;
use crate::identity::tokens::canonical_at;

/// Elements nested deeper are left as plain tokens.
const MOST_OPEN: usize = 200;

/// The length of the element that `code` starts with. With `out`, also writes its canonical form.
pub fn element(code: &str, depth: usize, out: Option<&mut String>) -> Option<usize> {
    let mut reader = Reader { rest: code, depth, out };
    let mut open = 0_usize;
    loop {
        open = open.checked_add_signed(reader.tag()?).filter(|&open| open <= MOST_OPEN)?;
        if open == 0 {
            return Some(code.len() - reader.rest.len());
        }
        reader.children()?;
    }
}

struct Reader<'a, 'o> {
    rest: &'a str,
    depth: usize,
    out: Option<&'o mut String>,
}

impl<'a> Reader<'a, '_> {
    fn write(&mut self, text: &str) {
        self.out.iter_mut().for_each(|out| out.push_str(text));
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest = self.rest.trim_start();
        let found = self.rest.starts_with(text);
        if found {
            let text = self.take(text.len());
            self.write(text);
        }
        found
    }

    fn name(&mut self) -> &'a str {
        self.take(self.rest.find(|c: char| !c.is_alphanumeric() && !"_$-.:".contains(c)).unwrap_or(self.rest.len()))
    }

    /// Reads one tag, and returns what it adds to the number of open elements.
    fn tag(&mut self) -> Option<isize> {
        let closes = self.eat("</");
        (closes || self.eat("<")).then_some(())?;
        let name = self.name();
        self.write(name);
        loop {
            if self.eat(">") {
                // `<T>(x) => x` is a generic function.
                let is_generic =
                    !closes && name.len() == 1 && name != name.to_lowercase() && self.rest.starts_with('(');
                return (!is_generic).then_some(if closes { -1 } else { 1 });
            }
            if self.eat("/>") {
                return Some(0);
            }
            self.attribute()?;
        }
    }

    fn attribute(&mut self) -> Option<()> {
        if self.rest.starts_with("//") || self.rest.starts_with("/*") {
            let end = if self.rest.starts_with("//") { self.rest.find('\n')? } else { self.rest.find("*/")? + 2 };
            self.take(end);
            return Some(());
        }
        self.write(" ");
        if self.rest.starts_with('{') {
            return self.embedded().map(|code| self.write(&code));
        }
        let name = Some(self.name()).filter(|name| !name.is_empty() && *name != "extends")?;
        self.write(name);
        if !self.eat("=") {
            return Some(());
        }
        self.rest = self.rest.trim_start();
        let value = match self.rest.chars().next()? {
            '{' => self.embedded()?,
            quote @ ('"' | '\'') => {
                let quoted = self.take(self.rest[1..].find(quote)? + 2);
                let text = crate::base::text::one_line(&quoted[1..quoted.len() - 1]);
                format!("\"{}\"", text.replace('"', "&quot;").replace("&apos;", "'"))
            }
            _ => return None,
        };
        self.write(&value);
        Some(())
    }

    /// Reads up to the next tag. Space beside a tag or a hole is layout, and so is `{" "}`.
    fn children(&mut self) -> Option<()> {
        let mut text = String::new();
        loop {
            text.push_str(self.take(self.rest.find(['<', '{', '>', '}'])?));
            let code = if self.rest.starts_with('<') { None } else { Some(self.embedded()?) };
            if matches!(code.as_deref(), Some("{\" \"}" | "{}")) {
                text.push(' ');
                continue;
            }
            self.write(&crate::base::text::one_line(&std::mem::take(&mut text)));
            let Some(code) = code else { return Some(()) };
            self.write(&code);
        }
    }

    fn embedded(&mut self) -> Option<String> {
        let inner = self.rest.strip_prefix('{').filter(|_| self.depth < MOST_EMBEDDING)?;
        let braced = self.take(1 + hole_length(Dialect::JavaScript, inner, self.depth)?);
        let code = &braced[1..braced.len() - 1];
        Some(match self.out {
            Some(_) => format!("{{{}}}", canonical_at(Dialect::JavaScript, code, self.depth)),
            None => String::new(),
        })
    }
}
