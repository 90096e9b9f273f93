// The client and its links, with the real firmware at the other end. Needs socat.

import { chmodSync } from "node:fs";
import { createIssuer, createVerifier } from "@anonattest/sdk/epid";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { succeed } from "../../../tests/support/processes.ts";
import { ca, group, key, vector } from "../../../tests/support/vectors.ts";
import { Device } from "../../src/index.ts";
import { openSerialPort } from "../../src/node.ts";
import { ANSWERS, CODES, LINE } from "../../src/protocol/constants.ts";
import { FrameDecoder } from "../../src/protocol/frames.ts";
import { NativeBoard } from "../support/native.ts";
import { plugIn } from "../support/socat.ts";

const sigRl = vector("sha256/sigrl-1.bin");
const EVERY_BYTE = Uint8Array.from({ length: 600 }, (_, i) => i);

async function expectToSign(device) {
  await device.provision({ ca, group, key });
  await device.loadSigRl(sigRl);
  const { signature } = await device.sign(EVERY_BYTE);
  const verifier = await createVerifier({ group, sigRl });
  expect(verifier.verify(signature, EVERY_BYTE).status).toBe("valid");
}

describe("a serial port", () => {
  test("carries a whole session, and is locked meanwhile", async () => {
    const { path } = await plugIn("port");
    const device = new Device(await openSerialPort(path));
    await expectToSign(device);
    await expect(openSerialPort(path)).rejects.toMatchObject({ code: "link-busy" });
    await device.close();

    const again = new Device(await openSerialPort(path));
    expect((await again.identify()).state).toBe("member");
    await again.close();
  });

  test("that is unplugged is lost, also while it is being read", async () => {
    const { path, unplug } = await plugIn("port");
    const link = await openSerialPort(path);
    const reading = link.receive(300_000).catch(({ code }) => code);
    await unplug();
    expect(await reading).toBe("link-lost");
    await expect(new Device(link).identify()).rejects.toMatchObject({ code: "link-lost" });
    await link.close();
  });

  test("that was unplugged between two reads is lost", async () => {
    const { path, unplug } = await plugIn("port");
    const link = await openSerialPort(path);
    await unplug();
    await expect(link.receive(10_000)).rejects.toMatchObject({ code: "link-lost" });
    await link.close();
  });

  test("that is another user's is forbidden", async () => {
    const { path } = await plugIn("port");
    chmodSync(path, 0);
    const script = `
      const { openSerialPort } = await import("anonattest/device/node");
      await import("@serialport/bindings-cpp");
      if (process.getuid() === 0) process.setuid("nobody");
      await openSerialPort(process.argv[1]).catch(({ code }) => console.log(code));`;
    const args = ["--input-type=module", "-e", script, path];
    expect(succeed(process.execPath, args, { cwd: ROOT })).toBe("link-forbidden\n");
  });
});

const DAMAGES = {
  flip: (bytes, at) => bytes.with(at, bytes[at] ^ 0x10),
  drop: (bytes, at) => bytes.filter((_, i) => i !== at),
  cut: (bytes, at) => bytes.slice(0, at),
  start: (bytes, at) => Buffer.concat([bytes.slice(0, at), Buffer.of(LINE.start), bytes.slice(at)]),
  end: (bytes, at) => Buffer.concat([bytes.slice(0, at), Buffer.of(LINE.end), bytes.slice(at)]),
  twice: (bytes) => Buffer.concat([bytes, bytes]),
};

const isLastWord = ({ type, payload }) =>
  type !== ANSWERS.output &&
  !(type === ANSWERS.lineError && Buffer.from(payload).readUint16BE() === CODES["stray-bytes"]);

/** All that the firmware says to these bytes: it has one last word for each end of a frame. */
async function answerTo(link, bytes) {
  await link.send(bytes);
  const decoder = new FrameDecoder();
  const chunks = [];
  for (let owed = bytes.filter((byte) => byte === LINE.end).length; owed > 0; ) {
    chunks.push(await link.receive(300_000));
    owed -= decoder.push(chunks.at(-1)).filter(isLastWord).length;
  }
  return Buffer.concat(chunks);
}

/** Damages the frames and answers that `plan` numbers. Its silences take no time. */
function damaging(link, plan) {
  let transfers = 0;
  let heard = Buffer.alloc(0);
  const pass = (bytes) => {
    const [, kind, at] = plan.find(([transfer]) => transfer === transfers) ?? [];
    transfers++;
    const copy = Uint8Array.from(bytes);
    return kind && copy.length > 0 ? DAMAGES[kind](copy, at % copy.length) : copy;
  };
  return {
    async send(bytes) {
      heard = Buffer.concat([heard, pass(await answerTo(link, pass(bytes)))]);
    },
    async receive() {
      const bytes = heard.subarray(0, 100);
      heard = heard.subarray(100);
      return bytes;
    },
  };
}

test("a session survives damage in both directions", async () => {
  const damage = fc.tuple(
    fc.integer({ min: 0, max: 39 }),
    fc.constantFrom(...Object.keys(DAMAGES)),
    fc.nat(),
  );
  const property = fc.asyncProperty(
    fc.array(fc.noBias(damage), { minLength: 8, maxLength: 12 }),
    (plan) => new NativeBoard().run((_, link) => expectToSign(new Device(damaging(link, plan)))),
  );
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test("a join finishes although the answer to its credential is lost", async () => {
  const issuer = await createIssuer({ group, key: vector("sha256/issuer-key.bin") });
  await new NativeBoard().run(async (device, link) => {
    await device.provision({ ca, group });
    const { nonce, request } = await device.requestJoin(issuer.createNonce());
    // Transfers 0 and 1 identify the device.
    await new Device(damaging(link, [[3, "flip", 5]])).finishJoin(
      issuer.issueCredential(request, nonce),
    );
    expect((await device.identify()).state).toBe("member");
  });
});
