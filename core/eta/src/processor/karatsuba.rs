//! The paper's serial multiplier (its section 4.3.5), wire by wire and cycle by cycle.
//!
//! Two levels of Karatsuba make nine products of a quarter the size. One parallel core takes them in
//! turn, one a cycle. The simulator needs only the timing, and so uses [`Field::mul`] instead.

use std::array;

use super::{GateCounts, Gates, MULTIPLIER_CYCLES};
use crate::{Element, Field};

/// A polynomial on a bus of fixed width: wire i is the coefficient of z^i.
type Bus = Vec<bool>;

const PRODUCTS: usize = MULTIPLIER_CYCLES as usize;

/// A model of the multiplier's registers and logic. It is slow, and not constant time.
///
/// ```
/// use anonattest_eta::processor::SerialMultiplier;
/// use anonattest_eta::{Curve, Parameters};
///
/// let curve = Curve::new(Parameters::PAPER);
/// let (x, y) = curve.generator().coordinates().unwrap();
/// let mut multiplier = SerialMultiplier::new(curve.field(), 4).unwrap();
/// multiplier.load(&x, &y);
/// (0..9).for_each(|_| multiplier.clock());
/// assert_eq!(multiplier.product(), curve.field().mul(&x, &y));
/// ```
#[derive(Clone, Debug)]
pub struct SerialMultiplier {
    field: Field,
    levels: u32,
    /// Nine quarters of each factor.
    inputs: [[Bus; PRODUCTS]; 2],
    /// The products so far. The ninth needs no register here: it goes straight to `outputs`.
    partials: [Bus; PRODUCTS - 1],
    /// The nine products of the latest finished multiplication.
    outputs: [Bus; PRODUCTS],
    /// Which inputs the core has, or `PRODUCTS` at rest.
    turn: usize,
    core_gates: Gates,
}

impl SerialMultiplier {
    /// At rest, with a product of zero. Its core has `levels` of Karatsuba above the schoolbook
    /// method: the paper's s. Nothing if that is above [`GateCounts::max_levels`].
    pub fn new(field: &Field, levels: u32) -> Option<Self> {
        (levels <= GateCounts::max_levels(field.m())).then(|| {
            let quarter = vec![false; field.m().div_ceil(4)];
            let mut core_gates = Gates::default();
            let zero = core(&quarter, &quarter, levels, &mut core_gates);
            Self {
                field: *field,
                levels,
                inputs: array::from_fn(|_| array::from_fn(|_| quarter.clone())),
                partials: array::from_fn(|_| zero.clone()),
                outputs: array::from_fn(|_| zero.clone()),
                turn: PRODUCTS,
                core_gates,
            }
        })
    }

    /// Splits the factors into the input registers. It abandons any multiplication under way.
    pub fn load(&mut self, a: &Element, b: &Element) {
        self.inputs = [a, b].map(|factor| self.split(factor));
        self.turn = 0;
    }

    /// One cycle, in which the core makes one of the nine products. At rest nothing changes.
    pub fn clock(&mut self) {
        if self.turn == PRODUCTS {
            return;
        }
        let [a, b] = self.inputs.each_ref().map(|quarters| &quarters[self.turn]);
        let product = core(a, b, self.levels, &mut Gates::default());
        match self.partials.get_mut(self.turn) {
            Some(register) => *register = product,
            None => {
                self.outputs = array::from_fn(|i| self.partials.get(i).unwrap_or(&product).clone());
            }
        }
        self.turn += 1;
    }

    /// The cycles until [`product`](Self::product) is that of the last `load`.
    pub const fn busy_for(&self) -> u32 {
        (PRODUCTS - self.turn) as u32
    }

    /// The latest finished product, which logic merges from the output registers. The second level
    /// gives the products of the halves, which have m bits. The first shifts them by LFSRs, so that
    /// no wider value arises and no reduction follows.
    pub fn product(&self) -> Element {
        let (m, gates) = (self.field.m(), &mut Gates::default());
        let [low, high, sums] = [0, 3, 6].map(|first| {
            let mut product = merge(array::from_fn(|i| &self.outputs[first + i]), gates);
            product.truncate(m);
            product
        });
        // low + middle z^half + high z^(2 half)
        let half = m.div_ceil(2);
        let middle = xor(&xor(&sums, &low, gates), &high, gates);
        let shifted = xor(&self.lfsr(middle, half), &self.lfsr(high, 2 * half), gates);
        let mut element = Element::ZERO;
        for (i, bit) in xor(&low, &shifted, gates).into_iter().enumerate() {
            element.0[i / 64] |= u64::from(bit) << (i % 64);
        }
        element
    }

