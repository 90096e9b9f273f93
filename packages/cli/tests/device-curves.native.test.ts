// The device commands on each curve: the native firmware behind a socket, and the simulator.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CURVES } from "@anonattest/sdk/epid";
import { beforeAll, describe, expect, test } from "vitest";
import { plugIn } from "../../../device-sim/tests/support/socat.ts";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const BOTH_CURVES = /^error: (?=.*FP256BN)(?=.*BLS12-381).*\nhint: /;
const cwd = scratchFolder();

const run = (line) => warmAnonattest(line.split(" "), { cwd });
const terms = (folder) => `--group ${folder}/pubkey.bin --ca ${folder}/cacert.bin`;

function json(line) {
  const { exit, stdout, stderr } = run(`${line} --json`);
  expect({ exit, stderr }, line).toEqual({ exit: 0, stderr: "" });
  return JSON.parse(stdout);
}

function expectFailure(line, exit, words) {
  expect(run(line), line).toMatchObject({ exit, stderr: expect.stringMatching(words) });
}

beforeAll(() => {
  for (const curve of CURVES) {
    for (const scheme of ["epid", "daa"]) {
      expect(run(`demo --scheme ${scheme} --curve ${curve} --out ${scheme}-${curve}`).exit).toBe(0);
    }
  }
});

describe.each(CURVES)("a board on %s", (curve) => {
  const other = CURVES.find((name) => name !== curve);
  const connect = async () => `--socket ${(await plugIn("socket", { curve })).path}`;

  test("joins with EPID, signs and verifies, and takes nothing of the other curve", async () => {
    const board = await connect();
    const [own, foreign] = [`epid-${curve}`, `epid-${other}`];
    const signed = `--msg hello --sig-rl ${own}/sigrl.bin`;
    json(`device provision ${terms(own)} ${board}`);
    json(`device join --group ${own}/pubkey.bin --issuer-key ${own}/issuer-key.bin ${board}`);
    json(`device sign --group ${own}/pubkey.bin ${signed} --out ${own}/out.sig ${board}`);
    const verify = `device verify ${terms(own)} ${signed} ${board} --sig`;
    expect(json(`${verify} ${own}/out.sig`).status).toBe("valid");

    expectFailure(`device provision ${terms(foreign)} --erase-key ${board}`, 8, BOTH_CURVES);
    expectFailure(`device load --sig-rl ${foreign}/sigrl.bin ${board}`, 8, BOTH_CURVES);
    const sign = `sign --group ${foreign}/pubkey.bin --msg hello --out ${own}/foreign.sig`;
    expectFailure(`device ${sign} ${board}`, 8, BOTH_CURVES);
    expect(run(`${sign} --key ${foreign}/thermostat.key`).exit).toBe(0);
    expect(run(`${verify} ${own}/foreign.sig`)).toMatchObject({
      exit: 8,
      stdout: expect.stringMatching(/^malformed\n(?=.*FP256BN)(?=.*BLS12-381)/),
    });
    expect(json(`device identify ${board}`)).toMatchObject({ curve, state: "member" });
  });

  test("is DAA's secure signer, and then a whole member", async () => {
    const board = await connect();
    const own = `daa-${curve}`;
    const group = `--group ${own}/pubkey.bin`;
    const sign = `device sign ${group} --msg hello --out ${own}/out.sig ${board}`;
    json(`device provision ${terms(own)} --signer-only ${board}`);
    json(`device join ${group} --issuer-key ${own}/issuer-key.bin --out ${own}/host.key ${board}`);
    json(`${sign} --key ${own}/host.key`);
    json(`device provision ${terms(own)} --key ${own}/thermostat.key --erase-key ${board}`);
    json(sign);
    expect(json(`verify ${group} --msg hello --sig ${own}/out.sig`).status).toBe("valid");
    expectFailure(
      `device join --group daa-${other}/pubkey.bin --out hello ${board}`,
      8,
      BOTH_CURVES,
    );
  });
});

describe("the simulator on BLS12-381", () => {
  const member = "--group epid-bls12-381/pubkey.bin --key epid-bls12-381/thermostat.key";

  test("signs against a SigRL under a basename, within 16 kB of stack", () => {
    const signed = "--msg hello --basename shop --sig-rl epid-bls12-381/sigrl.bin";
    const report = json(`device sign ${member} ${signed} --out new.sig`);
    expect(report).toMatchObject({ signatureBytes: 468, sigRl: { entries: 1 } });
    expect(report.stackBytes).toBeLessThanOrEqual(13_500); // what the link reserves
    const verdict = json(`verify --group epid-bls12-381/pubkey.bin ${signed} --sig new.sig`);
    expect(verdict.status).toBe("valid");
  });

  test.each([`sign ${member} --msg hello --out no.sig`, "benchmark --curve bls12-381"])(
    "has no accelerator for %s",
    (line) => {
      const words = /--accelerator pka does not apply: no accelerator serves BLS12-381/;
      expectFailure(`device ${line} --accelerator pka`, 64, words);
      expect(existsSync(join(cwd, "no.sig"))).toBe(false);
    },
  );

  test("keeps the curve of its flash file", () => {
    const flash = () => readFileSync(join(cwd, "flash"));
    json(`device provision ${terms("daa-bls12-381")} --signer-only --flash flash`);
    const before = flash();
    expect(run("device identify --flash flash").stdout).toMatch(/curve: bls12-381\n/);
    const replace = `device provision ${terms("epid-fp256bn")} --erase-key --flash flash`;
    expectFailure(`${replace} --accelerator engine`, 8, BOTH_CURVES);
    expectFailure("device identify --flash flash --accelerator engine", 64, /no accelerator/);
    expect(flash().equals(before)).toBe(true);
  });
});
