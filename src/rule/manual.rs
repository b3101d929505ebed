//! A rule's manual page, in Markdown, from the words and examples in its file.

use super::Rule;
use super::examples::Code;
use crate::base::text::capitalised;
use crate::lang::Language;

impl Rule {
    pub fn manual(&self) -> String {
        let mut parts = vec![format!("# {}", self.id), format!("{}.", capitalised(self.message.trim_end_matches('.')))];
        parts.extend([&self.why, &self.explanation].into_iter().flatten().map(|text| text.trim().to_owned()));
        let usual = self.advice.iter().map(|(language, advice)| format!("- {}: {advice}", language.name()));
        let cures: Vec<_> = self.cure.iter().map(|cure| format!("- Use {cure}.")).chain(usual).collect();
        if !cures.is_empty() {
            parts.extend(["## What to do".to_owned(), cures.join("\n")]);
        }
        for (heading, is_flagged) in [("## Flagged", true), ("## Silent", false)] {
            let mut examples = self.examples.0.iter().filter(|example| example.is_flagged == is_flagged).peekable();
            parts.extend(examples.peek().map(|_| heading.to_owned()));
            let block = |language: Option<Language>, text: &str| {
                format!("```{}\n{}\n```", language.map_or("", Language::name), text.trim())
            };
            for example in examples {
                match &example.code {
                    Code::File(text) => parts.push(block(example.language, text)),
                    Code::Tree(files) => parts.extend(files.iter().map(|(path, text)| match text.trim() {
                        "" => format!("With `{path}` there."),
                        _ => format!("In `{path}`:\n\n{}", block(Language::of_path(path), text)),
                    })),
                }
            }
        }
        parts.join("\n\n") + "\n"
    }
}
