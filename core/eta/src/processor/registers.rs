//! The registers, and how an operand selects them.

use std::fmt;

/// A group of registers, of which one operand may select several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bank {
    /// Read, and filled from V. It holds the inputs at the start.
    F,
    /// Read, written, and filled from W. It holds the result at the end.
    G,
    /// Read, and filled from V.
    H,
    /// Read, and filled from W.
    I,
    /// Written, and moved to F or H.
    V,
    /// Written, and moved to G or I.
    W,
    /// Fs and Gs, as registers 0 and 1. There are no registers 2 and 3.
    Singles,
}

impl Bank {
    /// Every bank.
    pub const ALL: [Self; 7] =
        [Self::F, Self::G, Self::H, Self::I, Self::V, Self::W, Self::Singles];

    /// The bank of four with this letter, in either case.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bank| bank.letter().eq_ignore_ascii_case(name))
    }

    fn letter(self) -> &'static str {
        ["F", "G", "H", "I", "V", "W", ""][self as usize]
    }

    /// How many registers it has.
    pub const fn size(self) -> usize {
        if matches!(self, Self::Singles) { 2 } else { 4 }
    }
}

/// Some of the registers of one bank, such as `F[0,2]`, `Fs` or `[Fs,Gs]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers {
    /// Their bank.
    pub bank: Bank,
    /// Bit k selects register k.
    pub mask: u8,
}

impl Registers {
    pub(super) const NONE: Self = Self { bank: Bank::Singles, mask: 0 };
    pub(super) const FS: Self = Self { bank: Bank::Singles, mask: 1 };
    pub(super) const GS: Self = Self { bank: Bank::Singles, mask: 2 };

    /// Fs or Gs, in any case.
    pub(super) fn single(name: &str) -> Option<Self> {
        let singles = [("Fs", Self::FS), ("Gs", Self::GS)];
        singles.into_iter().find(|single| single.0.eq_ignore_ascii_case(name)).map(|found| found.1)
    }

    /// The numbers of the selected registers, in rising order.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..4).filter(move |index| (self.mask >> index) & 1 == 1)
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bank == Bank::Singles {
            return f.write_str(["[]", "Fs", "Gs", "[Fs,Gs]"][usize::from(self.mask & 3)]);
        }
        write!(f, "{}[", self.bank.letter())?;
        for (place, index) in self.indices().enumerate() {
            write!(f, "{}{index}", if place == 0 { "" } else { "," })?;
        }
        f.write_str("]")
    }
}
