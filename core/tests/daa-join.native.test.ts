// DAA's known answers and the TPM's recorded join, and a whole life in the same bytes on each build.

import { createHash, createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { flipBit } from "../../tests/support/vectors.ts";
import { G1 } from "./model/curves.ts";
import { p, toInteger } from "./model/fields.ts";
import {
  entropy,
  expectAnswers,
  helloOf,
  known,
  messageOperand,
  output,
  transcript,
  VERSION,
  verifyRequest,
} from "./support/daa.ts";
import { hex, optional, request, sized, u32 } from "./support/probe.ts";
import { randomBytes } from "./support/random.ts";
import { RESULTS } from "./support/results.ts";

const { softwareJoin, toolJoin } = known;
const group = sized(known.issuer.public);
const groupKey = known.issuer.public.subarray(0, 258);
const issuer = [group, sized(known.issuer.secret)];
const PENDING_BYTES = 194;
const POINT_PREFIX = 4;

const bytesOf = (...parts) => Buffer.from(hex(parts), "hex");
const sha256 = (...parts) => createHash("sha256").update(bytesOf(parts)).digest();
const issuedOf = ({ credential, credentialProof }) => [credential, credentialProof];
const responseOf = (join) => [VERSION, join.issuerNonce, join.request, join.tag];
const accepting = (key, credential) => request("signer_accept", key, groupKey, sized(credential));
const checking = (credential, hello) =>
  request("credential_check", group, sized(credential), optional(hello), entropy());

test("hashToG1", () =>
  expectAnswers(
    known.hashToG1.map(({ basename, s2, point }) => [
      request("hash_basename", sized(basename)),
      [RESULTS.OK, point, s2.readUInt32LE()],
    ]),
  ));

test("twistMap, both ways", () =>
  expectAnswers(
    known.twistMap.map(({ wire, engine }) => [
      request("twist_map", wire),
      [engine.subarray(1), wire],
    ]),
  ));

test("the issuer's key loads with its group, and with either half changed does not", async () => {
  await output("issue_key", issuer, entropy());
  await expectAnswers(
    [255, 511].map((bit) => [
      request("issue_key", group, sized(flipBit(known.issuer.secret, bit)), entropy()),
      RESULTS.KEY_INVALID,
    ]),
  );
});

describe.each(Object.entries({ toolJoin, softwareJoin }))("%s", (_, join) => {
  test("the issuer answers the request, on its text alone", async () => {
    const operands = (text) => [issuer, sized(join.request), sized(text), entropy()];
    const issued = await output("issue_for_request", operands(join.joinText));
    await output("signer_accept", join.sk, groupKey, sized(issued));
    await expectAnswers([
      [checking(issued), RESULTS.OK],
      [request("issue_for_request", operands(flipBit(join.joinText, 0))), RESULTS.JOIN_PROOF],
    ]);
  });

  test("host and signer accept the credential, with its proof or without", () => {
    const membership = [VERSION, join.sk, join.credential.subarray(65, 130), sha256(groupKey)];
    return expectAnswers(
      [issuedOf(join), join.credential].flatMap((credential) => [
        [checking(credential), RESULTS.OK],
        [accepting(join.sk, credential), [RESULTS.OK, membership]],
      ]),
    );
  });
});

describe.each(Object.entries({ softwareJoin, tpmJoin: transcript.join }))("%s", (_, join) => {
  const hello = helloOf(join);
  const challenge = [VERSION, join.issuerNonce, join.blob, join.secret];

  test("the ephemeral key gives the blob and the secret", () =>
    expectAnswers([
      [request("wrap", sized(hello), join.ephemeral, join.macKey), [join.blob, join.secret]],
    ]));

  test("a TPM's host rebuilds the proof and the response", async () => {
    const q = join.request.subarray(0, 65);
    const [c, s, n] = [65, 97, 129].map((at) => join.request.subarray(at, at + 32));
    const cQ = G1.mul([q.subarray(1, 33), q.subarray(33)].map(toInteger), toInteger(c));
    const commitment = [POINT_PREFIX, G1.add(G1.fromLogarithm(toInteger(s)), G1.neg(cQ))];
    const digest = toInteger(sha256(commitment, POINT_PREFIX, G1.generator, q, join.joinText)) % p;
    const joining = [group, sized(hello), sized(challenge)];
    await expectAnswers([
      [request("tpm_join_digest", joining, commitment), [RESULTS.OK, digest]],
      [request("tpm_proof", digest, n, s), [RESULTS.OK, c, s, n]],
      [request("tpm_join_response", joining, c, s, n, join.macKey), [RESULTS.OK, responseOf(join)]],
      [checking(issuedOf(join), hello), RESULTS.OK],
    ]);
  });

  test("the issuer takes the response", async () => {
    const binding = sha256(groupKey, join.issuerNonce, join.ekPublic);
    const q = join.request.subarray(0, 65);
    const pending = [VERSION, join.issuerNonce, join.macKey, binding, q, sha256(groupKey)];
    const response = sized(responseOf(join));
    const issued = await output("issue_credential", pending, issuer, response, entropy());
    await expectAnswers([[checking(issued, hello), RESULTS.OK]]);
  });
});

describe("the software signer", () => {
  const { daaSeed, issuerName, cnt, kI, sk, ekSecret, issuerNonce, macKey } = softwareJoin;

  test("derives its key, and describes it as a TPM would", () =>
    expectAnswers([
      [request("derive_key", daaSeed, sized(issuerName), u32(cnt)), [RESULTS.OK, kI, sk]],
      [request("signer_hello", sk, ekSecret), [RESULTS.OK, helloOf(softwareJoin)]],
    ]));

  test.each([
    ["blob", "secret"],
    ["tpmMadeBlob", "tpmMadeSecret"],
  ])("opens %s", async (blob, secret) => {
    const challenge = sized([VERSION, issuerNonce, softwareJoin[blob], softwareJoin[secret]]);
    const response = await output("signer_respond", sk, ekSecret, groupKey, challenge, entropy());
    const asked = response.subarray(33, 194);
    const tagged = bytesOf(POINT_PREFIX, G1.generator, asked, issuerNonce);
    const tag = createHmac("sha256", macKey).update(tagged).digest();
    expect(response).toEqual(bytesOf(VERSION, issuerNonce, asked, tag));
    const text = sized(softwareJoin.joinText);
    await output("issue_for_request", issuer, sized(asked), text, entropy());
  });

  // The signer knows nothing of G2, so another issuer is for the host to notice.
  test.each(softwareJoin.refusedCredentials)("refuses a credential: $why", async (refused) => {
    const issued = issuedOf(refused);
    const byHost = checking(issued, helloOf(softwareJoin));
    await expectAnswers(
      refused.why === "issued under another issuer key"
        ? [[byHost, RESULTS.CREDENTIAL_MISMATCH]]
        : [byHost, accepting(sk, issued)].map((line) => [line, RESULTS.KEY_INVALID]),
    );
  });
});

test("a new group, a join and its signatures have the same bytes on every build", async () => {
  const created = await output("group_create", entropy());
  const file = created.subarray(0, 354);
  const key = file.subarray(0, 258);
  const own = [sized(file), sized(created.subarray(354))];
  const secrets = [softwareJoin.sk, softwareJoin.ekSecret];

  const opened = await output("issuer_challenge", own, sized(helloOf(softwareJoin)), entropy());
  const [pending, challenge] = [opened.subarray(0, PENDING_BYTES), opened.subarray(PENDING_BYTES)];
  const response = await output("signer_respond", secrets, key, sized(challenge), entropy());
  const issued = await output("issue_credential", pending, own, sized(response), entropy());
  const membership = await output("signer_accept", softwareJoin.sk, key, sized(issued));

  const verifier = { group: file };
  const checks = [];
  for (const operation of ["sign", "sign_in_steps"]) {
    for (const [basename, nonce] of [
      ["", ""],
      [randomBytes(9), randomBytes(300)],
    ]) {
      const message = { payload: randomBytes(70), basename, nonce };
      const member = [membership, issued.subarray(0, 260)];
      const signature = await output(operation, member, messageOperand(message), entropy());
      const head = [Buffer.from("DAA-MSG"), sha256(key), u32(nonce.length).slice(4), nonce];
      const enveloped = { signature, payload: [head, message.payload], basename, raw: true };
      checks.push(
        [verifyRequest(verifier, { signature, ...message }), RESULTS.OK],
        [verifyRequest(verifier, enveloped), RESULTS.OK],
      );
    }
  }
  await expectAnswers(checks);
});
