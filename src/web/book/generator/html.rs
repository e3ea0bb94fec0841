//! Raw HTML for what Markdown cannot express: code listings with line numbers.

use std::ops::Range;

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// A range of a file's lines, each in an element of its own, which the stylesheet numbers and can
/// wrap. `attributes` gives the HTML attributes of a line, which counts from 1.
pub fn listing(
    path: &str,
    lines: &[&str],
    shown: Range<usize>,
    attributes: impl Fn(usize) -> Option<String>,
) -> String {
    let (skipped, mut code) = (shown.start, String::new());
    let text = textwrap::dedent(&(lines[shown].join("\n") + "\n"));
    for (line, number) in text.lines().zip(skipped + 1..) {
        let attributes = attributes(number).map(|text| format!(" {text}")).unwrap_or_default();
        code += &format!("<span{attributes}>{}\n</span>", escape(line));
    }
    let language = path.rsplit_once('.').map_or("text", |(_, extension)| extension);
    // A blank line would end any HTML block in Markdown that does not begin with <pre>.
    format!(
        "<pre class=\"listing\" style=\"counter-reset: line {skipped}\">\
         <code class=\"language-{language}\">{code}</code></pre>\n\n"
    )
}
