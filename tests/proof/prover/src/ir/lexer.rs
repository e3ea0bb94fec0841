//! Splits a line of IR into tokens.

/// Attributes that only inform the optimiser, and do not change what a correct program does. Those
/// that do, such as `nnan` or `byval`, are not listed, so the parser rejects them.
const IGNORED_ATTRIBUTES: &str = "tail fastcc inbounds nuw nusw nsw exact disjoint nneg samesign noundef \
    nonnull noalias readonly writeonly readnone writable zeroext signext returned dead_on_return \
    dead_on_unwind allocptr allocalign";

const IGNORED_ATTRIBUTES_WITH_ARGUMENTS: &str =
    "range captures dereferenceable dereferenceable_or_null sret initializes nofpclass";

/// The tokens of one statement, without commas, ignored attributes, metadata and comments.
pub fn tokenize(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(token) = next_token(&mut text) {
        let is_in = |list: &str| list.split(' ').any(|word| word == token);
        if !token.starts_with(|first: char| first.is_ascii_lowercase()) {
            tokens.push(token);
        } else if token == "align" {
            next_token(&mut text);
        } else if is_in(IGNORED_ATTRIBUTES_WITH_ARGUMENTS) {
            skip_parentheses(&mut text);
        } else if !is_in(IGNORED_ATTRIBUTES) {
            tokens.push(token);
        }
    }
    tokens
}

fn next_token<'a>(text: &mut &'a str) -> Option<&'a str> {
    let rest = text.trim_start_matches([' ', ',', '\n']);
    let length = match rest.as_bytes() {
        [] | [b';' | b'!' | b'#', ..] => return None,
        [b'"', ..] | [b'%' | b'@' | b'c', b'"', ..] => rest.match_indices('"').nth(1)?.0 + 1,
        _ => rest.find(|c| " ,\n()[]{}<>:".contains(c)).unwrap_or(rest.len()).max(1),
    };
    *text = &rest[length..];
    Some(&rest[..length])
}

fn skip_parentheses(text: &mut &str) {
    let mut depth = 0;
    while let Some(token) = next_token(text) {
        depth += i32::from(token == "(") - i32::from(token == ")");
        if depth == 0 {
            return;
        }
    }
}
