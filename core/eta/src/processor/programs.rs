//! The two pairing programs, and the host's part in running them.

use super::{Bank, Processor, Program, assemble};
use crate::{Curve, Gt, Parameters, Point, Quartic, Tower};

/// A program that comes with the processor. One source serves every curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairingProgram {
    /// Leaves [`Curve::pair`] in bank G.
    BarretoBeuchat,
    /// Leaves [`Curve::pair_ronan`] in bank G.
    Ronan,
}

/// What a program takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// Clock cycles for one pairing.
    pub cycles: u32,
    /// Words of program memory, of 16 bits.
    pub words: usize,
}

/// A pairing that the processor computed. At infinity it does not run, and all but `words` is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PairingRun {
    /// e(p, q), whichever program ran.
    pub pairing: Gt,
    /// The simulated cycles, and the size of the program.
    pub cost: Cost,
    /// The products in GF(q).
    pub multiplications: u32,
    /// The cycles in which the multiplier worked.
    pub multiplier_cycles: u32,
}

impl PairingProgram {
    /// Both programs.
    pub const ALL: [Self; 2] = [Self::BarretoBeuchat, Self::Ronan];

    /// The program with this [`name`](Self::name), if there is one.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|program| program.name() == name)
    }

    /// A stable word for programs, which is also its file's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BarretoBeuchat => "barreto-beuchat",
            Self::Ronan => "ronan",
        }
    }

    /// Its name for people.
    pub const fn title(self) -> &'static str {
        match self {
            Self::BarretoBeuchat => "Barreto-Beuchat",
            Self::Ronan => "Ronan",
        }
    }

    /// Its commented assembly.
    pub const fn source(self) -> &'static str {
        match self {
            Self::BarretoBeuchat => include_str!("../../programs/barreto-beuchat.asm"),
            Self::Ronan => include_str!("../../programs/ronan.asm"),
        }
    }

    /// What the paper's Table 6 gives for its authors' own program at m = 1223. The words are its
    /// 5.3 and 10.3 kbit, divided by 16 and rounded down.
    pub const fn paper_cost(self) -> Cost {
        match self {
            Self::BarretoBeuchat => Cost { cycles: 51_500, words: 331 },
            Self::Ronan => Cost { cycles: 57_600, words: 643 },
        }
    }

    /// Its words for a curve.
    pub fn assemble(self, curve: Parameters) -> Program {
        assemble(self.source(), curve).expect("the source assembles for every curve")
    }

    /// e(p, q) on the simulator, equal to [`Curve::pair`]. The host does two things: it converts
    /// Ronan's result, and it answers 1 for the point at infinity, which has no coordinates to load.
    /// It is not constant time.
    pub fn pair(self, curve: &Curve, p: &Point, q: &Point) -> PairingRun {
        let words = self.assemble(curve.parameters()).words;
        let mut processor = Processor::new(*curve.field(), &words).expect("what assembles fits");
        let mut pairing = Gt::ONE;
        if let (Some((x1, y1)), Some((x2, y2))) = (p.coordinates(), q.coordinates()) {
            processor = processor.with_inputs([x1, y1, x2, y2]);
            processor.finish().expect("its path depends on no input, and ends at its halt");
            let result = processor.bank(Bank::G);
            pairing = Gt(match self {
                Self::BarretoBeuchat => Tower(result),
                Self::Ronan => curve.from_ronan(&Quartic(result)),
            });
        }
        PairingRun {
            pairing,
            cost: Cost { cycles: processor.cycles(), words: words.len() },
            multiplications: processor.multiplier().multiplications,
            multiplier_cycles: processor.multiplier().cycles,
        }
    }
}
