//! The constant-time multiplier: Karatsuba over integer products, with no table and no branch.

use super::element::{Element, WORDS};
use super::trinomial::reduce;

const EVERY_FOURTH: u64 = 0x1111_1111_1111_1111;

/// Each factor is split into four masks of every fourth bit. A column of their integer product
/// adds at most eight bits, so its carries stay in the gap above it and are masked away.
#[inline(always)]
fn mul_32(a: u32, b: u32) -> u64 {
    let part = |factor: u32, k: usize| u64::from(factor) & EVERY_FOURTH << (k % 4);
    (0..4).fold(0, |product, k| {
        let sum = (0..4).fold(0, |sum, i| sum ^ part(a, i).wrapping_mul(part(b, 4 + k - i)));
        product | sum & EVERY_FOURTH << k
    })
}

/// The low and the high word of a b.
fn mul_64(a: u64, b: u64) -> [u64; 2] {
    let low = mul_32(a as u32, b as u32);
    let high = mul_32((a >> 32) as u32, (b >> 32) as u32);
    let middle = mul_32((a ^ a >> 32) as u32, (b ^ b >> 32) as u32) ^ low ^ high;
    [low ^ middle << 32, high ^ middle >> 32]
}

/// a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j, so N words take N(N+1)/2 products.
pub(super) fn mul<const M: usize, const A: usize, const N: usize>(
    a: &Element,
    b: &Element,
) -> Element {
    let mut product = [0; 2 * WORDS];
    let mut add = |index: usize, [low, high]: [u64; 2]| {
        product[index] ^= low;
        product[index + 1] ^= high;
    };
    for i in 0..N {
        let diagonal = mul_64(a.0[i], b.0[i]);
        (0..N).for_each(|j| add(i + j, diagonal));
        (0..i).for_each(|j| add(i + j, mul_64(a.0[i] ^ a.0[j], b.0[i] ^ b.0[j])));
    }
    reduce::<M, A>(&mut product)
}
