//! What `packages/eta` calls. Values cross as their encodings, so JavaScript has none to free.
//!
//! **For study and hardware modelling only: about 59 bits of security.**

mod assembler;
mod curve;
mod field;
mod hardware;
mod pairing;
mod programs;
mod refusal;
mod secrets;
mod simulator;
mod sk_kem;
