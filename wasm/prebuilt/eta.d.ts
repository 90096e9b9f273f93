/* tslint:disable */
/* eslint-disable */

/**
 * One curve on one multiplier. Only `check_point` and `check_gt` test for the subgroup of order r:
 * the other methods are given what has passed that test.
 */
export class Curve {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * p + q
     */
    add(p: Uint8Array, q: Uint8Array): Uint8Array;
    /**
     * Refuses all but elements of GT.
     */
    check_gt(g: Uint8Array): void;
    /**
     * Refuses all but points of G1.
     */
    check_point(p: Uint8Array): void;
    /**
     * The number of points, divided by r.
     */
    cofactor(): number;
    /**
     * e from t. It is in GT only if t is.
     */
    convert_ronan(t: Uint8Array): Uint8Array;
    /**
     * +1 or -1.
     */
    epsilon(): number;
    /**
     * 1 / a, or 0 for 0.
     */
    field_invert(a: Uint8Array): Uint8Array;
    /**
     * a b
     */
    field_multiply(a: Uint8Array, b: Uint8Array): Uint8Array;
    /**
     * The one element whose square is a.
     */
    field_sqrt(a: Uint8Array): Uint8Array;
    /**
     * a^2
     */
    field_square(a: Uint8Array): Uint8Array;
    /**
     * The generator of G1.
     */
    generator(): Uint8Array;
    /**
     * 1 / g
     */
    gt_invert(g: Uint8Array): Uint8Array;
    /**
     * g h
     */
    gt_multiply(g: Uint8Array, h: Uint8Array): Uint8Array;
    /**
     * g^k, on the constant-time multiplier.
     */
    gt_power(g: Uint8Array, k: Uint8Array): Uint8Array;
    /**
     * A finite point of G1.
     */
    hash_to_point(message: Uint8Array): Uint8Array;
    /**
     * e(p, q) before its final power.
     */
    miller_loop(p: Uint8Array, q: Uint8Array): Uint8Array;
    /**
     * k p, on the constant-time multiplier.
     */
    multiply(p: Uint8Array, k: Uint8Array): Uint8Array;
    /**
     * `multiplier` is "tuned", "comb" or "constant-time".
     */
    constructor(m: number, b: number, multiplier: string);
    /**
     * e(p, q)
     */
    pair(p: Uint8Array, q: Uint8Array): Uint8Array;
    /**
     * t(p, q), in Ronan's basis.
     */
    pair_ronan(p: Uint8Array, q: Uint8Array): Uint8Array;
    /**
     * The order of G1.
     */
    r(): Uint8Array;
    /**
     * A scalar that is not zero.
     */
    scalar_from_uniform(bytes: Uint8Array): Uint8Array;
    /**
     * a^q
     */
    tower_frobenius(a: Uint8Array): Uint8Array;
    /**
     * 1 / a, or 0 for 0.
     */
    tower_invert(a: Uint8Array): Uint8Array;
    /**
     * a b
     */
    tower_multiply(a: Uint8Array, b: Uint8Array): Uint8Array;
    /**
     * a^2
     */
    tower_square(a: Uint8Array): Uint8Array;
    /**
     * How many bytes `scalar_from_uniform` takes.
     */
    uniform_length(): number;
}

/**
 * The scheme on one curve. It holds no secret.
 */
export class SkKem {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Whether `key` is the key of this identity.
     */
    check_key(public_key: Uint8Array, identity: Uint8Array, key: Uint8Array): boolean;
    /**
     * The shared key.
     */
    decapsulate(public_key: Uint8Array, identity: Uint8Array, key: Uint8Array, u: Uint8Array, v: Uint8Array): Uint8Array;
    /**
     * U, V and the shared key, one after another.
     */
    encapsulate(public_key: Uint8Array, identity: Uint8Array, seed: Uint8Array): Uint8Array;
    /**
     * D
     */
    extract(master: Uint8Array, identity: Uint8Array): Uint8Array;
    /**
     * Without a pairing, it uses the library's.
     */
    constructor(curve: Curve, pairing?: { pair(p: Uint8Array, q: Uint8Array): Uint8Array } | null);
    /**
     * R
     */
    public_key(master: Uint8Array): Uint8Array;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_curve_free: (a: number, b: number) => void;
    readonly __wbg_skkem_free: (a: number, b: number) => void;
    readonly curve_add: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_check_gt: (a: number, b: number, c: number) => [number, number];
    readonly curve_check_point: (a: number, b: number, c: number) => [number, number];
    readonly curve_cofactor: (a: number) => number;
    readonly curve_convert_ronan: (a: number, b: number, c: number) => [number, number, number];
    readonly curve_epsilon: (a: number) => number;
    readonly curve_field_invert: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_field_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly curve_field_sqrt: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_field_square: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_generator: (a: number) => [number, number];
    readonly curve_gt_invert: (a: number, b: number, c: number) => [number, number, number];
    readonly curve_gt_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_gt_power: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_hash_to_point: (a: number, b: number, c: number) => [number, number];
    readonly curve_miller_loop: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly curve_pair: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_pair_ronan: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_r: (a: number) => [number, number];
    readonly curve_scalar_from_uniform: (a: number, b: number, c: number) => [number, number, number];
    readonly curve_tower_frobenius: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_tower_invert: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_tower_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly curve_tower_square: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_uniform_length: (a: number) => number;
    readonly skkem_check_key: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly skkem_decapsulate: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number) => [number, number, number];
    readonly skkem_encapsulate: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly skkem_extract: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly skkem_new: (a: number, b: number) => [number, number, number];
    readonly skkem_public_key: (a: number, b: number, c: number) => [number, number, number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
