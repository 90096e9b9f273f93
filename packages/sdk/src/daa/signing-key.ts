/** What every holder of a signing key in software does with it. */

import { SIZES } from "../constants/daa.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import { ScalarFile } from "../files/scalar-file.js";
import { Secret } from "../secret.js";
import { check } from "./check.js";
import type { DaaWorkspace } from "./core.js";
import type { Group } from "./group.js";
import type { AcceptRequest } from "./secure-signer.js";

/** A signing key without its credential. */
export const BARE_KEY = new ScalarFile("daa", "joinSecret");

/** A DAAseed, an endorsement key or a signing key. */
export function drawSecret(workspace: DaaWorkspace): Uint8Array {
  return workspace.callWithSecrets([], (core) => {
    const secret = workspace.reserve(SCALAR_BYTES);
    check(core.anonattest_daa_secret_create(secret, workspace.putEntropy()));
    return workspace.take(secret, SCALAR_BYTES);
  });
}

/** The signer's check: that the credential is for this key. Returns what the signer keeps. */
export function acceptCredential(
  workspace: DaaWorkspace,
  key: Uint8Array,
  { groupKey, credential }: AcceptRequest,
  input: string,
): Secret {
  const { curve } = workspace;
  const { MEMBERSHIP_BYTES } = SIZES[curve];
  return workspace.callWithSecrets([], (core) => {
    const membership = workspace.reserve(MEMBERSHIP_BYTES);
    const result = core.anonattest_daa_signer_accept(
      membership,
      workspace.put(key),
      workspace.put(groupKey),
      workspace.putSpan(credential),
    );
    check(result, input, credential, { kind: "credential", curve });
    return new Secret(workspace.take(membership, MEMBERSHIP_BYTES));
  });
}

/** The checks of both the host and the signer. */
export function loadMembership(
  group: Group,
  key: Uint8Array,
  credential: Uint8Array,
  input: string,
): Secret {
  group.checkCredential(credential, input);
  return acceptCredential(group.workspace, key, { groupKey: group.key, credential }, input);
}
