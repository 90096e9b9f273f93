//! Big-endian bytes, to and from little-endian 64-bit words.

/// `bytes` must fit in N words.
pub(crate) fn from_bytes<const N: usize>(bytes: &[u8]) -> [u64; N] {
    let mut words = [0; N];
    for (i, &byte) in bytes.iter().rev().enumerate() {
        words[i / 8] |= u64::from(byte) << (8 * (i % 8));
    }
    words
}

/// The low `length` bytes.
pub(crate) fn to_bytes(words: &[u64], length: usize) -> impl Iterator<Item = u8> {
    (0..length).rev().map(|i| (words[i / 8] >> (8 * (i % 8))) as u8)
}
