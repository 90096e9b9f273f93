// The vectors, read by docs/bls12-381-formats.md alone.

import { createDecipheriv, createHmac } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { blsPath, blsVector } from "../../../../tests/support/curves.ts";
import {
  commitment,
  concat,
  encodeGt,
  Fp12,
  hashToG1,
  hex,
  modP,
  P1,
  P2,
  pairing,
  parser,
  sha256,
  statedSizes,
} from "./page.ts";

const same = (one, other) => expect(concat(one)).toEqual(concat(other));
const samePairing = ([a, b], [c, d]) => expect(Fp12.eql(pairing(a, b), pairing(c, d))).toBe(true);
const word = (value) => hex(value.toString(16).padStart(8, "0"));

test.each(["epid", "daa"])("%s has a file of every kind, each of the stated size", (scheme) => {
  const stated = statedSizes(scheme);
  const seen = new Set();
  for (const name of readdirSync(blsPath(scheme, "."))) {
    const file = readFileSync(blsPath(scheme, name));
    if (!file.subarray(0, 6).equals(hex("ffffffffffff")) || name === "sig-short.bin") continue;
    const kind = file[9];
    const isSigned = scheme === "epid" && kind <= 4 && !/bare|order/.test(name);
    const size = file.length - (isSigned ? 68 : 0);
    const fits = stated
      .get(kind)
      .split(" or ")
      .some((formula) => {
        const [fixed, each] = formula.match(/\d+/g).map(Number);
        return each ? size >= fixed && (size - fixed) % each === 0 : size === fixed;
      });
    expect(fits, name).toBe(true);
    seen.add(kind);
  }
  expect(seen).toEqual(new Set(stated.keys()));
});

describe("EPID", () => {
  const parse = parser("epid");
  const read = (name) => blsVector("epid", name);
  const Hp = (n, ...data) => modP(sha256(read("group-bare"), [n], ...data));
  const [gid, h1, h2, w] = parse(1, "group-bare", (r) => [r.bytes(16), r.g1(), r.g1(), r.g2()]);
  const owned = (kind, name, rest) =>
    parse(kind, name, (r) => {
      same(r.bytes(16), gid);
      return rest(r);
    });
  const keyOf = (name) => owned(9, name, (r) => ({ A: r.g1(), x: r.scalar(), f: r.scalar() }));
  const { A, x, f } = keyOf("member");
  const list = (r, entry) => ({ version: r.word(), entries: r.times(r.word(), entry) });
  const sigRl = owned(3, "sigrl-bare", (r) => list(r, () => [r.g1(), r.g1()]));
  const base = hashToG1("epid", read("basename"));

  test("the group and the issuer's key", () => {
    expect([gid[0] >> 4, gid[1] & 15]).toEqual([0, 0]);
    same(h1, hashToG1("epid", "anonattest/epid/generator/h1", gid));
    same(h2, hashToG1("epid", "anonattest/epid/generator/h2", gid));
    same(w, P2.multiply(owned(6, "issuer-key", (r) => r.scalar())));
  });

  test("the join, and the key that it gives", () => {
    const [F, c, s] = parse(7, "join-request", (r) => [r.g1(), r.scalar(), r.scalar()]);
    expect(parse(12, "join-secret", (r) => r.scalar())).toBe(f);
    same(F, h1.multiply(f));
    expect(Hp(1, F, commitment(s, h1, c, F), read("join-nonce"))).toBe(c);
    same(
      owned(8, "credential", (r) => concat(r.g1(), r.scalar())),
      concat(A, x),
    );
    samePairing([A, w.add(P2.multiply(x))], [P1.add(F), P2]);
  });

  test("the precomputation", () => {
    const values = [pairing(h1, P2), pairing(h2, P2), pairing(h2, w), pairing(A, P2)];
    same(
      parse(11, "precomputation", (r) => r.bytes(4 * 576)),
      concat(...values.map(encodeGt)),
    );
  });

  test.each([
    ["sig-plain", { version: 0, entries: [] }],
    ["sig-named", sigRl],
  ])("%s", (name, { version, entries }) => {
    parse(10, name, (r) => {
      const [B, K, T] = r.times(3, r.g1);
      const [c, sx, sf, sa, sb] = r.times(5, r.scalar);
      expect([r.word(), r.word()]).toEqual([version, entries.length]);
      same(K, B.multiply(f));
      expect(B.equals(base)).toBe(name === "sig-named");
      const R2 = Fp12.mul(
        pairing(commitment(sf, h1, sx, T).add(h2.multiply(sb)).add(P1.multiply(c)), P2),
        pairing(commitment(sa, h2, c, T), w),
      );
      const t = Hp(2, B, K, T, commitment(sf, B, c, K), encodeGt(R2));
      expect(Hp(3, t, word(version), word(entries.length), read("message"))).toBe(c);

      for (const [listedB, listedK] of entries) {
        const [proofT, proofC, smu, snu] = [r.g1(), ...r.times(3, r.scalar)];
        const R1 = K.multiply(smu).add(B.multiply(snu));
        const R2 = listedK.multiply(smu).add(commitment(snu, listedB, proofC, proofT));
        expect(Hp(4, c, B, K, listedB, listedK, proofT, R1, R2)).toBe(proofC);
      }
    });
  });

  test("the lists", () => {
    const privRl = owned(2, "privrl-bare", (r) => list(r, r.scalar));
    expect([privRl.version, privRl.entries[1]]).toEqual([3, keyOf("member-key-revoked").f]);
    const [B, K] = sigRl.entries[1];
    same(K, B.multiply(keyOf("member-sig-revoked").f));
    const groupRl = parse(4, "grouprl-own-bare", (r) => list(r, () => r.bytes(16)));
    expect(groupRl).toEqual({ version: 4, entries: [gid] });
    const verifierRl = owned(5, "verifierrl", (r) => ({ B: r.g1(), ...list(r, r.g1) }));
    const pseudonym = base.multiply(keyOf("member-second").f);
    same(
      concat(verifierRl.B, [verifierRl.version], ...verifierRl.entries),
      concat(base, [7], pseudonym),
    );
  });

  test.each(["group", "privrl", "sigrl", "grouprl"].map((name, i) => [name, i + 1]))(
    "the signed %s",
    (name, kind) => {
      const body = read(`${name}-bare`).subarray(12);
      parse(kind, name, (r) => {
        same(r.bytes(body.length + 4), concat(body, "SIGN"));
        expect(r.isSignedBy(read("ca"))).toBe(true);
      });
    },
  );
});

