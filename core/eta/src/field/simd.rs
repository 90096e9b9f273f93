//! GF(2^1223) on WebAssembly's 128-bit vectors. The product indexes a table by the bits of an
//! operand, so its timing depends on them. The intrinsics used here are all safe.

use core::arch::wasm32::*;
use std::{array, mem};

use super::element::{Element, WORDS};

pub(super) const M: usize = 1223;
pub(super) const A: usize = 255;

/// The vectors of an element. They have room for a factor of degree 3 as well.
const N: usize = WORDS / 2;
const ZERO: v128 = u64x2(0, 0);

type Vectors = [v128; N];
/// A product before its reduction, as its low and its high half.
type Product = [Vectors; 2];

/// `array::from_fn` for N vectors, written out so that every index and shift is a constant.
macro_rules! vectors {
    (|$i:ident| $value:expr) => { vectors!($i, $value, 0 1 2 3 4 5 6 7 8 9) };
    ($i:ident, $value:expr, $($index:literal)*) => { [$({ let $i: usize = $index; $value }),*] };
}

#[inline(always)]
fn load(a: &Element) -> Vectors {
    vectors!(|i| u64x2(a.0[2 * i], a.0[2 * i + 1]))
}

#[inline(always)]
fn store(a: Vectors) -> Element {
    let words = vectors!(|i| [u64x2_extract_lane::<0>(a[i]), u64x2_extract_lane::<1>(a[i])]);
    Element(array::from_fn(|i| words[i / 2][i % 2]))
}

/// The 128 bits of a polynomial from this position up. Those outside it are zero.
#[inline(always)]
fn bits_at(polynomial: &[v128], position: isize) -> v128 {
    let vector = |index: isize| polynomial.get(index as usize).copied().unwrap_or(ZERO);
    let (index, shift) = (position.div_euclid(128), position.rem_euclid(64) as u32);
    let (low, high) = (vector(index), vector(index + 1));
    let middle = u64x2_shuffle::<1, 2>(low, high);
    let (low, high) = if position.rem_euclid(128) < 64 { (low, middle) } else { (middle, high) };
    if shift == 0 { low } else { v128_or(u64x2_shr(low, shift), u64x2_shl(high, 64 - shift)) }
}

/// Vector i of polynomial z^count.
#[inline(always)]
fn raised(polynomial: &[v128], count: usize, i: usize) -> v128 {
    bits_at(polynomial, 128 * i as isize - count as isize)
}

/// Vector i of polynomial / z^count, without the remainder.
#[inline(always)]
fn lowered(polynomial: &[v128], count: usize, i: usize) -> v128 {
    bits_at(polynomial, (128 * i + count) as isize)
}

/// With the product as low + high z^M, the quotient by the trinomial is high + high / z^(M - A).
/// The remainder is then low + quotient (1 + z^A), modulo z^M.
#[inline(always)]
fn reduce(product: &Product) -> Element {
    let high = vectors!(|i| lowered(product.as_flattened(), M, i));
    let quotient = vectors!(|i| v128_xor(high[i], lowered(&high, M - A, i)));
    let mut sum =
        vectors!(|i| v128_xor(v128_xor(product[0][i], quotient[i]), raised(&quotient, A, i)));
    sum[N - 1] = v128_and(sum[N - 1], u64x2(!0, (1 << (M % 64)) - 1));
    store(sum)
}

/// Vector i of n(z) b, for each n of four bits.
#[inline(always)]
fn multiples(b: &Vectors, i: usize) -> [v128; 16] {
    let mut multiples = [ZERO; 16];
    for bit in 0..4 {
        let term = raised(b, bit, i);
        for n in 0..1 << bit {
            multiples[(1 << bit) + n] = v128_xor(multiples[n], term);
        }
    }
    multiples
}

/// One vector of sum z^8 + addend. `below` carries from each vector of the sum to the next.
#[inline(always)]
fn advance(below: &mut v128, sum: v128, addend: v128) -> v128 {
    let low = mem::replace(below, sum);
    let shifted =
        u8x16_shuffle::<15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30>(low, sum);
    v128_xor(shifted, addend)
}

