// RSA-DAA's half of the table.

import { randomBytes } from "node:crypto";
import { join as joinPath } from "node:path";
import { build } from "esbuild";
import { ROOT } from "../../../scripts/run.mjs";
import { Stopwatch } from "../timing.mjs";

const ROGUE_KEYS = 20;
/** This step has luck in it, and its fastest sample would show only that. */
const PRIME_SEARCH = "join 5";

/** Node 20 cannot import TypeScript. */
async function importBaseline() {
  const { outputFiles } = await build({
    entryPoints: [joinPath(ROOT, "tests/rsa-daa/index.ts")],
    bundle: true,
    format: "esm",
    platform: "node",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

export async function rsaDaa({ message, basename }) {
  const { formats, Group, Issuer, join, sign, Tpm, verify } = await importBaseline();
  const tpm = new Tpm();
  const issuer = new Issuer(Buffer.from("issuer"), [tpm.endorsementKey]);
  const group = new Group(issuer.publicKey);
  const rogueList = Array.from({ length: ROGUE_KEYS }, () => randomBytes(formats.ROGUE_KEY.size));
  const watch = new Stopwatch();
  const searches = [];

  const timing = (protocol) => (number, work) => {
    const name = `${protocol} ${number}`;
    if (name !== PRIME_SEARCH) return watch.time(name, work);
    const start = performance.now();
    const result = work();
    searches.push(performance.now() - start);
    return result;
  };

  const sizes = {};
  return {
    /** Throws a refusal if any check fails. */
    sample() {
      const member = join(group, tpm, issuer, { rogueList, step: timing("join") });
      const plain = sign(member, message, { step: timing("sign") });
      verify(group, plain, message, { rogueList, step: timing("verify") });
      const named = sign(member, message, { basename, step: timing("named sign") });
      verify(group, named, message, { basename, rogueList, step: timing("named verify") });

      const { APPLICATION, CHALLENGE, KEY_PROOF, HOST_NONCE, OFFER } = formats;
      const messages = [APPLICATION, CHALLENGE, KEY_PROOF, HOST_NONCE, OFFER];
      const { memberKey, rogueKey } = member.key.extract();
      Object.assign(sizes, {
        publicKey: issuer.publicKey.length,
        issuerKey: issuer.secretKey.length,
        memberKey: memberKey.length,
        credential: member.credential.length,
        join: messages.reduce((sum, { size }) => sum + size, 0),
        plain: plain.length,
        named: named.length,
        rogueKey: rogueKey.length,
      });
    },

    results() {
      const median = searches.toSorted((a, b) => a - b)[searches.length >> 1];
      const times = { ...watch.fastest, [PRIME_SEARCH]: median };
      for (const scan of ["join 3", "verify 4", "named verify 4"]) times[scan] /= ROGUE_KEYS;
      return { times, sizes };
    },
  };
}
