//! GF(q^4), in the basis of each variant of the pairing.

mod quadratic;
mod quartic;
mod tower;

pub use quartic::Quartic;
pub use tower::Tower;

use crate::field::{Element, Field};

/// The value k + n u + v of a line of the Miller loop at the distorted point.
pub(crate) struct Line {
    pub k: Element,
    pub n: Element,
}

/// What the Miller loop needs of a basis.
pub(crate) trait Basis {
    fn from_line(line: &Line) -> Self;

    /// Six products in GF(q), where a full product takes nine.
    fn mul_line(&self, line: &Line, field: &Field) -> Self;
}
