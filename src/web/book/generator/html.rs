//! Raw HTML for what Markdown cannot express: code listings with line numbers.

use std::ops::Range;

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// A range of a file's lines, beside their numbers. `attributes` gives the HTML attributes of a
/// line number, which counts from 1.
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
    let code = escape(&textwrap::dedent(&lines[shown].join("\n")));
    // A blank line would end any HTML block in Markdown that does not begin with <pre>.
    format!(
        "<pre class=\"listing\"><span class=\"numbers\" aria-hidden=\"true\">{numbers}</span>\
         <code class=\"language-{language}\">{code}</code></pre>\n\n"
    )
}
