/** The command lines that others rely on. On the default curve, each is its own process. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CURVES } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { anonattest, scratchFolder } from "../../../tests/support/processes.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

function story(curve: string, creation: string) {
  const command = curve === CURVES[0] ? anonattest : warmAnonattest;
  const cwd = scratchFolder();
  const run = (line: string, folder = "") => command(line.split(" "), { cwd: join(cwd, folder) });
  const ok = (line: string) => expect(run(line), line).toMatchObject({ exit: 0 });
  const operate = (line: string) => ok(`${line} --data data`);
  const publish = () => operate("group export fleet --out public");
  const list = (folder: string) => readdirSync(join(cwd, folder));
  operate(`group create fleet --curve ${curve} ${creation}`);
  operate("member issue fleet --count 3 --out keys");
  publish();
  return { run, ok, operate, publish, list, keys: list("keys").map((name) => `keys/${name}`) };
}

const GROUP = "--group public/pubkey.bin --ca public/cacert.bin";

test.each(CURVES)("EPID on %s: exported files carry each revocation", (curve) => {
  const { run, ok, operate, publish, list, keys } = story(curve, "--scheme epid");
  expect(list("public")).toEqual([
    "cacert.bin",
    "grprl.bin",
    "privrl.bin",
    "pubkey.bin",
    "sigrl.bin",
  ]);
  const sign = (key: number) =>
    `sign ${GROUP} --sig-rl public/sigrl.bin --key ${keys[key]} --msg hello --out ${key}.sig`;
  const lists = "--priv-rl public/privrl.bin --sig-rl public/sigrl.bin --group-rl public/grprl.bin";
  const verdicts = (key: number) => [
    run(`verify ${GROUP} ${lists} --sig ${key}.sig --msg hello`).exit,
    run(`verifysig --privrl privrl.bin --sigrl sigrl.bin --sig ../${key}.sig --msg hello`, "public")
      .exit,
  ];

  ok(sign(0));
  operate("revoke signature fleet --sig 0.sig --msg hello");
  operate(`revoke key fleet --key ${keys[1]}`);
  publish();
  expect([0, 1, 2].map((key) => run(sign(key)).exit)).toEqual([4, 0, 0]);
  expect([verdicts(1), verdicts(2)]).toEqual([
    [3, 3],
    [0, 0],
  ]);

  operate("revoke group fleet");
  publish();
  expect(verdicts(2)).toEqual([2, 2]);
});

test.each(CURVES)("DAA on %s: exported files carry each revocation", (curve) => {
  const { run, ok, operate, publish, list, keys } = story(curve, "--scheme daa --basename shop");
  expect(list("public")).toEqual(["cacert.bin", "privrl.bin", "pubkey.bin", "verifierrl.bin"]);
  const terms = `${GROUP} --basename shop --msg hello`;
  for (const key of keys) ok(`sign ${terms} --key ${key} --out ${key}.sig`);

  operate(`revoke pseudonym fleet --sig ${keys[0]}.sig --msg hello`);
  operate(`revoke key fleet --key ${keys[1]}`);
  publish();
  const lists = "--priv-rl public/privrl.bin --verifier-rl public/verifierrl.bin";
  expect(keys.map((key) => run(`verify ${terms} ${lists} --sig ${key}.sig`).exit)).toEqual([
    5, 3, 0,
  ]);
});
