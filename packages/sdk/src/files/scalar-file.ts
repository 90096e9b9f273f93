/** A 32-byte secret that a user saves: bare on FP256BN, and after a header on BLS12-381. */

import { beginsWith, concat } from "../bytes.js";
import { checkCurve } from "../check.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { toFixedBytes, viewOf } from "../inputs.js";
import { fileHeaderOf, type HeaderKind, kindInHeader } from "./header.js";
import { type Scheme, SECRETS, type SecretKind } from "./kinds.js";
import { explainMismatch } from "./mismatch.js";

export class ScalarFile<Own extends Scheme> {
  readonly #scheme: Own;
  readonly #kind: HeaderKind<Own> & SecretKind;

  constructor(scheme: Own, kind: HeaderKind<Own> & SecretKind) {
    this.#scheme = scheme;
    this.#kind = kind;
  }

  write(curve: Curve, secret: Uint8Array): Uint8Array {
    return concat([fileHeaderOf(this.#scheme, this.#kind, curve), secret]);
  }

  /** Whether the file looks like one of this kind, on either curve. */
  resembles(file: Uint8Array): boolean {
    return file.length === SCALAR_BYTES || kindInHeader(this.#scheme, file) === this.#kind;
  }

  /** A view of the secret, which is not examined. */
  read(curve: Curve, value: unknown, input: string): Uint8Array {
    const file = viewOf(value, input);
    const context = { kind: "secret", scheme: this.#scheme, curve } as const;
    const header = fileHeaderOf(this.#scheme, this.#kind, curve);
    checkCurve(file, input, context);
    if (header.length === 0) return toFixedBytes(file, input, SCALAR_BYTES);
    if (!this.resembles(file) || file.length !== header.length + SCALAR_BYTES) {
      throw new AnonattestError("key-size", {
        input,
        explanation: `this is not ${SECRETS[this.#kind].name}`,
        hint: "check that it is complete, and that no two files were swapped",
        ...explainMismatch(file, "secret", this.#scheme),
      });
    }
    if (!beginsWith(file, header)) throw new AnonattestError("format-version", { input });
    return file.subarray(header.length);
  }
}
