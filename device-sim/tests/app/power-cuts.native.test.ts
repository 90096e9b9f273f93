// Each change of state, with a fault at every one of its erases and programs.

import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { key, message, toHex } from "../../../tests/support/vectors.js";
import * as daa from "../support/daa.js";
import { NativeBoard } from "../support/native.js";
import {
  bankIn,
  daaSecretsOf,
  expectSigns,
  FACTORY,
  GEOMETRIES,
  holdsPartOf,
  issuer,
  joinSecretOf,
  nonce,
  RECORD,
  sha256,
  sigRlOf,
  strangers,
  TERMS,
} from "./fixtures.js";

const POWER_CUT = 75;
const TEARS = ["some", "none", "all", "prefix", "any"];
const [SMALL, USUAL, LARGE] = GEOMETRIES;

/** By version. The last is too long for RAM. */
const LISTS = [undefined, [], strangers(1), strangers(21)].map(
  (entries, version) => entries && sigRlOf(version, entries),
);
const NEW_TERMS = { ...TERMS, basenames: "any", eraseKey: true };
const secondKey = issuer.issueKey();

const sign = async (device) => toHex((await device.sign(message)).signature);

const errorOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );

async function requestCredential(device) {
  return issuer.issueCredential((await device.requestJoin(nonce)).request, nonce);
}

async function becomeMember(device) {
  await device.provision(FACTORY);
  await device.loadSigRl(LISTS[1]);
  return { signatures: [await sign(device)], secret: key.subarray(-32) };
}

/**
 * `prepare` makes the old state. It returns any `signatures` that must never come again, and any
 * `secret` that must be in flash in the state `keptIn` and no other, and any that is `lasting`.
 */
const CHANGES = {
  provisioning: {
    prepare: async () => ({ secret: key.subarray(-32) }),
    act: (device) => device.provision(FACTORY),
    keptIn: "new",
  },
  "a join request": {
    prepare: (device) => device.provision(TERMS),
    act: requestCredential,
  },
  "the end of a join": {
    async prepare(device) {
      await device.provision(TERMS);
      return { credential: await requestCredential(device) };
    },
    async act(device, { credential }) {
      if ((await device.identify()).state !== "member") await device.finishJoin(credential);
    },
  },
  "a short list": { prepare: becomeMember, act: (device) => device.loadSigRl(LISTS[2]) },
  "a staged list": { prepare: becomeMember, act: (device) => device.loadSigRl(LISTS[3]) },
  "new terms": {
    async prepare(device, board) {
      await device.provision(TERMS);
      const credential = await requestCredential(device);
      const secret = joinSecretOf(board);
      await device.finishJoin(credential);
      return { secret };
    },
    act: (device) => device.provision(NEW_TERMS),
    keptIn: "old",
  },
  "new terms with a new key": {
    prepare: becomeMember,
    act: (device) => device.provision({ ...NEW_TERMS, key: secondKey }),
    keptIn: "old",
  },
  "a reservation": { prepare: becomeMember, act: sign },
  "a reservation in a full bank": {
    async prepare(device, board) {
      const prepared = await becomeMember(device);
      board.tamper((flash) => bankIn(flash, board.settings.sectorBytes).fill(0, RECORD.marks));
      return prepared;
    },
    act: sign,
  },
  "DAA's provisioning": {
    prepare: async () => ({ secret: daa.FACTORY.key }),
    act: (device) => device.daa.provision(daa.FACTORY),
    keptIn: "new",
  },
  "DAA's hello": {
    prepare: (device) => device.daa.provision(daa.SIGNER),
    act: (device) => device.daa.hello(),
  },
  "the end of DAA's join": {
    async prepare(device) {
      await device.daa.provision(daa.WHOLE);
      const challenge = await daa.issuer.challenge(await device.daa.hello());
      return {
        credential: await daa.issuer.issueCredential(await device.daa.respond({ challenge })),
      };
    },
    async act(device, { credential }) {
      if ((await device.identify()).state !== "member") await device.daa.accept({ credential });
    },
  },
  "DAA's new terms": {
    async prepare(device, board) {
      await daa.enrol(device, daa.WHOLE);
      const { seed, endorsementKey } = daaSecretsOf(board);
      return { secret: seed, lasting: endorsementKey };
    },
    act: (device) => device.daa.provision({ ...daa.SIGNER, eraseKey: true }),
    keptIn: "old",
  },
};

/** One change on one board. It has no noise, so a counter used twice gives one signature twice. */
class Trial {
  #provenBanks = new Set();
  #statesByCells = new Map();

  static async of(name, geometry) {
    const board = new NativeBoard({ ...geometry, noise: "none" });
    const { prepare, ...change } = CHANGES[name];
    const prepared = await board.run((device) => prepare(device, board));
    const start = board.snapshot();
    const states = await board.run(async (device) => {
      const old = await device.identify();
      await change.act(device, prepared);
      return { old, new: await device.identify() };
    });
    return Object.assign(new Trial(), change, { board, prepared, start, states });
  }

  /** From the old state. False if the change ends before that operation. */
  async cut(faultAt, tear) {
    this.board.restore(this.start);
    const act = (device) => this.act(device, this.prepared);
    const error = await errorOf(this.board.run(act, { faultAt, tear }));
    if (error) expect(error.message).toContain(`exit code ${POWER_CUT}`);
    return error !== undefined;
  }

