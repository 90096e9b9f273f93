// Each step of EPID, from a new group to verified signatures.

import { newCa } from "./instance.ts";

/** The sizes are those of the headers. */
const CURVES = {
  fp256bn: {
    kinds: ["plain", "split"],
    sizes: { header: 0, point: 64, group: 272, issuerKey: 48, credential: 112, key: 144 },
    requestSizes: [128, 196],
    signatureHeads: [360, 392],
    proofSizes: [160, 192],
    compressedSize: 80,
  },
  "bls12-381": {
    kinds: ["plain"],
    sizes: { header: 12, point: 48, group: 220, issuerKey: 60, credential: 108, key: 140 },
    requestSizes: [124],
    signatureHeads: [324],
    proofSizes: [144],
  },
};

const FILE_GROUP = 0x0c;
const SIG_RL = 1;
const MEMBER_LISTED = 0x402;
/** Enough proofs for a second vector, and for a comb of B. */
const [SHORT_LIST, LONG_LIST] = [5, 32];
const LARGE_ROOM = 8192;

function newGroup(instance, { sizes }, entropy, run) {
  const { rooms, put, words, object, succeed } = instance;
  const [file, key] = rooms(2);
  const [group, issuer] = [object("epid_group"), object("epid_issuer")];
  const gid = put(new Uint8Array(16));
  run("epid_group_create", [file, key, gid, entropy()]);
  succeed("epid_group_load", ...group, words(file, sizes.group), 0);
  run("epid_issuer_load", [...issuer, group[0], words(key, sizes.issuerKey)]);
  return { file, gid, gamma: key + sizes.issuerKey - 32, group: group[0], issuer };
}

/** The issuer checks a request in variable time, so every life gives it the same one. */
function certifySharedRequests(instance, curve, gamma) {
  const { rooms, words, entropy, sharedEntropy, succeed, trace, replaceScalar } = instance;
  const shared = newGroup(instance, curve, sharedEntropy, (name, args) => succeed(name, ...args));
  replaceScalar(shared.issuer, shared.gamma, gamma);
  for (const [split, kind] of curve.kinds.entries()) {
    const [secret, nonce, request, credential] = rooms(4);
    succeed("epid_join_secret", secret, sharedEntropy());
    succeed("epid_join_request", request, shared.group, split, secret, nonce, sharedEntropy());
    const sent = words(request, curve.requestSizes[split]);
    const args = [credential, shared.issuer[0], sent, nonce, entropy()];
    trace(`epid_issue_credential for one ${kind} request`, args);
  }
}

function join(instance, curve, { group, issuer }, split) {
  const { rooms, words, entropy, succeed, trace, moveToEdge } = instance;
  const kind = curve.kinds[split];
  const [secret, nonce, request, credential, key] = rooms(5);
  trace(`epid_join_secret ${kind}`, [secret, entropy()]);
  moveToEdge(secret);
  trace(`epid_join_request ${kind}`, [request, group, split, secret, nonce, entropy()]);
  const sent = words(request, curve.requestSizes[split]);
  succeed("epid_issue_credential", credential, issuer[0], sent, nonce, entropy());
  trace(`epid_join_finish ${kind}`, [
    key,
    group,
    secret,
    words(credential, curve.sizes.credential),
  ]);
  return key;
}

function loadMember({ rooms, reserve, words, object, trace }, group, kind, key, size) {
  const member = object("epid_member");
  const precomputation = reserve(LARGE_ROOM);
  trace(`epid_key_expand ${kind}`, [...rooms(2), group, words(key, size)]);
  trace(`epid_member_load ${kind}`, [...member, group, words(key, size), 0]);
  trace(`epid_member_precomputation ${kind}`, [precomputation, member[0]]);
  trace(`epid_member_load ${kind}, precomputed`, [
    ...member,
    group,
    words(key, size),
    precomputation,
  ]);
  trace(`epid_member_is_split ${kind}`, [member[0]], Number(kind === "split"));
  return member[0];
}

/** `stranger` is another member. `position` is where this one comes to be on a SigRL. */
function sign(instance, curve, { gid, group }, { member, split, stranger, position }) {
  const { reserve, put, view, words, span, object, entropy, succeed, trace } = instance;
  const { header, point } = curve.sizes;
  const kind = curve.kinds[split];
  const signature = reserve(LARGE_ROOM);
  const output = [signature, LARGE_ROOM];
  const signing = (signer) => [signer, span("message"), entropy()];
  const sigRlOf = (entries) =>
    words(SIG_RL, 1, entries.length, gid, 0, put(Buffer.concat(entries)), 0);
  function entryOf(signer) {
    succeed("epid_sign", ...output, ...signing(words(signer, 0, 0, 0)));
    return Buffer.from(view(signature + header, 2 * point));
  }
  const other = entryOf(stranger);
  const sigRl = sigRlOf([other]);
  const size = curve.signatureHeads[split] + curve.proofSizes[split];

  const tables = object("epid_member_tables");
  const presignature = object("epid_presignature");
  trace(`epid_member_tables_build ${kind}`, [...tables, member]);
  trace(`epid_signature_size ${kind}`, [words(member, 0, sigRl, 0)], size);
  for (const [how, table] of Object.entries({ without: 0, with: tables[0] })) {
    for (const [base, basename] of Object.entries({ random: 0, named: span("shop") })) {
      const signer = words(member, table, sigRl, basename);
      const detail = `${kind}, ${base}, ${how} tables`;
      trace(`epid_sign ${detail}`, [...output, ...signing(signer)]);
      if (basename) continue;
      trace(`epid_presign ${detail}`, [...presignature, signer, entropy()]);
      trace(`epid_sign_presigned ${detail}`, [...output, presignature[0], ...signing(signer)]);
    }
  }
  const verifier = words(group, ...Array(9).fill(0));
  trace(`epid_verify ${kind}`, [0, verifier, words(signature, size), span("message")]);
  if (split) return;

  const against = (entries) => [
    ...output,
    ...signing(words(member, tables[0], sigRlOf(entries), 0)),
  ];
  trace("epid_sign against a long SigRL", against(Array(LONG_LIST).fill(other)));
  const listing = Array(SHORT_LIST).fill(other).with(position, entryOf(member));
  trace("epid_sign when listed", against(listing), MEMBER_LISTED);
}

export function live(instance, curveName, seed) {
  const { reserve, words, object, entropy, succeed, trace } = instance;
  const curve = CURVES[curveName];
  const { sizes } = curve;
  const own = newGroup(instance, curve, entropy, trace);
  const { group, issuer } = own;
  const body = words(own.file, sizes.group);
  trace("ca_sign", [reserve(), FILE_GROUP, body, newCa(instance), entropy()]);
  certifySharedRequests(instance, curve, own.gamma);

  const bulkKey = reserve();
  if (curve.compressedSize) {
    trace("epid_issue_compressed_key", [bulkKey, issuer[0], entropy()]);
    loadMember(instance, group, "compressed", bulkKey, curve.compressedSize);
  }
  for (const [split, kind] of curve.kinds.entries()) {
    const stranger = object("epid_member");
    trace(`epid_issue_key ${kind}`, [bulkKey, issuer[0], split, entropy()]);
    succeed("epid_member_load", ...stranger, group, words(bulkKey, sizes.key), 0);
    const member = loadMember(instance, group, kind, join(instance, curve, own, split), sizes.key);
    sign(instance, curve, own, { member, split, stranger: stranger[0], position: 2 * seed });
  }
}
