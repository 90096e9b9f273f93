/** Constants of core/include/anonattest that the schemes share. A test compares the two. */

export const SCALAR_BYTES = 32;
export const CA_SECRET_BYTES = 32;
export const CA_CERTIFICATE_BYTES = 324;

export const LIST_KINDS = { privRl: 0, sigRl: 1, groupRl: 2, verifierRl: 3 } as const;

export function namesOf<Name extends string>(enumeration: Record<Name, number>): Name[] {
  return Object.keys(enumeration) as Name[];
}

/** In this order: when several files are at fault, the first decides the error. */
export const LIST_NAMES = namesOf(LIST_KINDS);
