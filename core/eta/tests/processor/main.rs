//! The instruction set, the assembler and the simulator.

#[path = "../support/mod.rs"]
mod support;

mod encoding;
mod errors;
mod instructions;
mod language;
mod limits;
mod running;

use anonattest_eta::processor::{AssemblyError, Processor, assemble};
use anonattest_eta::{Element, Field, Multiplier, Parameters};

fn words(source: &str) -> Vec<u16> {
    assemble(source, Parameters::PAPER).unwrap_or_else(|error| panic!("{error}\n{source}")).words
}

fn refusal(source: &str) -> AssemblyError {
    assemble(source, Parameters::PAPER).expect_err(&source.chars().take(200).collect::<String>())
}

fn field() -> Field {
    Field::new(Parameters::PAPER, Multiplier::Tuned)
}

/// What `load` puts in bank F.
fn inputs() -> [Element; 4] {
    let (field, mut rng) = (field(), support::rng());
    [(); 4].map(|()| support::random_element(&field, &mut rng))
}

/// A processor at the start of these lines, which a halt follows.
fn load(lines: &[&str]) -> Processor {
    let source = lines.join("\n") + "\nend: Jmp(end)";
    Processor::new(field(), &words(&source)).unwrap().with_inputs(inputs())
}

/// The same, halted.
fn run(lines: &[&str]) -> Processor {
    let mut processor = load(lines);
    processor.finish().unwrap();
    processor
}
