//! The little HTML that Markdown has no words for.

use std::ops::Range;

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Some lines of a file beside their numbers. A number, which counts from 1, can have attributes.
pub fn listing(
    path: &str,
    lines: &[&str],
    shown: Range<usize>,
    attributes: impl Fn(usize) -> Option<String>,
) -> String {
    let mut numbers = String::new();
    for number in shown.start + 1..=shown.end {
        numbers += &match attributes(number) {
            Some(attributes) => format!("<span {attributes}>{number}</span>\n"),
            None => format!("{number}\n"),
        };
    }
    let language = path.rsplit_once('.').map_or("text", |(_, extension)| extension);
    let code = escaped(&textwrap::dedent(&lines[shown].join("\n")));
    // Markdown leaves a block alone, blank lines and all, only if it begins with <pre>.
    format!(
        "<pre class=\"listing\"><span class=\"numbers\" aria-hidden=\"true\">{numbers}</span>\
         <code class=\"language-{language}\">{code}</code></pre>\n\n"
    )
}
