//! Errors, on their way to JavaScript.

use anonattest_eta::Error;
use wasm_bindgen::prelude::*;

/// What an export throws.
pub struct Refusal(JsValue);

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    /// A string of these lines, of which `packages/eta/src/wasm.ts` makes an `EtaError`.
    pub fn new(code: &str, explanation: &str, hint: &str, input: &str) -> Self {
        Self([code, explanation, hint, input].join("\n").into())
    }

    /// For `map_err`, where a call has several inputs that could be at fault.
    pub fn of(input: &str) -> impl Fn(Error) -> Self {
        move |error| Self::new(error.code(), &error.to_string(), error.hint(), input)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::of("")(error)
    }
}

/// What a callback threw is thrown on unchanged.
impl From<JsValue> for Refusal {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.0
    }
}
