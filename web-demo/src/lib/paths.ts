/** The addresses by which pages link to one another. */

import type { ListKind } from "@anonattest/api";

export const groupPath = (name: string) => `/groups/${name}`;

/** "attestations" is the log of a group, from which one revokes. */
export function revocationPath(name: string, view?: ListKind | "attestations"): string {
  return `/revocation?${new URLSearchParams({ group: name, ...(view && { view }) })}`;
}

/** `search` is an attestation's id or subject. */
export const attestationsPath = (name: string, search: string) =>
  `${revocationPath(name, "attestations")}&search=${search}`;

export const auditPath = (name: string) => `/audit?${new URLSearchParams({ group: name })}`;
