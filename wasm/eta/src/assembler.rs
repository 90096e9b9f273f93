//! The assembler and the disassembler.

use anonattest_eta::processor;
use wasm_bindgen::prelude::*;

use crate::curve::Curve;

/// An assembled program, to be read and freed.
#[wasm_bindgen(getter_with_clone)]
pub struct Program {
    /// What the processor runs.
    #[wasm_bindgen(readonly)]
    pub words: Vec<u16>,
    /// For each word, the line that holds it.
    #[wasm_bindgen(readonly)]
    pub lines: Vec<u32>,
    /// For each word, the line outside any macro that led to it.
    #[wasm_bindgen(readonly)]
    pub call_lines: Vec<u32>,
    /// A line "name address" for each.
    #[wasm_bindgen(readonly)]
    pub labels: String,
}

/// What `assemble` throws, to be read and freed.
#[wasm_bindgen(getter_with_clone)]
pub struct SourceError {
    /// From 1.
    #[wasm_bindgen(readonly)]
    pub line: u32,
    /// From 1.
    #[wasm_bindgen(readonly)]
    pub column: u32,
    /// The cause with its place.
    #[wasm_bindgen(readonly)]
    pub message: String,
    /// The cause alone.
    #[wasm_bindgen(readonly)]
    pub explanation: String,
    /// What to do about it.
    #[wasm_bindgen(readonly)]
    pub hint: String,
    /// A line "name line column" for each call of a macro that led there.
    #[wasm_bindgen(readonly)]
    pub calls: String,
}

#[wasm_bindgen]
impl Curve {
    /// With this curve's constants.
    pub fn assemble(&self, source: &str) -> Result<Program, SourceError> {
        match processor::assemble(source, self.inner.parameters()) {
            Ok(processor::Program { words, lines, call_lines, labels, .. }) => {
                let labels = labels.iter().map(|l| format!("{} {}\n", l.name, l.address)).collect();
                Ok(Program { words, lines, call_lines, labels })
            }
            Err(error) => {
                let message = error.to_string();
                let processor::AssemblyError { line, column, explanation, hint, calls, .. } = error;
                let calls = calls.iter().map(|c| format!("{} {} {}\n", c.name, c.line, c.column));
                Err(SourceError {
                    line,
                    column,
                    message,
                    explanation,
                    hint,
                    calls: calls.collect(),
                })
            }
        }
    }
}

/// One line of assembly that gives this word again.
#[wasm_bindgen]
pub fn disassemble(word: u16) -> String {
    processor::disassemble(word)
}
