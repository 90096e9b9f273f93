// BLS12-381 as @noble/curves computes it, behind the interface of fields.ts and curves.ts.

import { psiFrobenius } from "@noble/curves/abstract/tower.js";
import { bls12_381 as noble } from "@noble/curves/bls12-381.js";

const { fields } = noble;

export const t = -noble.params.ateLoopSize;
export const q = fields.Fp.ORDER;
export const p = fields.Fr.ORDER;

// Where we have arrays, noble has objects with the keys c0, c1 and c2.
const toNoble = (a) =>
  Array.isArray(a) ? Object.fromEntries(a.map((part, i) => [`c${i}`, toNoble(part)])) : a;
const fromNoble = (a) =>
  typeof a === "bigint" ? a : [a.c0, a.c1, a.c2].filter((k) => k !== undefined).map(fromNoble);

function field(own, modulus = q) {
  const method =
    (name, arity) =>
    (...operands) =>
      fromNoble(own[name](...operands.slice(0, arity).map(toNoble)));
  const zero = fromNoble(own.ZERO);
  const equal = (a, b) => String(a) === String(b);
  const fill = (shape, draw) =>
    Array.isArray(shape) ? shape.map((part) => fill(part, draw)) : draw(modulus);
  return {
    zero,
    equal,
    one: fromNoble(own.ONE),
    from: (draw) => fill(zero, draw),
    add: method("add", 2),
    sub: method("sub", 2),
    mul: method("mul", 2),
    scale: method("mul", 2),
    pow: method("pow", 2),
    neg: method("neg", 1),
    sqr: method("sqr", 1),
    invert: (a) => (equal(a, zero) ? zero : method("inv", 1)(a)),
    /** Undefined if there is none. */
    sqrt(a) {
      try {
        return method("sqrt", 1)(a);
      } catch {
        return undefined;
      }
    },
  };
}

const frobeniusIn = (own, power) => (a) => fromNoble(own.frobeniusMap(toNoble(a), power));

export const xi = fromNoble(fields.Fp2.NONRESIDUE);
export const Fp = field(fields.Fr, p);
export const Fq = field(fields.Fp);
export const Fq2 = { ...field(fields.Fp2), conjugate: frobeniusIn(fields.Fp2, 1) };
export const Fq6 = field(fields.Fp6);
export const Fq12 = { ...field(fields.Fp12), conjugate: frobeniusIn(fields.Fp12, 6) };
export const frobenius = frobeniusIn(fields.Fp12, 1);
export const squareRoot = Fq.sqrt;

function affine(point) {
  const { x, y } = point.toAffine();
  return [x, y].map(fromNoble);
}

function curve(F, Point) {
  const own = ([x, y]) => Point.fromAffine({ x: toNoble(x), y: toNoble(y) });
  const O = [F.zero, F.zero];
  const ySquared = (x) => F.add(F.mul(F.sqr(x), x), fromNoble(Point.CURVE().b));
  return {
    F,
    O,
    ySquared,
    generator: affine(Point.BASE),
    isO: (point) => F.equal(point, O),
    neg: (point) => affine(own(point).negate()),
    add: (first, second) => affine(own(first).add(own(second))),
    fromLogarithm: (k) => affine(Point.BASE.multiplyUnsafe(k)),
    /** By doubling and adding, since noble's own multiples hold only in the subgroup. */
    mul(point, k) {
      const addend = own(point);
      const step = (sum, bit) => (bit === "1" ? sum.double().add(addend) : sum.double());
      return affine([...k.toString(2)].reduce(step, Point.ZERO));
    },
    /** A point of the curve with this x, if there is one. It is almost never in the subgroup. */
    lift(x) {
      const y = F.sqrt(ySquared(x));
      return y === undefined ? undefined : [x, y];
    },
    own,
    isInSubgroup: (point) => own(point).isTorsionFree(),
    encode: (point) => Buffer.from(own(point).toBytes()),
    /** Undefined for bytes that noble refuses. */
    decode(bytes) {
      try {
        return affine(Point.fromBytes(bytes));
      } catch {
        return undefined;
      }
    },
  };
}

export const G1 = curve(Fq, noble.G1.Point);
export const G2 = curve(Fq2, noble.G2.Point);
export const liftToTwist = G2.lift;

const twisted = psiFrobenius(fields.Fp, fields.Fp2, toNoble(Fq2.invert(xi)));
export const psi = (point) => twisted.psi(...point.map(toNoble)).map(fromNoble);

export const finalExponentiation = (f) => fromNoble(fields.Fp12.finalExponentiate(toNoble(f)));
export const pairing = (P, Q) => fromNoble(noble.pairing(G1.own(P), G2.own(Q)));

export const hashToCurve = (tag, message) => affine(noble.G1.hashToCurve(message, { DST: tag }));
/** The map of RFC 9380, and then clearing the cofactor. */
export const mapToSubgroup = (u) => affine(noble.G1.mapToCurve(u));
