//! Multiples in G1 and powers in GT, with no branch and no address that depends on the exponent.

use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::field::Field;

/// A group, written additively. Its law must be complete: right for any two elements.
pub(crate) trait Group: ConditionallySelectable {
    const IDENTITY: Self;

    fn double(&self, field: &Field) -> Self;

    fn combine(&self, other: &Self, field: &Field) -> Self;
}

/// k base, four bits at a time. k is little-endian and has at most `bits` bits.
pub(crate) fn multiple<G: Group>(base: &G, k: &[u64], bits: usize, field: &Field) -> G {
    let mut table = [G::IDENTITY; 16];
    for n in 1..8 {
        table[2 * n - 1] = table[2 * n - 2].combine(base, field);
        table[2 * n] = table[n].double(field);
    }
    table[15] = table[14].combine(base, field);

    (0..bits.div_ceil(4)).rev().fold(G::IDENTITY, |sum, window| {
        let digit = (k[window / 16] >> (4 * (window % 16))) & 15;
        let mut entry = G::IDENTITY;
        for (n, candidate) in (0..).zip(&table) {
            entry.conditional_assign(candidate, digit.ct_eq(&n));
        }
        (0..4).fold(sum, |sum, _| sum.double(field)).combine(&entry, field)
    })
}
