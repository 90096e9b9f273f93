/**
 * A module's one WebAssembly instance, used only as a work area. JavaScript owns all state, as
 * bytes that are copied in for a call, so there is nothing to free.
 *
 *     | stack | constants | residents -> | the running call's data -> |
 *
 * Residents are public blobs that stay between calls. When they outgrow their budget, all are
 * evicted, and each is copied in again when next needed.
 */

import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { copyOf } from "../secret.js";
import { fillRandom, fillUnrepeated } from "./entropy.js";

/** An offset into the module's memory. */
export type Address = number;
export const NULL: Address = 0;

/** What wasm/src/runtime.c and the linker give every module. */
export interface RuntimeExports {
  readonly memory: WebAssembly.Memory;
  stack_end(): Address;
  host_memory_start(): Address;
  _emscripten_stack_restore(pointer: Address): void;
}

const ALIGNMENT = 16;
const ENTROPY_BYTES = 32;
const WORD_BYTES = 4;
const PAGE_BYTES = 65536;

/**
 * The budget is a base, plus room for the largest call so far. It doubles, up to a cap, when large
 * residents that are still in use crowd each other out. Small ones are cheap to copy again.
 */
const BASE_BUDGET = 4 << 20;
const LARGE_RESIDENT = 256 << 10;
const BUDGET_CAP = 512 << 20;

const NEVER_ADMITTED = -1;

function aligned(size: number): number {
  return Math.ceil(size / ALIGNMENT) * ALIGNMENT;
}

/** Public bytes that never change. The workspace keeps no reference to them. */
export class Resident {
  readonly bytes: Uint8Array;
  /** Valid during a call that named this resident. */
  address: Address = NULL;
  /** The workspace's count of evictions when the bytes were copied in. */
  epoch = NEVER_ADMITTED;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }
}

type Residents = readonly (Resident | undefined)[];

export class Workspace<Core> {
  readonly curve: Curve;
  readonly #core: Core & RuntimeExports;
  readonly #stackEnd: Address;
  readonly #residentsStart: Address;
  #residentsEnd: Address;
  #callEnd: Address;
  #budget = BASE_BUDGET;
  #epoch = 0;
  /** Of large residents that have come back since the last eviction. */
  #returnedBytes = 0;
  #isBusy = false;
  #bytes: Uint8Array;
  #words: Uint32Array;

  constructor(core: Core & RuntimeExports, curve: Curve) {
    this.curve = curve;
    this.#core = core;
    this.#stackEnd = core.stack_end();
    this.#residentsStart = aligned(core.host_memory_start());
    this.#residentsEnd = this.#callEnd = this.#residentsStart;
    this.#bytes = new Uint8Array(core.memory.buffer);
    this.#words = new Uint32Array(core.memory.buffer);
  }

  /** Runs `action` with the residents in memory. What it allocates lasts until it returns. */
  call<T>(residents: Residents, action: (core: Core) => T): T {
    return this.#run(residents, action, false);
  }

  /** Like `call`, and afterwards wipes the stack and all that the action allocated. */
  callWithSecrets<T>(residents: Residents, action: (core: Core) => T): T {
    return this.#run(residents, action, true);
  }

  /** Room for an output. Its contents are arbitrary. */
  reserve(size: number): Address {
    const address = this.#callEnd;
    const end = address + aligned(size);
    this.#growTo(end);
    this.#callEnd = end;
    return address;
  }

  /** Room for a C structure whose fields all take one word. */
  reserveWords(count: number): Address {
    return this.reserve(count * WORD_BYTES);
  }

  put(bytes: Uint8Array | undefined): Address {
    if (!bytes) return NULL;
    const address = this.reserve(bytes.length);
    this.#bytes.set(bytes, address);
    return address;
  }

  /** A C structure whose fields all take one word. */
  putWords(...words: number[]): Address {
    const address = this.reserveWords(words.length);
    const first = address / WORD_BYTES;
    for (let i = 0; i < words.length; i++) this.#words[first + i] = words[i] as number;
    return address;
  }

