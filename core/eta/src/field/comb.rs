//! The portable multiplier: López and Dahab's left-to-right comb, four bits at a time.
//! It indexes a table by the bits of an operand, so its timing depends on them.

use super::element::{Element, WORDS};
use super::trinomial::reduce;

/// N is the number of words of an element, which must have three bits to spare.
pub(super) fn mul<const M: usize, const A: usize, const N: usize>(
    a: &Element,
    b: &Element,
) -> Element {
    const { assert!(M + 3 <= 64 * N) };
    // multiples[n] = n(z) b
    let mut multiples = [[0u64; N]; 16];
    multiples[1].copy_from_slice(&b.0[..N]);
    for n in 1..8 {
        let mut carry = 0;
        for (i, word) in multiples[n].into_iter().enumerate() {
            multiples[2 * n][i] = word << 1 | carry;
            multiples[2 * n + 1][i] = (word << 1 | carry) ^ b.0[i];
            carry = word >> 63;
        }
    }

    let mut product = [0; 2 * WORDS];
    for shift in (0..64).step_by(4).rev() {
        for i in 0..N {
            let multiple = &multiples[(a.0[i] >> shift) as usize & 15];
            for j in 0..N {
                product[i + j] ^= multiple[j];
            }
        }
        if shift != 0 {
            let mut carry = 0;
            for word in &mut product[..2 * N] {
                (*word, carry) = (*word << 4 | carry, *word >> 60);
            }
        }
    }
    reduce::<M, A>(&mut product)
}
