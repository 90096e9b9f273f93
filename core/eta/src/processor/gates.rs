//! The processor's size in gates: the paper's Tables 2 and 3.

use std::ops::Add;

/// The paper's tables and its prose disagree about the multiplier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GateFormula {
    /// As its prose derives it. Around the core are 25m/2 XORs, and s levels of Karatsuba end in
    /// 3^s schoolbook multipliers of w = m / 2^(s+2) bits, each of w^2 ANDs and (w - 1)^2 XORs.
    #[default]
    Derived,
    /// As its tables print it. Around the core are 23m/2 XORs, and the schoolbook multipliers take
    /// 3m^2/8 ANDs and 3(m/4 - 1)^2 XORs whatever s is, so that every level seems a loss.
    Printed,
}

/// Gates of two inputs, multiplexers of two inputs, and registers of one bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gates {
    /// XOR gates.
    pub xors: u32,
    /// AND gates.
    pub ands: u32,
    /// OR gates.
    pub ors: u32,
    /// Multiplexers.
    pub multiplexers: u32,
    /// Flip-flops.
    pub registers: u32,
}

impl Add for Gates {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            xors: self.xors + other.xors,
            ands: self.ands + other.ands,
            ors: self.ors + other.ors,
            multiplexers: self.multiplexers + other.multiplexers,
            registers: self.registers + other.registers,
        }
    }
}

/// The rows of Table 3. Like the paper, it leaves out program control and the program's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GateCounts {
    /// The two sums of four registers.
    pub addition: Gates,
    /// The serial multiplier, which is also Table 2.
    pub multiplication: Gates,
    /// The reduction of a square. Spreading its bits is only wiring.
    pub squaring: Gates,
    /// The square root, for a trinomial.
    pub square_root: Gates,
    /// The banks, and what connects them.
    pub datapath: Gates,
}

impl GateCounts {
    /// For a field of degree m, with `levels` of Karatsuba in the multiplier's core: the paper's s.
    /// The formulas take m/2 and its halves as exact, and each count is then rounded up.
    /// Nothing if m is not from 4 to 65,535, or `levels` is above [`max_levels`](Self::max_levels).
    pub fn new(m: usize, levels: u32, formula: GateFormula) -> Option<Self> {
        if m < 4 || levels > Self::max_levels(m) {
            return None;
        }
        let m = u32::from(u16::try_from(m).ok()?);
        let none = Gates::default();
        Some(Self {
            addition: Gates { xors: 6 * m, ..none },
            multiplication: multiplier(m, levels, formula),
            squaring: Gates { xors: 2 * m, ..none },
            square_root: Gates { xors: m / 2, ..none },
            datapath: Gates { ors: 4 * m, multiplexers: 27 * m, registers: 26 * m, ..none },
        })
    }

    /// How often the core's m/4 bits can be halved: 8 for m = 1223.
    pub const fn max_levels(m: usize) -> u32 {
        if m < 4 { 0 } else { (m / 4).ilog2() }
    }

    /// The sum of the rows.
    pub fn total(&self) -> Gates {
        self.addition + self.multiplication + self.squaring + self.square_root + self.datapath
    }
}

/// Table 2.
fn multiplier(degree: u32, levels: u32, formula: GateFormula) -> Gates {
    let m = f64::from(degree);
    let core = m / 4.0;
    // After i levels there are 3^i multipliers, of core / 2^i bits.
    let count = |level| f64::from(3u32.pow(level));
    let width = |level| core / f64::from(2u32.pow(level));
    // Equation 12.
    let karatsuba: f64 = (0..levels).map(|level| count(level) * (4.0 * width(level) - 3.0)).sum();
    let (ands, schoolbook, around) = match formula {
        GateFormula::Derived => {
            let (count, w) = (count(levels), width(levels));
            (count * w * w, count * (w - 1.0) * (w - 1.0), 25.0 * m / 2.0)
        }
        GateFormula::Printed => {
            (3.0 * m * m / 8.0, 3.0 * (core - 1.0) * (core - 1.0), 23.0 * m / 2.0)
        }
    };
    Gates {
        xors: (karatsuba + schoolbook + around).ceil() as u32,
        ands: ands.ceil() as u32,
        registers: 13 * degree,
        ..Gates::default()
    }
}