  /**
   * An `anonattest_bytes`, which the C ABI passes by address even as a value. The callee may change
   * a value parameter, so make a new one for each call.
   */
  putSpan(bytes: Uint8Array | undefined): Address {
    return bytes ? this.putWords(this.put(bytes), bytes.length) : NULL;
  }

  /** `isHedged` says that the core mixes a key and a message in, which makes a repeat harmless. */
  putEntropy({ isHedged = false } = {}): Address {
    const address = this.reserve(ENTROPY_BYTES);
    (isHedged ? fillRandom : fillUnrepeated)(this.view(address, ENTROPY_BYTES));
    return address;
  }

  /** Valid until the next allocation, which may move the memory. */
  view(address: Address, size: number): Uint8Array {
    return this.#bytes.subarray(address, address + size);
  }

  take(address: Address, size: number): Uint8Array {
    return copyOf(this.view(address, size));
  }

  /** A copy of what an `anonattest_bytes` points at. */
  takeSpan(span: Address): Uint8Array {
    return this.take(this.word(span, 0), this.word(span, 1));
  }

  word(structure: Address, index: number): number {
    return this.#words[structure / WORD_BYTES + index] as number;
  }

  #run<T>(residents: Residents, action: (core: Core) => T, hasSecrets: boolean): T {
    if (this.#isBusy) throw new Error("anonattest was called from inside one of its own calls");
    this.#admit(residents);
    this.#callEnd = this.#residentsEnd;
    this.#isBusy = true;
    // What is refused may be a key that was given in place of a public file.
    let needsWipe = true;
    try {
      const result = action(this.#core);
      needsWipe = hasSecrets;
      return result;
    } finally {
      this.#isBusy = false;
      if (needsWipe) {
        this.#bytes.fill(0, 0, this.#stackEnd);
        this.#bytes.fill(0, this.#residentsEnd, this.#callEnd);
      }
      // An exception that unwinds through the module, such as a stack overflow in the engine,
      // leaves the module's stack pointer where it was.
      this.#core._emscripten_stack_restore(this.#stackEnd);
    }
  }

  #admit(residents: Residents): void {
    let needed = 0;
    let missing = 0;
    for (const resident of residents) {
      if (!resident) continue;
      const size = aligned(resident.bytes.length);
      needed += size;
      if (resident.epoch === this.#epoch) continue;
      missing += size;
      if (resident.epoch !== NEVER_ADMITTED && size >= LARGE_RESIDENT) this.#returnedBytes += size;
    }
    if (missing === 0) return;

    const used = this.#residentsEnd - this.#residentsStart;
    const isCrowded = used + missing > this.#budget && this.#returnedBytes > this.#budget / 2;
    const wanted = Math.max(BASE_BUDGET + needed, isCrowded ? 2 * this.#budget : this.#budget);
    this.#budget = Math.min(wanted, BUDGET_CAP);
    if (used + missing > this.#budget) {
      this.#epoch++;
      this.#residentsEnd = this.#residentsStart;
      this.#returnedBytes = 0;
    }
    this.#callEnd = this.#residentsEnd;
    for (const resident of residents) {
      if (!resident || resident.epoch === this.#epoch) continue;
      resident.address = this.put(resident.bytes);
      resident.epoch = this.#epoch;
      this.#residentsEnd = this.#callEnd;
    }
  }

  #growTo(end: Address): void {
    if (end <= this.#bytes.length) return;
    const { memory } = this.#core;
    try {
      memory.grow(Math.ceil((end - this.#bytes.length) / PAGE_BYTES));
    } catch (cause) {
      throw new AnonattestError("memory", { cause });
    }
    this.#bytes = new Uint8Array(memory.buffer);
    this.#words = new Uint32Array(memory.buffer);
  }
}
