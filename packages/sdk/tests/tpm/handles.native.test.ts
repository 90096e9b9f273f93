import { spawn } from "node:child_process";
import { once } from "node:events";
import { createHost, createIssuer } from "@anonattest/sdk/daa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { ROOT } from "../../../../scripts/run.mjs";
import { startSwtpm } from "../../../../tests/support/swtpm.ts";
import { fromHex } from "../../../../tests/support/vectors.ts";
import { CC } from "../../src/daa/tpm/constants.ts";
import { handlesIn, send, tapped } from "./probe.ts";
import { transcript } from "./recording.ts";
import { failureOf, frame, handleIn, newSigner, refusal } from "./support.ts";

const { name: path } = await startSwtpm();
const issuer = await createIssuer({ admit: () => true });
await send(path, frame("8001", CC.Startup, "0000"));

/** Each loads something as another program would, and gives its handle. */
const [loadSigningKey, loadEndorsementKey, startSession] = transcript.exchanges.map(
  ({ command }) =>
    async () =>
      handleIn(await send(path, fromHex(command))),
);

async function join(tpm, options) {
  const signer = await newSigner(tpm, { idleSeconds: 3600, ...options });
  await (await createHost({ group: issuer.group, signer })).join(issuer);
  await signer.close();
}

afterEach(async () => {
  for (const handle of await handlesIn(path)) {
    await send(path, frame("8001", CC.FlushContext, handle));
  }
});

describe("whichever command of a join", () => {
  /** With the lists of handles, the look at another program's key, and the last flush. */
  const COMMANDS = 14;
  const faults = {
    "is refused": async () => refusal(0x923),
    "is lost": () => Promise.reject(new Error("cut")),
    "loses its reply": (exchange) => exchange().then(() => Promise.reject(new Error("cut"))),
    "gets an empty reply": (exchange) => exchange().then(() => frame("8001", 0)),
  };

  test.each(Object.keys(faults))("%s, only another program's handles stay", async (fault) => {
    const others = [await loadEndorsementKey(), await startSession()];
    const struck = new Set();
    for (let turn = 1; turn <= COMMANDS; turn++) {
      let count = 0;
      const tpm = tapped(path, (name, exchange) => {
        if (++count !== turn) return exchange();
        struck.add(name);
        return faults[fault](exchange);
      });
      await join(tpm).catch((error) => expect(error.reason).toMatch(/^tpm-/));
      expect(await handlesIn(path), `command ${turn}`).toEqual(others);
    }
    expect([...struck].sort()).toEqual(
      Object.keys(CC)
        .filter((name) => name !== "Startup")
        .sort(),
    );
  });
});

test("a reply that comes too late leaves nothing loaded", async () => {
  const tpm = tapped(path, async (name, exchange) => {
    const reply = await exchange();
    if (name === "StartAuthSession") vi.useFakeTimers({ toFake: ["setTimeout"] });
    if (name === "PolicySecret") vi.runAllTimers().useRealTimers();
    return reply;
  });
  const failure = await failureOf(join(tpm));
  expect(failure.message).toMatch(/did not answer TPM2_PolicySecret/);
  expect(await handlesIn(path)).toEqual([]);
});

describe("a process", () => {
  async function runUntil(ending) {
    const script = `
      import { createTpmSigner } from "@anonattest/sdk/daa";
      await (await createTpmSigner({ tpm: process.argv[1], issuerName: "Another" })).hello();
      ${ending}`;
    const args = ["--input-type=module", "-e", script, path];
    return once(spawn(process.execPath, args, { cwd: ROOT, stdio: "inherit" }), "close");
  }

  test("that forgets to close flushes and exits", async () => {
    expect(await runUntil("")).toEqual([0, null]);
    expect(await handlesIn(path)).toEqual([]);
  });

  test("that is killed leaves its key only until the next signer comes", async () => {
    expect(await runUntil('process.kill(process.pid, "SIGKILL");')).toEqual([null, "SIGKILL"]);
    await loadSigningKey();
    await loadSigningKey();
    expect(await handlesIn(path)).toHaveLength(3);
    await join(path);
    expect(await handlesIn(path)).toEqual([]);
  });
});

describe("endorsement keys that others left", () => {
  test("are borrowed if there is no room for another, and stay", async () => {
    const others = [await loadEndorsementKey(), await loadEndorsementKey()];
    await join(path);
    expect(await handlesIn(path)).toEqual(others);
  });

  test("stay even if they fill the TPM, and the error says how to free it", async () => {
    const others = [];
    for (let i = 0; i < 3; i++) others.push(await loadEndorsementKey());
    expect(await failureOf(join(path))).toMatchObject({
      responseCode: 0x902,
      hint: expect.stringContaining("tpm2_flushcontext --transient-object"),
    });
    expect(await handlesIn(path)).toEqual(others);
  });
});

test("a transport that is not exclusive flushes no key but its own", async () => {
  const other = await loadSigningKey();
  const connect = tapped(path, (_, exchange) => exchange());
  await join(async () => ({ ...(await connect()), isExclusive: false }));
  expect(await handlesIn(path)).toEqual([other]);
});
