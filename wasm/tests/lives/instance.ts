// Calls a tracing copy of a scheme's module as the SDK would, and keeps the trace of each call apart.

import { createHash } from "node:crypto";
import { expect } from "vitest";
import { shortName } from "../../../core/tests/support/secret-functions.ts";
import { ORDERS, toBigEndian } from "../../../tests/support/secrets.ts";

/** Enough for any file but a precomputation or a signature with proofs. */
export const ROOM = 512;
const MORE_PAGES = 32;

/** A new instance, whose secrets and entropy all follow from `seed`. */
export function startInstance(module, curve, seed) {
  const { exports } = new WebAssembly.Instance(module);
  const functions = new Map(Object.entries(exports).map(([name, run]) => [shortName(name), run]));
  exports.memory.grow(MORE_PAGES);
  const memory = Buffer.from(exports.memory.buffer);
  const traces = {};
  let draws = 0;
  let next = exports.host_memory_start();

  function reserve(size = ROOM) {
    const address = Math.ceil(next / 16) * 16;
    next = address + size;
    return address;
  }
  function put(bytes) {
    const address = reserve(bytes.length);
    memory.set(bytes, address);
    return address;
  }
  const view = (address, size) => memory.subarray(address, address + size);
  const words = (...values) => put(new Uint8Array(Uint32Array.from(values).buffer));
  const fieldsOf = (text, encoding) => {
    const bytes = Buffer.from(text, encoding);
    return [put(bytes), bytes.length];
  };
  const drawn = (from) => put(createHash("sha256").update(`${from} ${draws++}`).digest());

  const call = (name, ...args) => functions.get(name)(...args);
  const succeed = (name, ...args) => expect(call(name, ...args), name).toBe(0);

  /** `step` is a function's name, then anything that sets this call apart. */
  function trace(step, args, result = 0) {
    exports.trace.value = 0n;
    expect(call(step.split(" ")[0], ...args), step).toBe(result);
    expect(traces).not.toHaveProperty([step]);
    traces[step] = exports.trace.value;
  }

  return {
    traces,
    reserve,
    put,
    view,
    words,
    fieldsOf,
    call,
    succeed,
    trace,
    rooms: (count) => Array.from({ length: count }, () => reserve()),
    span: (text, encoding) => words(...fieldsOf(text, encoding)),
    entropy: () => drawn(seed),
    /** The same for every seed. */
    sharedEntropy: () => drawn("shared"),

    /** The address and size of memory for an opaque object. */
    object(type) {
      const size = call(`${type}_size`);
      return [reserve(size), size];
    },

    /** The first two seeds take 1 and -1 for this secret, where a shortcut is most tempting. */
    moveToEdge(secret, order = ORDERS[curve]) {
      const edge = [1n, order - 1n][seed];
      if (edge) memory.set(toBigEndian(edge), secret);
    },

    /** Gives a loaded object the scalar at `to` in place of that at `from`. */
    replaceScalar(object, from, to) {
      const [old, fresh] = [from, to].map((at) => Buffer.from(view(at, 32)).reverse());
      const contents = view(...object);
      expect(contents.includes(old)).toBe(true);
      contents.set(fresh, contents.indexOf(old));
    },
  };
}

/** Traces the making of a CA, and returns its key. */
export function newCa({ rooms, trace, entropy, moveToEdge }) {
  const [key, certificate] = rooms(2);
  trace("ca_create", [key, entropy()]);
  moveToEdge(key, ORDERS.p256);
  trace("ca_certify", [certificate, key, entropy()]);
  return key;
}
