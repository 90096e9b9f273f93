/** The C types that cross into a module, and the functions that every scheme's module has. */

import type { Address } from "./workspace.js";

/** An `anonattest_result`. */
export type Result = number;
/** The address of an `anonattest_bytes`. */
export type Span = Address;
/** A C `bool`: 0 or 1. */
export type Bool = number;

export interface CaCore {
  anonattest_ca_certify(certificate: Address, secret: Address, entropy: Address): Result;
  anonattest_ca_check(certificate: Span): Result;
  anonattest_ca_create(secret: Address, entropy: Address): Result;
}
