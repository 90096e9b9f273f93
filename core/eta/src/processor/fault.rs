//! Why the processor could not go on.

use std::fmt;

use super::instruction::Illegal;

/// The cause of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The word is no instruction.
    Illegal {
        /// The word at the address.
        word: u16,
        /// What is wrong with it.
        reason: Illegal,
    },
    /// LoadMult came before the last multiplication was done.
    MultiplierBusy {
        /// The cycles by which it is early.
        busy_for: u32,
    },
    /// There is no word at the address.
    PastTheEnd,
    /// The instruction would go past the host's limit.
    CycleLimit {
        /// The most cycles that the run may take.
        limit: u32,
    },
}

/// An instruction that could not run. It changed nothing, and the processor stays at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The cause.
    pub kind: FaultKind,
    /// The address of the instruction.
    pub address: u16,
    /// The cycles before it.
    pub cycle: u32,
}

impl Fault {
    /// A stable word for programs.
    pub const fn code(&self) -> &'static str {
        match self.kind {
            FaultKind::Illegal { reason: Illegal::Command, .. } => "illegal-instruction",
            FaultKind::Illegal { .. } => "illegal-operand",
            FaultKind::MultiplierBusy { .. } => "multiplier-busy",
            FaultKind::PastTheEnd => "past-the-end",
            FaultKind::CycleLimit { .. } => "cycle-limit",
        }
    }

    /// What to do about it, for people.
    pub fn hint(&self) -> String {
        match self.kind {
            FaultKind::Illegal { reason: Illegal::Command, .. } => {
                "the commands are 0 to 11: check the word, and that the program should reach it"
                    .into()
            }
            FaultKind::Illegal { reason: Illegal::Operand { rule, .. }, .. } => rule.into(),
            FaultKind::MultiplierBusy { busy_for } => {
                format!("put Wait({}) or other work before it", busy_for.saturating_sub(1))
            }
            FaultKind::PastTheEnd => {
                "end the program with a jump to itself, as in `end: Jmp(end)`".into()
            }
            FaultKind::CycleLimit { .. } => {
                "look for an endless loop (For loops cannot nest), or raise the cycle limit".into()
            }
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at address {}, cycle {}: ", self.address, self.cycle)?;
        match self.kind {
            FaultKind::Illegal { word, reason: Illegal::Command } => {
                write!(f, "the word {word:#06x} has the illegal command {}", word >> 12)
            }
            FaultKind::Illegal { word, reason: Illegal::Operand { command, .. } } => {
                write!(f, "the word {word:#06x} gives {} an illegal operand", command.name())
            }
            FaultKind::MultiplierBusy { busy_for } => {
                let free = u64::from(self.cycle) + u64::from(busy_for);
                write!(f, "LoadMult found the multiplier busy, which is free from cycle {free}")
            }
            FaultKind::PastTheEnd => f.write_str("the program ran past its end"),
            FaultKind::CycleLimit { limit } => {
                write!(f, "the program did not halt within its cycle limit of {limit}")
            }
        }
    }
}

impl std::error::Error for Fault {}
