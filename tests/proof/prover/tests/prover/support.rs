//! Helpers that wrap a few lines of IR in a function, translate it, and evaluate its circuit.

use anyhow::Result;
use prover::ir::Module;
use prover::translate::{Parameter, TranslatedFunction, translate};

/// The body finds two inputs in `%a` and `%b`, and leaves a word in `%result`.
pub fn translate_body(items: &str, body: &str) -> Result<TranslatedFunction> {
    // The parser expects a label at the start of its line, and a statement to be indented.
    let indented = |line: &str| match line.trim() {
        label if label.ends_with(':') => format!("{label}\n"),
        case if case.starts_with("i32 ") => format!("    {case}\n"),
        statement => format!("  {statement}\n"),
    };
    let body: String = body.lines().map(indented).collect();
    let text = format!(
        "{items}\ndefine void @test(ptr noalias %in, ptr %out) #1 {{\nstart:\n  \
         %a = load i32, ptr %in, align 4, !noundef !1\n  \
         %second = getelementptr inbounds nuw i8, ptr %in, i64 4\n  \
         %b = load i32, ptr %second\n{body}  store i32 %result, ptr %out\n  ret void\n}}\n"
    );
    translate(&Module::new(&text), "@test", &[Parameter::Input(2), Parameter::Output(1)])
}

/// The result, unless the function fails.
pub fn result(function: &TranslatedFunction, a: u32, b: u32) -> Option<u32> {
    let values = function.circuit.evaluate(&[a, b]);
    (values[function.panics.index()] == 0).then(|| values[function.output[0].index()])
}

pub fn translation_error(items: &str, body: &str) -> String {
    format!("{:#}", translate_body(items, body).err().expect("the translation should fail"))
}
