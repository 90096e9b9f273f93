//! What depends on the trinomial z^M + z^A + 1, on 64-bit words. All of it takes constant time.

use super::element::{Element, WORDS};

/// A product before its reduction.
pub(super) type Product = [u64; 2 * WORDS];

/// words += word z^position
#[inline(always)]
fn add_at(words: &mut [u64], position: usize, word: u64) {
    let (index, shift) = (position / 64, position % 64);
    words[index] ^= word << shift;
    if shift != 0 {
        words[index + 1] ^= word >> (64 - shift);
    }
}

/// Replaces z^M with z^A + 1, from the top word down. The product has at most 2M - 1 bits.
#[inline(always)]
pub(super) fn reduce<const M: usize, const A: usize>(product: &mut Product) -> Element {
    // A word must fold into lower words only.
    const { assert!(M - A >= 64 || M + A <= 65) };
    let top = M / 64;
    for index in (top + 1..(2 * M - 1).div_ceil(64)).rev() {
        let excess = product[index];
        add_at(product, 64 * index - M, excess);
        add_at(product, 64 * index - M + A, excess);
    }
    // Each fold lowers the degree by M - A.
    for _ in 0..(64 - M % 64).div_ceil(M - A) {
        let excess = product[top] >> (M % 64);
        product[top] ^= excess << (M % 64);
        add_at(product, 0, excess);
        add_at(product, A, excess);
    }
    let mut reduced = Element::ZERO;
    reduced.0[..=top].copy_from_slice(&product[..=top]);
    reduced
}

/// `RUNS[k]` keeps the lower of every two runs of 2^k bits.
const RUNS: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Moves bit i to bit 2i, for i below 32.
fn spread(word: u64) -> u64 {
    (0..5).rev().fold(word & RUNS[5], |word, k| (word | word << (1 << k)) & RUNS[k])
}

/// Moves bit 2i to bit i, and drops the odd bits.
fn gather(word: u64) -> u64 {
    (0..5).fold(word & RUNS[0], |word, k| (word | word >> (1 << k)) & RUNS[k + 1])
}

/// Squaring puts a zero between every two bits.
pub(super) fn square<const M: usize, const A: usize>(a: &Element) -> Element {
    let mut product = [0; 2 * WORDS];
    for i in 0..M.div_ceil(64) {
        product[2 * i] = spread(a.0[i]);
        product[2 * i + 1] = spread(a.0[i] >> 32);
    }
    reduce::<M, A>(&mut product)
}

/// sqrt(a) = even bits + odd bits (z^((M+1)/2) + z^((A+1)/2)), which needs no reduction.
pub(super) fn sqrt<const M: usize, const A: usize>(a: &Element) -> Element {
    let mut root = Element::ZERO;
    for i in 0..M.div_ceil(128) {
        let (low, high) = (a.0[2 * i], a.0[2 * i + 1]);
        let odd = gather(low >> 1) | gather(high >> 1) << 32;
        root.0[i] ^= gather(low) | gather(high) << 32;
        add_at(&mut root.0, 64 * i + M.div_ceil(2), odd);
        add_at(&mut root.0, 64 * i + A.div_ceil(2), odd);
    }
    root
}
