import { Encoding, type Four } from "./encoding.js";
import { randomBytes } from "./entropy.js";
import { type Field, fieldOf, type Tower, towerOf } from "./field.js";
import { Gt, INFINITY_BYTES, Point } from "./groups.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  textToBytes,
  toBytes,
  wrongType,
} from "./inputs.js";
import { type CurveParameters, findCurve } from "./parameters.js";
import { call, load, wasm } from "./wasm.js";

const MULTIPLIERS = ["tuned", "comb", "constant-time"] as const;

/** How the field multiplies. All give the same results, and the first two leak by their timing. */
export type Multiplier = (typeof MULTIPLIERS)[number];

/** An entry of `CURVES` will do. */
export interface CurveOptions {
  /** The default is 1223. */
  readonly m?: number | undefined;
  /** It follows from m. */
  readonly a?: number | undefined;
  /** The default is that of the first curve with this m. */
  readonly b?: number | undefined;
  /** The default is "tuned". To check or pair secret points, use "constant-time". */
  readonly multiplier?: Multiplier | undefined;
}

/** One curve, with its field, its groups and its pairing. `createCurve` makes it. */
export class Curve implements CurveParameters {
  /** @internal */
  readonly core: wasm.Curve;
  /** @internal */
  readonly encoding: Encoding;
  readonly m: number;
  readonly a: number;
  readonly b: number;
  readonly multiplier: Multiplier;
  /** +1 or -1: the curve has 2^m + 1 + epsilon 2^((m+1)/2) = cofactor r points. */
  readonly epsilon: number;
  readonly cofactor: number;
  /** The prime order of G1 and GT. */
  readonly r: bigint;
  readonly field: Field;
  readonly tower: Tower;
  /** The hash of the text "generator". */
  readonly generator: Point;
  /** The identity of G1. */
  readonly infinity: Point;
  /** The identity of GT. */
  readonly one: Gt;

  /** @internal */
  constructor({ m, a, b }: CurveParameters, multiplier: Multiplier) {
    this.core = call(() => new wasm.Curve(m, b, multiplier));
    this.encoding = new Encoding(m);
    this.m = m;
    this.a = a;
    this.b = b;
    this.multiplier = multiplier;
    this.epsilon = this.core.epsilon();
    this.cofactor = this.core.cofactor();
    this.r = this.encoding.decode(this.core.r());
    this.field = fieldOf(this);
    this.tower = towerOf(this);
    this.generator = Point.trusted(this, this.core.generator());
    this.infinity = Point.trusted(this, INFINITY_BYTES);
    this.one = Gt.trusted(this, this.encoding.encodeFour([1n, 0n, 0n, 0n], "one"));
    Object.freeze(this);
  }

  /** @internal */
  static check(value: unknown): Curve {
    if (value instanceof Curve) return value;
    throw wrongType("curve", "what createCurve resolves to", value);
  }

  /** Throws unless (x, y) is on the curve and of order r. */
  point(x: bigint, y: bigint): Point {
    return this.pointFromBytes(this.encoding.encode({ x, y }));
  }

  /** The inverse of `Point.toBytes`. It refuses all but points of G1. */
  pointFromBytes(bytes: Bytes): Point {
    const encoded = toBytes(bytes, "the point");
    call(() => this.core.check_point(encoded));
    return Point.trusted(this, encoded);
  }

  /** A finite point of G1. Its time depends on the message. */
  hashToPoint(message: BytesOrText): Point {
    return Point.trusted(this, this.core.hash_to_point(textToBytes(message, "message")));
  }

  /** Uniform from 1 to r - 1. */
  randomScalar(): bigint {
    const uniform = randomBytes(this.core.uniform_length());
    return this.encoding.decode(this.core.scalar_from_uniform(uniform));
  }

  #encodePoints(p: Point, q: Point): [Uint8Array, Uint8Array] {
    return [Point.check(this, p, "p").toBytes(), Point.check(this, q, "q").toBytes()];
  }

  /** e(p, q), after Barreto and Beuchat. It is bilinear, symmetric and non-degenerate. */
  pair(p: Point, q: Point): Gt {
    return Gt.trusted(this, this.core.pair(...this.#encodePoints(p, q)));
  }

  /** What `pair` has before its final power, against which to debug a program. */
  millerLoop(p: Point, q: Point): Four {
    return this.encoding.decodeFour(this.core.miller_loop(...this.#encodePoints(p, q)));
  }

  /** The reduced Tate pairing, after Ronan et al.: its coefficients of 1, w, w^2 and w^3. */
  pairRonan(p: Point, q: Point): Four {
    return this.encoding.decodeFour(this.core.pair_ronan(...this.#encodePoints(p, q)));
  }

  /** What `pair` gives, from what `pairRonan` gives. It refuses all but values of order r. */
  fromRonan(coefficients: Four): Gt {
    const encoded = this.encoding.encodeFour(coefficients, "coefficients");
    return this.gtFromBytes(this.core.convert_ronan(encoded));
  }

  /** From the coefficients of 1, u, v and uv. It refuses all but elements of GT. */
  gt(coefficients: Four): Gt {
    return this.gtFromBytes(this.encoding.encodeFour(coefficients, "coefficients"));
  }

  /** The inverse of `Gt.toBytes`. It refuses all but elements of GT. */
  gtFromBytes(bytes: Bytes): Gt {
    const encoded = toBytes(bytes, "the value");
    call(() => this.core.check_gt(encoded));
    return Gt.trusted(this, encoded);
  }
}

/** A curve never changes, so each is made once and none needs freeing. */
const curves = new Map<string, Curve>();

/**
 * Loads the module on first use. For study only: see `SECURITY_WARNING`.
 *
 * @example
 * const curve = await createCurve();
 * curve.pair(curve.generator, curve.hashToPoint("hello"));
 */
export async function createCurve(options: CurveOptions = {}): Promise<Curve> {
  checkOptions(options, "createCurve", ["m", "a", "b", "multiplier"]);
  const { m, a, b, multiplier = "tuned" } = options;
  if (!MULTIPLIERS.includes(multiplier)) {
    throw new TypeError(`multiplier must be one of: ${MULTIPLIERS.join(", ")}`);
  }
  const parameters = findCurve(m, a, b);
  await load();
  const key = [parameters.m, parameters.b, multiplier].join();
  const curve = curves.get(key) ?? new Curve(parameters, multiplier);
  curves.set(key, curve);
  return curve;
}
