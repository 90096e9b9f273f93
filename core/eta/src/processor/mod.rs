//! A programmable processor for pairings over GF(2^m): its assembler, its disassembler and a
//! cycle-accurate simulator. `docs/eta-processor.md` is the manual.
//!
//! ```
//! use anonattest_eta::processor::{Bank, Processor, assemble};
//! use anonattest_eta::{Element, Field, Multiplier, Parameters};
//!
//! let program = assemble("Inc(G[0], F[])\n end: Jmp(end)", Parameters::PAPER)?;
//! let field = Field::new(Parameters::PAPER, Multiplier::Tuned);
//! let mut processor = Processor::new(field, &program.words)?;
//! processor.finish()?;
//! assert_eq!((processor.bank(Bank::G)[0], processor.cycles()), (Element::ONE, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembler;
mod fault;
mod gates;
mod instruction;
mod karatsuba;
mod multiplier;
mod programs;
mod registers;
mod simulator;

pub use assembler::{
    AssemblyError, Call, Label, MAX_NESTING, MAX_SOURCE_BYTES, MAX_WORK, Program, assemble,
};
pub use fault::{Fault, FaultKind};
pub use gates::{GateCounts, GateFormula, Gates};
pub use instruction::{Command, Illegal, Instruction, MAX_WORDS, disassemble};
pub use karatsuba::SerialMultiplier;
pub use multiplier::{MULTIPLIER_CYCLES, MultiplierState};
pub use programs::{Cost, PairingProgram, PairingRun};
pub use registers::{Bank, Registers};
pub use simulator::{DEFAULT_CYCLE_LIMIT, Processor, Status, Step, Stop};
