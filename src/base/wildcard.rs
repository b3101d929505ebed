//! Names with `*` and `{a,b}` in them.

use super::problem::Problem;

const MOST_ALTERNATIVES: usize = 100_000;
const MOST_LEVELS: usize = 16;

/// What to say where [`expand_braces`] gives up.
pub fn too_many_alternatives() -> Problem {
    let message =
        format!("these braces make more than {MOST_ALTERNATIVES} alternatives, or nest over {MOST_LEVELS} deep");
    Problem::new(message, "write a `*` for some of them")
}

/// Whether `name` fits a pattern in which `*` stands for any characters.
#[inline]
pub fn is_like(pattern: &str, name: &str) -> bool {
    let (ours, theirs, mut same) = (pattern.as_bytes(), name.as_bytes(), 0);
    // Most names fit no pattern, and show it by their last character.
    if ours.last().is_some_and(|it| *it != b'*' && Some(it) != theirs.last()) {
        return false;
    }
    while ours.get(same).is_some_and(|it| *it != b'*' && Some(it) == theirs.get(same)) {
        same += 1;
    }
    match ours.get(same) {
        Some(b'*') => fits_after_star(&pattern[same + 1..], &name[same..]),
        other => other.is_none() && same == name.len(),
    }
}

fn fits_after_star<'n>(pattern: &str, name: &'n str) -> bool {
    let Some(star) = pattern.as_bytes().iter().rposition(|it| *it == b'*') else { return name.ends_with(pattern) };
    // Names are too short for `find`, which prepares a search each time.
    let after = |left: &'n [u8], part: &[u8]| {
        let starts = (0..=left.len()).filter(|&at| part.first().is_none_or(|it| left.get(at) == Some(it)));
        starts.map(|at| &left[at..]).find_map(|it| it.strip_prefix(part))
    };
    let in_order = |between| pattern.as_bytes()[..star].split(|&it| it == b'*').try_fold(between, after);
    name.strip_suffix(&pattern[star + 1..]).map(str::as_bytes).and_then(in_order).is_some()
}

/// `write{,Sync}` is `write` and `writeSync`. `None` if that makes too many, or the braces nest too deep.
pub fn expand_braces(pattern: &str) -> Option<Vec<String>> {
    expand(pattern, 0)
}

fn expand(mut rest: &str, level: usize) -> Option<Vec<String>> {
    let mut expanded = vec![String::new()];
    while let Some((before, choices, after)) = first_group(rest) {
        let mut endings = Vec::new();
        for choice in split_outside_braces(choices, b',') {
            endings.extend(expand(choice.trim(), Some(level + 1).filter(|it| *it <= MOST_LEVELS)?)?);
            if expanded.len() * endings.len() > MOST_ALTERNATIVES {
                return None;
            }
        }
        expanded =
            expanded.iter().flat_map(|start| endings.iter().map(move |end| [start, before, end].concat())).collect();
        rest = after;
    }
    Some(expanded.into_iter().map(|start| start + rest).collect())
}

/// What is before, within and after the first pair of braces.
fn first_group(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    let mut open = 1;
    let end = rest.find(|c| {
        open += i32::from(c == '{') - i32::from(c == '}');
        open == 0
    })?;
    Some((before, &rest[..end], &rest[end + 1..]))
}

/// `separator` is ASCII.
fn split_outside_braces(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (text, mut open) = (rest?, 0);
        let end = text.bytes().position(|byte| {
            open += i32::from(byte == b'{') - i32::from(byte == b'}');
            byte == separator && open == 0
        });
        rest = end.map(|it| &text[it + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_characters() {
        let table = [
            ("exec*", "execSync", true),
            ("exec*", "exec", true),
            ("*.log", "a.b.log", true),
            ("a*b*c", "a-c-b-c", true),
            ("ab*ba", "aba", false),
            ("exec", "execSync", false),
            ("", "a", false),
        ];
        for (pattern, name, fits) in table {
            assert_eq!(is_like(pattern, name), fits, "{pattern} and {name}");
        }
    }

    #[test]
    fn braces_list_alternatives() {
        let table = [
            ("{a, b}.write{,Sync}".to_owned(), Some("a.write a.writeSync b.write b.writeSync")),
            ("fs.{write,{append,copy}File}".to_owned(), Some("fs.write fs.appendFile fs.copyFile")),
            ("a{b".to_owned(), Some("a{b")),
            ("{a,b}".repeat(17), None),
            ("{".repeat(17) + &"}".repeat(17), None),
        ];
        for (pattern, names) in table {
            assert_eq!(expand_braces(&pattern).map(|it| it.join(" ")).as_deref(), names, "{pattern}");
        }
    }
}
