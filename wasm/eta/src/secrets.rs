//! Keeps secrets from outliving a call in the module's memory.
//!
//! The generated glue frees a `&[u8]` argument and a `Vec<u8>` result without wiping them. So an
//! export takes a secret as a `Vec<u8>`, which it wipes, and returns one through [`hand_over`].

use wasm_bindgen::prelude::*;
use zeroize::{Zeroize, Zeroizing};

use crate::refusal::Result;

/// More than the deepest call uses, as `packages/eta/tests/secrets.test.ts` checks.
const SCRUBBED_STACK_BYTES: usize = 64 * 1024;

#[wasm_bindgen]
extern "C" {
    /// An array in JavaScript's memory.
    #[wasm_bindgen(typescript_type = "Uint8Array")]
    pub type Uint8Array;

    #[wasm_bindgen(constructor)]
    fn copy_of(bytes: &[u8]) -> Uint8Array;
}

/// Copies the bytes to JavaScript, and wipes them here.
pub fn hand_over(bytes: Vec<u8>) -> Uint8Array {
    Uint8Array::copy_of(&Zeroizing::new(bytes))
}

/// Runs `work` on the secrets. Then wipes them, and the stack, where moves have left copies.
pub fn wiping<const N: usize, T>(
    secrets: [Vec<u8>; N],
    work: impl FnOnce(&[Vec<u8>; N]) -> Result<T>,
) -> Result<T> {
    let secrets = Zeroizing::new(secrets);
    let result = in_own_frame(|| work(&secrets));
    in_own_frame(|| [0u64; SCRUBBED_STACK_BYTES / 8].zeroize());
    result
}

/// Two calls from one place begin at the same depth, so the second overwrites what the first used.
#[inline(never)]
fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
    work()
}
