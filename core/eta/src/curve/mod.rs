//! The curve, and its subgroup G1 of prime order r.

mod point;

pub use point::Point;
use point::Projective;

use crate::error::Error;
use crate::field::{Element, Field, Multiplier};
use crate::hash::{self, Tag};
use crate::parameters::Parameters;
use crate::scalar::{Scalar, Scalars};
use crate::window::{self, Group};

/// The encoding of the point at infinity, which has no coordinates.
const INFINITY_BYTES: [u8; 1] = [0];

/// One curve, with its groups and its pairing.
///
/// Only the field's multiplier leaks by its timing. For secret points and scalars, use
/// [`with_multiplier`](Self::with_multiplier) and [`Multiplier::ConstantTime`].
#[derive(Clone)]
pub struct Curve {
    parameters: Parameters,
    field: Field,
    scalars: Scalars,
    generator: Point,
}

impl Curve {
    /// With the fastest multiplier, which is for public values.
    pub fn new(parameters: Parameters) -> Self {
        let field = Field::new(parameters, Multiplier::Tuned);
        let scalars = Scalars::new(parameters);
        let curve = Self { parameters, field, scalars, generator: Point::INFINITY };
        Self { generator: curve.hash_to_point(b"generator"), ..curve }
    }

    /// The same curve, on another multiplier. Values of one are values of the other.
    pub fn with_multiplier(&self, multiplier: Multiplier) -> Self {
        Self { field: Field::new(self.parameters, multiplier), ..*self }
    }

    /// m, a, b and what follows from them.
    pub const fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// GF(2^m)
    pub const fn field(&self) -> &Field {
        &self.field
    }

    /// The integers modulo r.
    pub const fn scalars(&self) -> &Scalars {
        &self.scalars
    }

    /// The hash of the text `generator`.
    pub const fn generator(&self) -> Point {
        self.generator
    }

    /// p + q
    pub fn add(&self, p: &Point, q: &Point) -> Point {
        Projective::from(p).combine(&q.into(), &self.field).to_affine(&self.field)
    }

    /// k p
    pub fn multiply(&self, p: &Point, k: &Scalar) -> Point {
        self.multiple(p, k.words(), self.scalars.bits()).to_affine(&self.field)
    }

    fn multiple(&self, p: &Point, k: &[u64], bits: usize) -> Projective {
        window::multiple(&p.into(), k, bits, &self.field)
    }

    /// x^3 + x + b
    fn right_side(&self, x: &Element) -> Element {
        let cube = self.field.mul(&self.field.square(x), x);
        cube + *x + Element::from_bit(self.parameters.b == 1)
    }

    fn point_on_curve(&self, x: Element, y: Element) -> Result<Point, Error> {
        let is_on_curve = self.field.square(&y) + y == self.right_side(&x);
        if is_on_curve { Ok(Point::finite(x, y)) } else { Err(Error::NotOnCurve) }
    }

    fn in_g1(&self, point: Point) -> Result<Point, Error> {
        let times_r = || self.multiple(&point, self.scalars.r_words(), self.scalars.bits());
        let is_in_g1 = self.parameters.cofactor == 1 || times_r().is_infinity().into();
        if is_in_g1 { Ok(point) } else { Err(Error::NotInG1) }
    }

    /// The point (x, y), if it is on the curve and r kills it.
    pub fn point(&self, x: Element, y: Element) -> Result<Point, Error> {
        self.in_g1(self.point_on_curve(x, y)?)
    }

    /// x then y, or one zero byte for the point at infinity.
    pub fn encode_point(&self, point: &Point) -> Vec<u8> {
        match point.coordinates() {
            Some((x, y)) => self.field.encode_all(&[x, y]),
            None => INFINITY_BYTES.into(),
        }
    }

    /// The inverse of [`encode_point`](Self::encode_point). It refuses all but points of G1.
    pub fn decode_point(&self, bytes: &[u8]) -> Result<Point, Error> {
        self.in_g1(self.decode_point_unchecked(bytes)?)
    }

    /// For bytes that are known to be of G1: it leaves out that check, which costs about a pairing.
    pub fn decode_point_unchecked(&self, bytes: &[u8]) -> Result<Point, Error> {
        if bytes == INFINITY_BYTES {
            return Ok(Point::INFINITY);
        }
        let [x, y] = self.field.decode_all(bytes)?;
        self.point_on_curve(x, y)
    }

    /// The point over x whose y has bit 0 clear. The half-trace of c, the sum of c^(4^i) for
    /// i = 0..(m-1)/2, solves y^2 + y = c if anything does.
    fn lift(&self, x: Element) -> Option<Point> {
        let c = self.right_side(&x);
        let y = (0..self.parameters.m / 2).fold(c, |sum, _| self.field.square_times(&sum, 2) + c);
        self.point_on_curve(x, y + Element::from_bit(y.bit(0))).ok()
    }

    /// A finite point of G1. It tries one hash after another as x, so its time tells of the message.
    pub fn hash_to_point(&self, message: &[u8]) -> Point {
        let cofactor = self.parameters.cofactor;
        let mut bytes = vec![0; self.field.byte_length()];
        (0..=u32::MAX)
            .filter_map(|attempt| {
                hash::expand(Tag::Point, &[&attempt.to_be_bytes(), message], &mut bytes);
                self.lift(self.field.truncate(&bytes))
            })
            .map(|point| self.multiple(&point, &[cofactor.into()], cofactor.ilog2() as usize + 1))
            .map(|point| point.to_affine(&self.field))
            .find(|point| !point.is_infinity())
            .expect("every second x lifts")
    }
}
