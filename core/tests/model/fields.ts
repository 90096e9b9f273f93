// The fields of EPID 2.0 in BigInt, straight from their definitions. Nothing is shared with the core
// or its generator of constants. An element is nested arrays in the order of its encoding.

export const t = -0x6882f5c030b0a801n;
export const q = 36n * t ** 4n + 36n * t ** 3n + 24n * t ** 2n + 6n * t + 1n;
export const p = 36n * t ** 4n + 36n * t ** 3n + 18n * t ** 2n + 6n * t + 1n;

export const mod = (value, modulus) => ((value % modulus) + modulus) % modulus;
export const toInteger = (bytes) => BigInt(`0x0${Buffer.from(bytes).toString("hex")}`);

/** Adds what follows from the ring operations. */
function complete(field) {
  const pow = (base, exponent) =>
    [...exponent.toString(2)].reduce((power, bit) => {
      const square = field.mul(power, power);
      return bit === "1" ? field.mul(square, base) : square;
    }, field.one);
  return {
    ...field,
    pow,
    neg: (a) => field.sub(field.zero, a),
    sqr: (a) => field.mul(a, a),
    equal: (a, b) => String(a) === String(b),
  };
}

export function primeField(modulus) {
  return complete({
    zero: 0n,
    one: 1n,
    from: (draw) => draw(modulus),
    add: (a, b) => (a + b) % modulus,
    sub: (a, b) => mod(a - b, modulus),
    mul: (a, b) => (a * b) % modulus,
    /** Euclid's algorithm. Like the core's, it takes 0 to 0. */
    invert(a) {
      let [r0, r1, s0, s1] = [modulus, a, 0n, 1n];
      while (r1 !== 0n) [r0, r1, s0, s1] = [r1, r0 % r1, s1, s0 - (r0 / r1) * s1];
      return mod(s0, modulus);
    },
  });
}

/** base[x] / (x^degree - residue), where `order` is the size of `base`. */
function extension(base, order, degree, residue) {
  const zero = Array(degree).fill(base.zero);
  const one = zero.with(0, base.one);
  const scale = (a, factor) => a.map((part) => base.mul(part, factor));
  function mul(a, b) {
    const product = [...zero];
    for (let i = 0; i < degree; i++) {
      for (let j = 0; j < degree; j++) {
        const term = base.mul(a[i], b[j]);
        const k = (i + j) % degree;
        product[k] = base.add(product[k], i + j < degree ? term : base.mul(term, residue));
      }
    }
    return product;
  }
  // Raising to `order` multiplies x by this root of unity.
  const root = base.pow(residue, (order - 1n) / BigInt(degree));
  const conjugate = (a) => a.map((part, i) => base.mul(part, base.pow(root, BigInt(i))));
  return complete({
    zero,
    one,
    mul,
    scale,
    conjugate,
    from: (draw) => zero.map(() => base.from(draw)),
    add: (a, b) => a.map((part, i) => base.add(part, b[i])),
    sub: (a, b) => a.map((part, i) => base.sub(part, b[i])),
    /** The product of the other conjugates, over the norm. */
    invert(a) {
      const next = conjugate(a);
      const others = degree === 2 ? next : mul(next, conjugate(next));
      return scale(others, base.invert(mul(a, others)[0]));
    },
  });
}

export const xi = [2n, 1n];
export const Fp = primeField(p);
export const Fq = primeField(q);
export const Fq2 = extension(Fq, q, 2, q - 1n);
export const Fq6 = extension(Fq2, q ** 2n, 3, xi);
export const Fq12 = extension(Fq6, q ** 6n, 2, [Fq2.zero, Fq2.one, Fq2.zero]);

/** FROBENIUS[i] = xi^(i (q - 1)/6) */
export const FROBENIUS = [0n, 1n, 2n, 3n, 4n, 5n].map((i) => Fq2.pow(xi, (i * (q - 1n)) / 6n));

/** a^q */
export const frobenius = (a) =>
  a.map((half, i) => half.map((k, j) => Fq2.mul(Fq2.conjugate(k), FROBENIUS[i + 2 * j])));

/** k0 + k1 z + k3 z^3 */
export const sparse = ([k0, k1, k3]) => [
  [k0, Fq2.zero, Fq2.zero],
  [k1, k3, Fq2.zero],
];

/** a^((q + 1)/4), or undefined if that is no square root. */
export function squareRoot(a) {
  const root = Fq.pow(a, (q + 1n) / 4n);
  return Fq.sqr(root) === a ? root : undefined;
}
