//! Hashes to bytes and to scalars. They are ours, and interoperate with nothing else.

use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use crate::scalar::{Scalar, Scalars};

/// The first byte of everything that is hashed. H1 to H4 are those of SK-KEM.
#[derive(Clone, Copy)]
pub(crate) enum Tag {
    H1 = 1,
    H2 = 2,
    H3 = 3,
    H4 = 4,
    Point = 5,
}

/// Fills `output` from the blocks SHA-256(tag | i | parts), for a big-endian 32-bit i = 0, 1, ...
pub(crate) fn expand(tag: Tag, parts: &[&[u8]], output: &mut [u8]) {
    for (i, block) in (0u32..).zip(output.chunks_mut(32)) {
        let start = Sha256::new().chain_update([tag as u8]).chain_update(i.to_be_bytes());
        let digest = parts.iter().fold(start, Sha256::chain_update).finalize();
        block.copy_from_slice(&digest[..block.len()]);
    }
}

/// A scalar that is not zero.
pub(crate) fn to_scalar(tag: Tag, data: &[u8], scalars: &Scalars) -> Scalar {
    let mut bytes = Zeroizing::new(vec![0; scalars.uniform_length()]);
    expand(tag, &[data], &mut bytes);
    scalars.from_uniform(&bytes).expect("the length is uniform_length")
}
