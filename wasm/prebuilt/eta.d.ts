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
     * With this curve's constants.
     */
    assemble(source: string): Program;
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
     * Five counts for each row of the paper's Table 3, and five for the total.
     */
    gate_counts(levels: number, as_printed: boolean): Uint32Array;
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
     * The most levels of Karatsuba that the multiplier's core can have.
     */
    max_levels(): number;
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
     * e(p, q), by the program of this name.
     */
    pair_on_processor(name: string, p: Uint8Array, q: Uint8Array): PairingRun;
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
 * A pairing with what it took, to be read and freed.
 */
export class PairingRun {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The cycles, the words, the multiplications and the multiplier's cycles.
     */
    readonly counts: Uint32Array;
    /**
     * e(p, q)
     */
    readonly pairing: Uint8Array;
}

/**
 * A processor with its program.
 */
export class Processor {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Of the next instruction.
     */
    address(): number;
    /**
     * Four elements: of F, G, H, I, V or W for 0 to 5, and Fs, Gs and zeros for 6.
     */
    bank(index: number): Uint8Array;
    /**
     * The cycles, the loop counter, and the multiplier's starts, cycles and cycles to go.
     */
    counts(): Uint32Array;
    /**
     * Its code, its message and its hint, a line each.
     */
    fault(): string | undefined;
    /**
     * Both operands, then the product.
     */
    multiplier(): Uint8Array;
    /**
     * `inputs` is four elements, and `r` a big-endian integer.
     */
    constructor(curve: Curve, words: Uint16Array, inputs: Uint8Array, r: Uint8Array, cycle_limit: number);
    /**
     * What is left of R.
     */
    r(): Uint8Array;
    /**
     * Whether it stopped at a breakpoint.
     */
    run(breakpoints: Uint16Array, max_steps: number): boolean;
    /**
     * "ready", "halted" or "faulted".
     */
    status(): string;
    /**
     * Runs one instruction, unless the run is over. It gives its cycle, its cycles, its address,
     * its word, the multiplier's cycles, and the bank and the mask that it wrote.
     */
    step(): Uint32Array | undefined;
}

/**
 * An assembled program, to be read and freed.
 */
export class Program {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * For each word, the line outside any macro that led to it.
     */
    readonly call_lines: Uint32Array;
    /**
     * A line "name address" for each.
     */
    readonly labels: string;
    /**
     * For each word, the line that holds it.
     */
    readonly lines: Uint32Array;
    /**
     * What the processor runs.
     */
    readonly words: Uint16Array;
}

/**
 * The serial Karatsuba multiplier.
 */
export class SerialMultiplier {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The cycles until the product is that of the last `load`.
     */
    busy_for(): number;
    /**
     * One cycle.
     */
    clock(): void;
    /**
     * Five counts, as in `gate_counts`.
     */
    core_gates(): Uint32Array;
    /**
     * Starts on two elements.
     */
    load(factors: Uint8Array): void;
    /**
     * At rest, with a product of zero.
     */
    constructor(curve: Curve, levels: number);
    /**
     * The latest finished product.
     */
    product(): Uint8Array;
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

/**
 * What `assemble` throws, to be read and freed.
 */
export class SourceError {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * A line "name line column" for each call of a macro that led there.
     */
    readonly calls: string;
    /**
     * From 1.
     */
    readonly column: number;
    /**
     * The cause alone.
     */
    readonly explanation: string;
    /**
     * What to do about it.
     */
    readonly hint: string;
    /**
     * From 1.
     */
    readonly line: number;
    /**
     * The cause with its place.
     */
    readonly message: string;
}

/**
 * One line of assembly that gives this word again.
 */
export function disassemble(word: number): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_curve_free: (a: number, b: number) => void;
    readonly __wbg_get_pairingrun_counts: (a: number) => [number, number];
    readonly __wbg_get_pairingrun_pairing: (a: number) => [number, number];
    readonly __wbg_get_program_call_lines: (a: number) => [number, number];
    readonly __wbg_get_program_labels: (a: number) => [number, number];
    readonly __wbg_get_program_words: (a: number) => [number, number];
    readonly __wbg_get_sourceerror_column: (a: number) => number;
    readonly __wbg_get_sourceerror_explanation: (a: number) => [number, number];
    readonly __wbg_get_sourceerror_hint: (a: number) => [number, number];
    readonly __wbg_get_sourceerror_line: (a: number) => number;
    readonly __wbg_get_sourceerror_message: (a: number) => [number, number];
    readonly __wbg_pairingrun_free: (a: number, b: number) => void;
    readonly __wbg_processor_free: (a: number, b: number) => void;
    readonly __wbg_program_free: (a: number, b: number) => void;
    readonly __wbg_serialmultiplier_free: (a: number, b: number) => void;
    readonly __wbg_skkem_free: (a: number, b: number) => void;
    readonly __wbg_sourceerror_free: (a: number, b: number) => void;
    readonly curve_add: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_assemble: (a: number, b: number, c: number) => [number, number, number];
    readonly curve_check_gt: (a: number, b: number, c: number) => [number, number];
    readonly curve_check_point: (a: number, b: number, c: number) => [number, number];
    readonly curve_cofactor: (a: number) => number;
    readonly curve_convert_ronan: (a: number, b: number, c: number) => [number, number, number];
    readonly curve_epsilon: (a: number) => number;
    readonly curve_field_invert: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_field_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly curve_field_sqrt: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_field_square: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_gate_counts: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_generator: (a: number) => [number, number];
    readonly curve_gt_invert: (a: number, b: number, c: number) => [number, number, number];
    readonly curve_gt_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_gt_power: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_hash_to_point: (a: number, b: number, c: number) => [number, number];
    readonly curve_max_levels: (a: number) => number;
    readonly curve_miller_loop: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly curve_pair: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_pair_on_processor: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly curve_pair_ronan: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly curve_r: (a: number) => [number, number];
    readonly curve_scalar_from_uniform: (a: number, b: number, c: number) => [number, number, number];
    readonly curve_tower_frobenius: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_tower_invert: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_tower_multiply: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly curve_tower_square: (a: number, b: number, c: number) => [number, number, number, number];
    readonly curve_uniform_length: (a: number) => number;
    readonly disassemble: (a: number) => [number, number];
    readonly processor_address: (a: number) => number;
    readonly processor_bank: (a: number, b: number) => [number, number];
    readonly processor_counts: (a: number) => [number, number];
    readonly processor_fault: (a: number) => [number, number];
    readonly processor_multiplier: (a: number) => [number, number];
    readonly processor_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number];
    readonly processor_r: (a: number) => [number, number];
    readonly processor_run: (a: number, b: number, c: number, d: number) => number;
    readonly processor_status: (a: number) => [number, number];
    readonly processor_step: (a: number) => [number, number];
    readonly serialmultiplier_busy_for: (a: number) => number;
    readonly serialmultiplier_clock: (a: number) => void;
    readonly serialmultiplier_core_gates: (a: number) => [number, number];
    readonly serialmultiplier_load: (a: number, b: number, c: number) => [number, number];
    readonly serialmultiplier_new: (a: number, b: number) => [number, number, number];
    readonly serialmultiplier_product: (a: number) => [number, number];
    readonly skkem_check_key: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly skkem_decapsulate: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number) => [number, number, number];
    readonly skkem_encapsulate: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly skkem_extract: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly skkem_new: (a: number, b: number) => [number, number, number];
    readonly skkem_public_key: (a: number, b: number, c: number) => [number, number, number, number];
    readonly __wbg_get_sourceerror_calls: (a: number) => [number, number];
    readonly __wbg_get_program_lines: (a: number) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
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
