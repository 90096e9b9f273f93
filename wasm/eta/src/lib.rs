//! What `packages/eta` calls. Values cross as their encodings, so JavaScript has none to free.
//!
//! **For study and hardware modelling only: about 59 bits of security.**

mod curve;
mod field;
mod pairing;
mod refusal;
mod secrets;
mod sk_kem;
