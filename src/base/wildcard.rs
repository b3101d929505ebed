//! Names with `*` and `{a,b}` in them.

const MOST_ALTERNATIVES: usize = 1_000;

/// Whether `name` fits a pattern in which `*` stands for any characters.
pub fn is_like(pattern: &str, name: &str) -> bool {
    if pattern.as_bytes().first().is_some_and(|&first| first != b'*' && name.as_bytes().first() != Some(&first)) {
        return false;
    }
    let Some(star) = pattern.bytes().position(|it| it == b'*') else { return pattern == name };
    let (prefix, rest) = (&pattern[..star], &pattern[star + 1..]);
    let (middle, suffix) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(prefix).and_then(|name| name.strip_suffix(suffix));
    between
        .and_then(|between| middle.split('*').try_fold(between, |left, part| Some(left.split_once(part)?.1)))
        .is_some()
}

/// `write{,Sync}` is `write` and `writeSync`.
pub fn expand_braces(pattern: &str) -> Vec<String> {
    let mut expanded = vec![String::new()];
    let mut rest = pattern;
    while let Some((before, (choices, after))) =
        rest.split_once('{').and_then(|(before, it)| Some((before, it.split_once('}')?)))
    {
        let with_each = |start: &String| {
            choices.split(',').map(|choice| format!("{start}{before}{}", choice.trim())).collect::<Vec<_>>()
        };
        if expanded.len() > MOST_ALTERNATIVES {
            break;
        }
        expanded = expanded.iter().flat_map(with_each).collect();
        rest = after;
    }
    expanded.into_iter().map(|start| start + rest).collect()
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
        assert_eq!(expand_braces("{a, b}.write{,Sync}"), ["a.write", "a.writeSync", "b.write", "b.writeSync"]);
        assert_eq!(expand_braces("a{b"), ["a{b"]);
    }
}