/// Vector c of rows[0] + rows[1] z^128 + rows[2] z^256 + ...
#[inline(always)]
fn column(rows: &[&Vectors; N], c: usize) -> v128 {
    let terms = vectors!(|j| rows[j].get(c.wrapping_sub(j)).copied().unwrap_or(ZERO));
    terms.into_iter().fold(ZERO, |sum, term| v128_xor(sum, term))
}

/// sum = sum z^8 + rows. Each column is stored before the next is begun: adding row after row
/// would take ten accumulators, which V8 spills.
#[inline(always)]
fn add_rows(sum: &mut Product, rows: &[&Vectors; N]) {
    let mut below = ZERO;
    let [low, high] = sum;
    vectors!(|i| low[i] = advance(&mut below, low[i], column(rows, i)));
    vectors!(|i| high[i] = advance(&mut below, high[i], column(rows, N + i)));
}

/// The comb, with a vector for its word. Horner's rule runs over the bytes of a vector, which one
/// shuffle shifts by, so low and high nibbles have a sum each. The product is low + high z^4.
pub(super) fn mul(a: &Element, b: &Element) -> Element {
    let b = load(b);
    let mut table = [[ZERO; N]; 16];
    vectors!(|i| for (row, vector) in table.iter_mut().zip(multiples(&b, i)) {
        row[i] = vector;
    });

    let mut sums = [[[ZERO; N]; 2]; 2];
    for nibble in (0..32).rev() {
        let digit = |j: usize| (a.0[2 * j + nibble / 16] >> (4 * (nibble % 16))) as usize & 15;
        add_rows(&mut sums[nibble % 2], &vectors!(|j| &table[digit(j)]));
    }
    let [low, high] = [sums[0].as_flattened(), sums[1].as_flattened()];
    reduce(&[
        vectors!(|i| v128_xor(low[i], raised(high, 4, i))),
        vectors!(|i| v128_xor(low[N + i], raised(high, 4, N + i))),
    ])
}

/// Looks up the low and the high nibble of each byte.
#[inline(always)]
fn look_up_nibbles(table: v128, bytes: v128) -> (v128, v128) {
    let (low, high) = (v128_and(bytes, u8x16_splat(15)), u8x16_shr(bytes, 4));
    (u8x16_swizzle(table, low), u8x16_swizzle(table, high))
}

/// Half of a vector, with bit i moved to bit 2i.
#[inline(always)]
fn spread(vector: v128, half: usize) -> v128 {
    const SPREAD: v128 = u8x16(0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85);
    let (low, high) = look_up_nibbles(SPREAD, vector);
    if half == 0 {
        u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(low, high)
    } else {
        u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(low, high)
    }
}

pub(super) fn square(a: &Element) -> Element {
    let a = load(a);
    reduce(&[vectors!(|i| spread(a[i / 2], i % 2)), vectors!(|i| spread(a[(N + i) / 2], i % 2))])
}

/// Each 16-bit lane gets its even bits in its low byte, and its odd bits in its high byte.
#[inline(always)]
fn unzip(vector: v128) -> v128 {
    // Exchanges the bits under the mask with those `distance` above them.
    let exchange = |lanes, distance, mask| {
        let change = v128_and(v128_xor(lanes, u16x8_shr(lanes, distance)), u16x8_splat(mask));
        v128_xor(lanes, v128_xor(change, u16x8_shl(change, distance)))
    };
    exchange(exchange(exchange(vector, 1, 0x2222), 2, 0x0c0c), 4, 0x00f0)
}

/// sqrt(a) = even bits + odd bits (z^((M+1)/2) + z^((A+1)/2))
pub(super) fn sqrt(a: &Element) -> Element {
    let a = load(a);
    let lanes = vectors!(|i| unzip(a[i]));
    let low_bytes = vectors!(|i| v128_and(lanes[i], u16x8_splat(0xff)));
    let high_bytes = vectors!(|i| u16x8_shr(lanes[i], 8));
    let pack = |bytes: &Vectors, i: usize| {
        if i < N / 2 { u8x16_narrow_i16x8(bytes[2 * i], bytes[2 * i + 1]) } else { ZERO }
    };
    let (even, odd) = (vectors!(|i| pack(&low_bytes, i)), vectors!(|i| pack(&high_bytes, i)));
    store(vectors!(|i| {
        let odd_terms = v128_xor(raised(&odd, M.div_ceil(2), i), raised(&odd, A.div_ceil(2), i));
        v128_xor(even[i], odd_terms)
    }))
}
