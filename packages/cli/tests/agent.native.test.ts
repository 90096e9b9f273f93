import { endorsementKeyOf } from "@anonattest/sdk/daa";
import { beforeAll, expect, test } from "vitest";
import { plugIn } from "../../../device-sim/tests/support/socat.ts";
import { startServer } from "../../../tests/support/authority.ts";
import { startSwtpm } from "../../../tests/support/swtpm.ts";
import {
  certifyEndorsementKey,
  makeCa,
  toPem,
} from "../../authority/tests/support/certificates.ts";
import { workplace } from "./agent-support.ts";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer({ args: ["--workers", "0"] });
});

test("a TPM enrols by its certificate, and its state signs with no other signer", async () => {
  const { name, read, write, json, expectFailure } = await workplace(server, { scheme: "daa" });
  const tpm = `--state s --tpm ${(await startSwtpm()).name}`;
  const root = makeCa("A maker");
  await server.client.allowEndorsements({ name, roots: [root.certificate] });
  await json(`enrol NAME ${tpm} --group pubkey.bin --ca cacert.bin --out hello`);
  write("ek.pem", toPem(certifyEndorsementKey(root, await endorsementKeyOf(read("hello")))));
  await json(`enrol NAME ${tpm} --certificate ek.pem`);
  expect((await json(`attest ${tpm}`)).status).toBe("valid");
  await expectFailure("attest --state s", 9, /state is for a TPM.*\nhint: give the --tpm/);
});

test("a board on a serial port enrols and attests", async () => {
  const { json } = await workplace(server);
  const board = `--state s --port ${(await plugIn("port")).path}`;
  await json(`enrol NAME ${board} --token-file token`);
  expect((await json(`attest ${board}`)).status).toBe("valid");
});
