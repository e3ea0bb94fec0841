//! The error of every stage of the front end: a message, and the span of source that it is about.

use std::ops::Range;

use followspec_common::text::underline;

pub type Result<T, E = ExprError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq)]
pub struct ExprError {
    /// A byte range of the expression's text.
    pub span: Range<usize>,
    pub message: String,
}

impl ExprError {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> ExprError {
        ExprError { span, message: message.into() }
    }

    /// The message, followed by the expression's text with the span underlined.
    pub fn render(&self, text: &str) -> String {
        format!("{}\n{}", self.message, underline(text, self.span.clone()))
    }
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::PARTY;

    #[test]
    fn an_error_underlines_its_span() {
        let texts = [
            "",
            "Kabbu.jumps >",
            "Kabu.jumps > 0",
            "Kabbu.jumps > 0 and Kabbu.postion.x > 0",
            "Kabbu.fired(jump.wal) > 0",
            "Kabbu.fired > 0",
            "Kabbu.fired() > 0",
            "Kabbu.fired(jump.wall > 0",
            "lenght(Kabbu.position) > 0",
            "Kabbu.dead = true",
            "Kabbu.dead && Leif.dead",
            "!Kabbu.dead",
            "Kabbu.dead and or Leif.dead",
            "Kabbu.dead Leif.dead",
            "Kabbu.jumps > 0,5",
            "Kabbu.jumps > 0.5f",
            "Kabbu.jumps > 1.2.3",
            "Kabbu.jumps > 1e999",
            "0 < Kabbu.jumps < 3",
            "(Kabbu.dead",
            "abs(1 2) > 0",
            "Kabbu.tag == \"Player",
            "Kabbu.tag == “Player”",
            "Kabbu.tag == 'player'",
            "Kabbu.tag == 1",
            "Kabbu.jumps",
            "Kabbu.jumps + 1 and true",
            "Kabbu.dead == 1",
            "Kabbu.dead > true",
            "Kabbu.jumps == true",
            "Kabbu.jumps.x > 0",
            "Kabbu.position > 1",
            "Kabbu.position == 1",
            "Kabbu.position + 1 == Leif.position",
            "Kabbu.position * Leif.position == [0, 0, 0]",
            "Kabbu.position == Kabbu.deltavelocity",
            "Kabbu.position == [1, 2, 3, 4]",
            "length(Kabbu.jumps) > 0",
            "same(1)",
            "min(1) > 0",
            "abs(1, 2) > 0",
            "first since Kabbu.dead since true",
            "once Kabbu.dead",
            "always(Kabbu.dead)",
            "Kabbu.dead until Leif.dead",
            "held(Kabbu.dead)",
            "held(Kabbu.dead, Kabbu.jumps)",
            "recently(Kabbu.dead, -1)",
            "Kabbu.jumps since first",
            "dot(Kabbu.position, 1) > 0",
            "true and\n\t\u{1b}[2J",
        ];
        let shown = texts.map(|text| PARTY.parse(text).unwrap_err().render(text));
        insta::assert_snapshot!(shown.join("\n"));
    }
}
