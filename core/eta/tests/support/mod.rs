//! The known answers of `tests/vectors/eta-t.json`, and seeded random values.
#![allow(dead_code, reason = "each test binary uses a part")]

use anonattest_eta::{Curve, Element, Field, Parameters, Point, Scalar};
use fastrand::Rng;
use serde_json::Value;

/// Every curve, with its known answers.
pub fn vectors() -> Vec<(Curve, Value)> {
    let file: Value =
        serde_json::from_str(include_str!("../../../../tests/vectors/eta-t.json")).unwrap();
    let curve_of = |vector: &Value| {
        let [m, b] = ["m", "b"].map(|name| vector[name].as_u64().unwrap());
        Curve::new(Parameters::find(m as usize, b as u8).unwrap())
    };
    let all: Vec<_> = list(&file["curves"]).iter().map(|v| (curve_of(v), v.clone())).collect();
    assert_eq!(all.len(), Parameters::ALL.len());
    all
}

/// An array, which must not be empty: a loop over it is to test something.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|items| !items.is_empty()).unwrap()
}

pub fn text(value: &Value) -> &[u8] {
    value.as_str().unwrap().as_bytes()
}

/// Hex, padded on the left to `length` bytes.
pub fn padded(value: &Value, length: usize) -> Vec<u8> {
    let hex = format!("{:0>1$}", value.as_str().unwrap(), 2 * length);
    (0..hex.len()).step_by(2).map(|i| u8::from_str_radix(&hex[i..i + 2], 16).unwrap()).collect()
}

pub fn bytes(value: &Value) -> Vec<u8> {
    padded(value, 0)
}

/// An array of hex, joined.
pub fn joined(value: &Value) -> Vec<u8> {
    list(value).iter().flat_map(bytes).collect()
}

pub fn element(field: &Field, value: &Value) -> Element {
    field.decode(&bytes(value)).unwrap()
}

pub fn four(field: &Field, value: &Value) -> [Element; 4] {
    field.decode_all(&joined(value)).unwrap()
}

pub fn point(curve: &Curve, value: &Value) -> Point {
    if value.is_null() { Point::INFINITY } else { curve.decode_point(&joined(value)).unwrap() }
}

/// Seeded by `ANONATTEST_SEED`, or else by 1.
pub fn rng() -> Rng {
    Rng::with_seed(std::env::var("ANONATTEST_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

pub fn random_bytes(length: usize, rng: &mut Rng) -> Vec<u8> {
    (0..length).map(|_| rng.u8(..)).collect()
}

pub fn random_element(field: &Field, rng: &mut Rng) -> Element {
    field.truncate(&random_bytes(field.byte_length(), rng))
}

pub fn random_scalar(curve: &Curve, rng: &mut Rng) -> Scalar {
    curve.scalars().from_uniform(&random_bytes(curve.scalars().uniform_length(), rng)).unwrap()
}

pub fn random_point(curve: &Curve, rng: &mut Rng) -> Point {
    curve.hash_to_point(&random_bytes(16, rng))
}
