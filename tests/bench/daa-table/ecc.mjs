// ECC-DAA's half of the table: whole calls of the SDK, with the signer's share told from the host's.

import { strictEqual } from "node:assert";
import {
  createHost,
  createIssuer,
  createSoftwareSigner,
  createVerifier,
} from "@anonattest/sdk/daa";
import { Stopwatch } from "../timing.mjs";

/** The sizes of what the API hands out only inside a larger file or message. */
const SCALAR_BYTES = 32;
const CREDENTIAL_BYTES = 260;

/** Adds up one round's time by step. A step that runs inside another is taken out of it. */
class Ledger {
  spent = {};
  #nested = 0;

  async time(name, work) {
    const [start, nestedBefore] = [performance.now(), this.#nested];
    const result = await work();
    const elapsed = performance.now() - start;
    this.spent[name] = (this.spent[name] ?? 0) + elapsed - (this.#nested - nestedBefore);
    this.#nested = nestedBefore + elapsed;
    return result;
  }
}

export async function eccDaa({ message, basename }) {
  const issuer = await createIssuer({ admit: () => true });
  const { group } = issuer;
  const verifiers = {
    plain: await createVerifier({ group }),
    named: await createVerifier({ group, basename }),
  };
  const chip = await createSoftwareSigner({ issuerName: "issuer" });
  const secrets = { seed: chip.exportSeed(), endorsementKey: chip.exportEndorsementKey() };
  const watch = new Stopwatch();
  const sizes = {
    publicKey: group.length,
    issuerKey: issuer.exportKey().length,
    memberKey: SCALAR_BYTES,
    credential: CREDENTIAL_BYTES,
    rogueKey: SCALAR_BYTES,
  };

  async function timedHost(ledger) {
    const asResponse = (work) => ledger.time("join TPM Response", work);
    const signer = await asResponse(() =>
      createSoftwareSigner({ issuerName: "issuer", ...secrets }),
    );
    const signStep = ({ message }) => `${message.basename.length > 0 ? "named " : ""}sign TPM Sign`;
    return createHost({
      group,
      signer: {
        hello: () => asResponse(() => signer.hello()),
        respond: (request) => asResponse(() => signer.respond(request)),
        accept: (request) => ledger.time("join TPM Open", () => signer.accept(request)),
        prove: (request) => ledger.time(signStep(request), () => signer.prove(request)),
      },
    });
  }

  async function join(ledger, host) {
    const time = (step, work) => ledger.time(`join ${step}`, work);
    const hello = await time("Host Relay", () => host.hello());
    const challenge = await time("Issuer Request", () => issuer.challenge(hello));
    const response = await time("Host Relay", () => host.respond(challenge));
    const issued = await time("Issuer Response", () => issuer.issueCredential(response));
    await time("Host Verify", () => host.accept(issued));
    sizes.join = hello.length + challenge.length + response.length + issued.length;
  }

  async function signAndVerify(ledger, host, kind, options) {
    const time = (step, work) => ledger.time(kind === "named" ? `named ${step}` : step, work);
    const signature = await time("sign Start Sign", () => host.sign(message, options));
    const { status } = await time("verify Verify", () =>
      verifiers[kind].verify(signature, message),
    );
    strictEqual(status, "valid");
    sizes[kind] = signature.length;
  }

  return {
    async sample() {
      const ledger = new Ledger();
      const host = await timedHost(ledger);
      await join(ledger, host);
      await signAndVerify(ledger, host, "plain", {});
      await signAndVerify(ledger, host, "named", { basename });
      for (const [name, milliseconds] of Object.entries(ledger.spent))
        watch.record(name, milliseconds);
    },

    results: () => ({ times: watch.fastest, sizes }),
  };
}
