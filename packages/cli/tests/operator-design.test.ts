/** The command lines that others rely on, each run as its own process. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CURVES } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { anonattest, CLI, scratchFolder, succeed } from "../../../tests/support/processes.ts";

function story(creation: string) {
  const cwd = scratchFolder();
  const run = (line: string, folder = "") =>
    anonattest(line.split(" "), { cwd: join(cwd, folder) });
  const ok = (line: string) => succeed(process.execPath, [CLI, ...line.split(" ")], { cwd });
  const operate = (line: string) => ok(`${line} --data data`);
  const publish = () => operate("group export fleet --out public");
  const list = (folder: string) => readdirSync(join(cwd, folder));
  operate(`group create fleet ${creation}`);
  operate("member issue fleet --count 3 --out keys");
  publish();
  return { run, ok, operate, publish, list, keys: list("keys").map((name) => `keys/${name}`) };
}

const GROUP = "--group public/pubkey.bin --ca public/cacert.bin";

test.each(CURVES)("EPID on %s: exported files carry each revocation", (curve) => {
  const { run, ok, operate, publish, list, keys } = story(`--scheme epid --curve ${curve}`);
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
  const { run, ok, operate, publish, list, keys } = story(
    `--scheme daa --curve ${curve} --basename shop`,
  );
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
