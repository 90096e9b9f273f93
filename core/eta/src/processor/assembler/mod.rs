//! The assembler: text to tokens, tokens to statements, and statements to words.

mod error;
mod expander;
mod expression;
mod lexer;
mod parser;
mod scopes;

pub use error::{AssemblyError, Call};

use crate::Parameters;
use error::Position;

/// The largest source, in bytes of UTF-8.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// How deep blocks and macro calls may nest, counted together, and how deep an expression may.
pub const MAX_NESTING: usize = 200;

/// The most statements, rounds of `.repeat` and terms of expressions that a source may expand to.
pub const MAX_WORK: usize = 1_000_000;

/// An assembled program. The address of a word is its index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// What the processor runs.
    pub words: Vec<u16>,
    /// The line, from 1, that holds each word's instruction. It may be in a macro.
    pub lines: Vec<u32>,
    /// For each word, the line outside any macro that led to it.
    pub call_lines: Vec<u32>,
    /// The labels outside any macro or `.repeat`, in order.
    pub labels: Vec<Label>,
}

/// A name for an address.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Without its colon.
    pub name: String,
    /// The address of the word that follows it.
    pub address: u16,
}

/// Assembles a source for a curve, which gives it `M`, `A`, `B`, `EPSILON`, `GAMMA` and `DELTA`.
/// It stops at the first error. No source makes it panic, hang or overflow a stack of 1 MB.
pub fn assemble(source: &str, curve: Parameters) -> Result<Program, AssemblyError> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Position::START.error(
            format!("the source is larger than {MAX_SOURCE_BYTES} bytes"),
            "check that it is assembly, and use macros or `.repeat` for what recurs",
        ));
    }
    let constants = [
        ("M", curve.m as i64),
        ("A", curve.a as i64),
        ("B", curve.b.into()),
        ("EPSILON", curve.epsilon().into()),
        ("GAMMA", curve.gamma().into()),
        ("DELTA", curve.delta().into()),
    ];
    expander::expand(&parser::parse(source)?, &constants)
}
