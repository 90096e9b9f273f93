// G1, G2 and the pairing in BigInt, by chords and tangents. A point is [x, y], and O is all zeros.

import { createHash } from "node:crypto";
import { Fq, Fq2, Fq12, FROBENIUS, p, q, sparse, squareRoot, t, toInteger, xi } from "./fields.ts";

function curve(F, b, generator) {
  const O = [F.zero, F.zero];
  const isO = (point) => F.equal(point, O);
  const neg = ([x, y]) => [x, F.neg(y)];
  function slope([x1, y1], [x2, y2]) {
    if (!F.equal(x1, x2)) return F.mul(F.sub(y2, y1), F.invert(F.sub(x2, x1)));
    const square = F.sqr(x1);
    return F.mul(F.add(F.add(square, square), square), F.invert(F.add(y1, y1)));
  }
  function add(first, second) {
    if (isO(first)) return second;
    if (isO(second)) return first;
    if (F.equal(first, neg(second))) return O;
    const m = slope(first, second);
    const x = F.sub(F.sub(F.sqr(m), first[0]), second[0]);
    return [x, F.sub(F.mul(m, F.sub(first[0], x)), first[1])];
  }
  /** The function k -> k point, which keeps its doublings. */
  function multiplesOf(point) {
    const doublings = [point];
    return (k) =>
      [...k.toString(2)].reverse().reduce((sum, bit, i) => {
        doublings[i] ??= add(doublings[i - 1], doublings[i - 1]);
        return bit === "1" ? add(sum, doublings[i]) : sum;
      }, O);
  }
  return {
    F,
    O,
    isO,
    neg,
    slope,
    add,
    generator,
    mul: (point, k) => multiplesOf(point)(k),
    fromLogarithm: multiplesOf(generator),
    ySquared: (x) => F.add(F.mul(F.sqr(x), x), b),
  };
}

export const G1 = curve(Fq, 3n, [1n, 2n]);
export const G2 = curve(Fq2, Fq2.scale(Fq2.invert(xi), 3n), [
  [
    0xe20171c54aa3da0521670413743ccf22d25d52683d32470ef6021343bf282394n,
    0x592d1ef653a85a8046ccdc254fbb565643433bf6289653e27df7b212baa189ben,
  ],
  [
    0xae60a4e751ffd350c621e703312826bd55e8b59a4d916838414db822dd2335aen,
    0x1ab442f989afe5adf80274f87645e2532cdc61819093d6132c90fe8951b92421n,
  ],
]);

/** A point of the twist with this x, if there is one. It is almost never in G2. */
export function liftToTwist(x) {
  const [real, imaginary] = G2.ySquared(x);
  const norm = squareRoot(Fq.add(Fq.sqr(real), Fq.sqr(imaginary)));
  if (norm === undefined) return undefined;
  const rootOfHalf = (value) => squareRoot(Fq.mul(value, Fq.invert(2n)));
  const y0 = rootOfHalf(Fq.add(real, norm)) ?? rootOfHalf(Fq.sub(real, norm));
  return [x, [y0, Fq.mul(imaginary, Fq.invert(Fq.add(y0, y0)))]];
}

export const psi = (point) => point.map((k, i) => Fq2.mul(Fq2.conjugate(k), FROBENIUS[2 + i]));
export const finalExponentiation = (f) => Fq12.pow(f, (q ** 12n - 1n) / p);

/** For points other than O. */
export function pairing([x, y], Q) {
  let f = Fq12.one;
  let R = Q;
  function step(S) {
    const m = G2.slope(R, S);
    const line = [[y, 0n], Fq2.scale(m, Fq.neg(x)), Fq2.sub(Fq2.mul(m, R[0]), R[1])];
    f = Fq12.mul(f, sparse(line));
    R = G2.add(R, S);
  }
  for (const bit of (-(6n * t + 2n)).toString(2).slice(1)) {
    f = Fq12.sqr(f);
    step(R);
    if (bit === "1") step(Q);
  }
  f = Fq12.conjugate(f);
  R = G2.neg(R);
  step(psi(Q));
  step(G2.neg(psi(psi(Q))));
  return finalExponentiation(f);
}

/** The counter at which it stops, and the point. */
export function hashToG1(hash, data) {
  for (let counter = 0; ; counter++) {
    const prefix = Uint8Array.of(0, 0, 0, counter);
    const x = toInteger(createHash(hash).update(prefix).update(data).digest()) % q;
    const y = squareRoot(G1.ySquared(x));
    if (y !== undefined) return [counter, [x, ((y << 256n) % q) % 2n ? q - y : y]];
  }
}