    /// The ANDs and XORs of the core, counted as the model wires them.
    pub const fn core_gates(&self) -> Gates {
        self.core_gates
    }

    /// The first level splits into low half, high half and their sum. The second is overlap-free.
    fn split(&self, factor: &Element) -> [Bus; PRODUCTS] {
        let (m, gates) = (self.field.m(), &mut Gates::default());
        let half = m.div_ceil(2);
        let [low, high] =
            [0, half].map(|start| (start..start + half).map(|i| factor.bit(i)).collect::<Bus>());
        let sum = xor(&low, &high, gates);
        let quarters = [low, high, sum].map(|half| deal(&half, gates));
        array::from_fn(|i| {
            let mut register = quarters[i / 3][i % 3].clone();
            register.resize(m.div_ceil(4), false);
            register
        })
    }

    /// bus z^stages, modulo z^m + z^a + 1. Each stage is equation 11, which for a trinomial is one
    /// XOR. The hardware has them in cascade, with no clock between.
    fn lfsr(&self, mut bus: Bus, stages: usize) -> Bus {
        for _ in 0..stages {
            bus.rotate_right(1);
            bus[self.field.a()] ^= bus[0];
        }
        bus
    }
}

/// a + b, with a gate wherever both have a wire.
fn xor(a: &[bool], b: &[bool], gates: &mut Gates) -> Bus {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let mut sum = long.to_vec();
    sum.iter_mut().zip(short).for_each(|(wire, bit)| *wire ^= bit);
    gates.xors += short.len() as u32;
    sum
}

/// The overlap-free split: bus = even(z^2) + z odd(z^2). It gives even, odd and their sum.
fn deal(bus: &[bool], gates: &mut Gates) -> [Bus; 3] {
    let [even, odd] = [0, 1].map(|first| bus[first..].iter().step_by(2).copied().collect::<Bus>());
    let sum = xor(&even, &odd, gates);
    [even, odd, sum]
}

/// The product of two dealt buses, from the products of their parts. Its even wires are
/// even + z odd, and its odd wires are sums + even + odd: the two never overlap.
fn merge([even, odd, sums]: [&Bus; 3], gates: &mut Gates) -> Bus {
    let even_wires = [&even[..1], &xor(&even[1..], odd, gates)].concat();
    let odd_wires = xor(&xor(sums, even, gates), odd, gates);
    let wire = |i: usize| [&even_wires, &odd_wires][i % 2][i / 2];
    (0..2 * even_wires.len() - 1).map(wire).collect()
}

/// The fully parallel core: a b, unreduced, for buses of one width that is at least 2^levels.
fn core(a: &[bool], b: &[bool], levels: u32, gates: &mut Gates) -> Bus {
    if levels == 0 {
        return schoolbook(a, b, gates);
    }
    let (a, b) = (deal(a, gates), deal(b, gates));
    let products = array::from_fn(|i| core(&a[i], &b[i], levels - 1, gates));
    merge(products.each_ref(), gates)
}

/// One row of ANDs for each wire of b, added in at its place.
fn schoolbook(a: &[bool], b: &[bool], gates: &mut Gates) -> Bus {
    let mut product = Bus::new();
    for (place, &bit) in b.iter().enumerate() {
        let row: Bus = a.iter().map(|&wire| wire & bit).collect();
        gates.ands += row.len() as u32;
        let above = product.split_off(place);
        product.extend(xor(&above, &row, gates));
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::processor::GateFormula;

    /// The formulas are exact where every halving is. Equation 12 allows each Karatsuba step
    /// 4n - 3 XORs, one more than it needs.
    #[test]
    fn a_core_of_256_bits_has_the_gates_of_the_derived_formula() {
        const M: usize = 1024;
        for levels in 0..=GateCounts::max_levels(M) {
            let mut wired = Gates::default();
            core(&[false; M / 4], &[false; M / 4], levels, &mut wired);
            let formula = GateCounts::new(M, levels, GateFormula::Derived).unwrap().multiplication;
            let steps = (3u32.pow(levels) - 1) / 2;
            assert_eq!(formula.ands, wired.ands);
            assert_eq!(formula.xors, wired.xors + steps + 25 * M as u32 / 2);
        }
    }
}