  /** Checks the next boot, and the one after each cut that its own repairs can suffer. */
  async checkRecovery(tear) {
    const afterCut = this.board.snapshot();
    for (let faultAt = 1; ; faultAt++) {
      this.board.restore(afterCut);
      const { status } = await this.board.feed("", { faultAt, tear });
      expect([0, POWER_CUT]).toContain(status);
      const state = await this.#checkNextBoot();
      if (status === 0) return { state, secondCuts: faultAt - 1 };
    }
  }

  /** A boot depends on nothing but the cells, and most repairs end in the same ones. */
  async #checkNextBoot() {
    const cells = toHex(sha256(this.board.cells()));
    if (!this.#statesByCells.has(cells)) {
      this.#statesByCells.set(cells, await this.board.run((device) => this.check(device)));
    }
    return this.#statesByCells.get(cells);
  }

  /** The device is in the old state or the new, works, and can still make the change. */
  async check(device) {
    const identity = await device.identify();
    expect([this.states.old, this.states.new]).toContainEqual(identity);
    const state = isDeepStrictEqual(identity, this.states.old) ? "old" : "new";
    const { secret, lasting, signatures = [] } = this.prepared;
    const flash = this.board.flash();
    if (this.keptIn) expect(holdsPartOf(flash, secret)).toBe(state === this.keptIn);
    if (lasting) expect(flash.includes(lasting)).toBe(true);

    const made = [...signatures];
    const banks = toHex(sha256(bankIn(flash, this.board.settings.sectorBytes) ?? ""));
    if (identity.state === "member" && !this.#provenBanks.has(banks)) {
      this.#provenBanks.add(banks);
      const sigRl = LISTS[identity.sigRl?.version];
      const signed = await (identity.daa
        ? daa.expectSigns(device.daa)
        : expectSigns(device, { sigRl }));
      made.push(toHex(signed.signature));
    }
    made.push(await this.act(device, this.prepared));
    expect(new Set(made).size).toBe(made.length);
    expect(await device.identify()).toEqual(this.states.new);
    return state;
  }
}

/** `tearsAt` gives the ways in which to tear each operation. */
async function cutEverywhere(name, geometry, tearsAt) {
  const trial = await Trial.of(name, geometry);
  const recoveries = [];
  const outcomes = new Set();
  for (let operation = 1; ; operation++) {
    for (const tear of tearsAt(operation)) {
      if (!(await trial.cut(operation, tear))) return recoveries;
      // A program that is cut at its end leaves the same flash as the next one cut at its start.
      const outcome = toHex(sha256(trial.board.snapshot()));
      if (!outcomes.has(outcome)) recoveries.push(await trial.checkRecovery(tear));
      outcomes.add(outcome);
    }
  }
}

const inTurn = (operation) => [TEARS[operation % TEARS.length]];

test.each([
  ["provisioning", USUAL, inTurn],
  ["a join request", USUAL, inTurn],
  ["the end of a join", USUAL, inTurn],
  ["a short list", USUAL, inTurn],
  ["a staged list", USUAL, inTurn],
  ["new terms with a new key", USUAL, inTurn],
  ["a reservation in a full bank", USUAL, inTurn],
  ["DAA's provisioning", USUAL, inTurn],
  ["DAA's hello", USUAL, inTurn],
  ["the end of DAA's join", USUAL, inTurn],
  ["DAA's new terms", USUAL, inTurn],
  // All changes replace the record in the same way, and this one costs no arithmetic.
  ["new terms", USUAL, () => TEARS],
  ["new terms", SMALL, inTurn],
  ["new terms", LARGE, inTurn],
])("%s survives every power cut, in %j", async (name, geometry, tearsAt) => {
  const recoveries = await cutEverywhere(name, geometry, tearsAt);
  expect(recoveries.length).toBeGreaterThan(10);
  expect(recoveries[0].state).toBe("old");
  expect(recoveries.some(({ secondCuts }) => secondCuts > 0)).toBe(true);
});

test("a reservation survives every power cut", async () => {
  const recoveries = await cutEverywhere("a reservation", USUAL, () => TEARS);
  expect(recoveries.length).toBeGreaterThan(2); // no mark, a torn one and a whole one
});

test.each([
  ["new terms", "error"],
  ["new terms", "silent"],
  ["a staged list", "error"],
  ["a reservation", "silent"],
])("%s reports flash that fails with the fault '%s', and recovers", async (name, fault) => {
  const trial = await Trial.of(name, USUAL);
  let failures = 0;
  const failsAt = (faultAt) => {
    trial.board.restore(trial.start);
    const attempt = async (device) => {
      const error = await errorOf(trial.act(device, trial.prepared));
      if (!error) return false;
      expect(error.code).toBe("storage-failed");
      await trial.check(device);
      return true;
    };
    return trial.board.run(attempt, { fault, faultAt, tear: "any" });
  };
  while (await failsAt(failures + 1)) failures++;
  expect([await trial.cut(failures, "any"), await trial.cut(failures + 1, "any")]).toEqual([
    true,
    false,
  ]);
});