describe("ECC-DAA", () => {
  const parse = parser("daa");
  const read = (name) => blsVector("daa", name);
  const LABEL = "anonattest/daa/bls12-381/1";
  const Hp = (n, ...data) => modP(sha256(LABEL, [n], ...data));
  const hmac = (key, ...parts) =>
    createHmac("sha256", key)
      .update(concat(...parts))
      .digest();
  const sized = (bytes) => concat(word(0), word(bytes.length), bytes);

  const groupKey = read("group-bare").subarray(0, 204);
  const id = sha256(groupKey);
  const [X, Y] = parse(6, "group-unproven", (r) => r.times(2, r.g2));
  const secret = (kind, name) => parse(kind, name, (r) => r.scalar());
  const sk = parse(4, "member", (r) => [r.bytes(32), r.scalar(), r.bytes(268)])[1];
  const Q = P1.multiply(sk);
  const J = hashToG1("daa", read("basename"));

  function expectCredential([A, B, C, D]) {
    samePairing([A, Y], [B, P2]);
    samePairing([A.add(D), X], [C, P2]);
    same(D, B.multiply(sk));
  }

  function expectRequest(file, key, text) {
    parse(8, file, (r) => {
      const [V, c, s, n] = [r.g1(), r.scalar(), r.scalar(), r.bytes(32)];
      same(V, P1.multiply(key));
      expect(Hp(5, n, Hp(3, P1, V, commitment(s, P1, c, V), text))).toBe(c);
    });
  }

  test("the group and the issuer's key", () => {
    const [x, y] = parse(7, "issuer-key", (r) => r.times(2, r.scalar));
    same(concat(X, Y), concat(P2.multiply(x), P2.multiply(y)));
    parse(6, "group-bare", (r) => {
      same(r.bytes(192), concat(X, Y));
      const [c, sx, sy] = r.times(3, r.scalar);
      expect(Hp(1, X, Y, commitment(sx, P2, c, X), commitment(sy, P2, c, Y))).toBe(c);
    });
  });

  test("the signer's key follows from its seed", () => {
    const seed = parse(20, "seed", (r) => r.bytes(32));
    const KI = sha256(LABEL, [6], read("issuer-name"));
    const D = (i) => hmac(seed, [i], "DAA-SK", KI, word(7));
    expect(modP(concat(D(1), D(2)))).toBe(sk);
  });

  test("the join's messages, and what the issuer keeps", () => {
    const ek = secret(21, "endorsement-secret");
    const EK = parse(13, "endorsement-key", (r) => r.g1());
    same(EK, P1.multiply(ek));
    same(
      parse(14, "hello", (r) => r.bytes(108)),
      concat(Q, read("endorsement-key")),
    );

    const [nonce, blob, E] = parse(15, "challenge", (r) => [r.bytes(32), r.bytes(68), r.g1()]);
    const seed = sha256(hex("00000001"), E.multiply(ek), "IDENTITY\0", E, EK);
    const name = concat(hex("000b"), sha256(Q));
    const body = blob.subarray(34);
    const integrity = hmac(seed, hex("00000001"), "INTEGRITY\0", hex("00000100"));
    same(blob, concat(hex("0020"), hmac(integrity, body, name), body));
    const storage = hmac(seed, hex("00000001"), "STORAGE\0", name, hex("00000080"));
    const plain = createDecipheriv("aes-128-cfb", storage.subarray(0, 16), Buffer.alloc(16)).update(
      body,
    );
    same(plain.subarray(0, 2), hex("0020"));
    const macKey = plain.subarray(2);

    const binding = sha256(groupKey, nonce, read("endorsement-key"));
    same(
      parse(17, "pending", (r) => r.bytes(176)),
      concat(nonce, macKey, binding, Q, id),
    );
    parse(16, "response", (r) => {
      same(r.bytes(32), nonce);
      const request = r.bytes(156);
      expectRequest(request, sk, `daa-join:${binding.toString("hex")}`);
      same(r.bytes(32), hmac(macKey, P1, request, nonce));
    });
  });

  test("a bare request", () => {
    expectRequest("join-request", secret(19, "join-secret"), read("join-text"));
  });

  test("the credential, and the files that hold it", () => {
    parse(9, "credential", (r) => {
      const [[A, B, C, D], [c, s]] = [r.times(4, r.g1), r.times(2, r.scalar)];
      expectCredential([A, B, C, D]);
      expect(Hp(2, Q, A, B, C, D, commitment(s, P1, c, B), commitment(s, Q, c, D))).toBe(c);
      same(
        parse(18, "membership", (m) => m.bytes(112)),
        concat(sk, B, id),
      );
    });
    same(
      parse(4, "member", (r) => r.bytes(332)),
      concat(id, sk, read("credential")),
    );
    same(
      parse(5, "host-state", (r) => r.bytes(300)),
      concat(id, read("credential")),
    );
  });

  test.each([
    ["sig-plain", 1, [], []],
    ["sig-named", 1, [], read("basename")],
    ["sig-nonce", 0, read("nonce"), read("basename")],
  ])("%s", (name, raw, nonce, basename) => {
    parse(10, name, (r) => {
      const [[c, s], [R, S, T, W], n] = [r.times(2, r.scalar), r.times(4, r.g1), r.bytes(32)];
      expectCredential([R, S, T, W]);
      const K = basename.length > 0 && r.g1();
      const named = K ? [J, K, commitment(s, J, c, K)] : [];
      const context = [id, [raw], sized(nonce), sized(basename), ...named, read("message")];
      expect(Hp(5, n, Hp(4, S, W, commitment(s, S, c, W), ...context))).toBe(c);
    });
  });

  test("the lists, and the signed files", () => {
    const keys = parse(11, "privrl-bare", (r) => r.times(2, r.scalar));
    expect(keys[1]).toBe(secret(19, "join-secret"));
    const K = parse(12, "verifierrl-bare", (r) => r.g1());
    same(K, read("sig-second").subarray(300));
    for (const [kind, name, body] of [
      [1, "group", read("group-bare")],
      [2, "privrl", concat(id, word(3), word(2), ...keys)],
      [3, "verifierrl", concat(id, J, word(7), word(1), K)],
    ]) {
      parse(kind, name, (r) => {
        same(r.bytes(body.length), body);
        expect(r.isSignedBy(read("ca"))).toBe(true);
      });
    }
  });
});
