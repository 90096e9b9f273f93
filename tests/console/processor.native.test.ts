// The Processor page. web-demo/tests/processor.test.ts has its logic.

import { createCurve, gateCounts, pairOnProcessor, SECURITY_WARNING } from "@anonattest/eta";
import { test } from "vitest";
import { press, region } from "./steps/page.ts";
import { downloaded, expect, giveFile, openConsole } from "./support/console.ts";
import { expectSoundLooks } from "./support/looks.ts";
import { watchFiles } from "./support/weight.ts";

const select = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);
const statusOf = (page) => region(page, "Controls").getByRole("status");
const sourceOf = (page) => page.getByRole("textbox", { name: "Source" });
const register = (page, name) => page.getByRole("radio", { name: `${name} =` });
const formatted = (count) => count.toLocaleString("en");

async function expectBankG(page, curve, values) {
  for (const [index, value] of values.entries()) {
    await register(page, `G[${index}]`).check();
    await expect(page.getByRole("figure")).toContainText(curve.field.toHex(value));
  }
}

test("both programs give the library's pairing, beside the paper's figures", async () => {
  const browser = await openConsole("server");
  const { page } = browser;
  const files = watchFiles(browser);
  await page.getByRole("link", { name: "Processor" }).click();
  await expect(page.getByText(SECURITY_WARNING)).toBeVisible();
  expect(files.names()).toMatch(/processor-page.*processor\.worker/);

  const curve = await createCurve();
  const [p, q] = ["alice", "bob"].map((text) => curve.hashToPoint(text));
  const results = {
    ronan: curve.pairRonan(p, q),
    "barreto-beuchat": curve.pair(p, q).coefficients,
  };
  for (const [name, result] of Object.entries(results)) {
    await select(page, "Program", name);
    await press(page, "Run");
    const { cycles } = pairOnProcessor(curve, name, p, q);
    await expect(page.getByRole("list", { name: "Cycles" }).getByRole("listitem")).toHaveText([
      `This run ${formatted(cycles)}`,
      /Barreto-Beuchat 51,500/,
      /Ronan 57,600/,
    ]);
    await expect(statusOf(page)).toContainText("equals the library’s pairing");
    await expectBankG(page, curve, result);
  }
  await select(page, "Karatsuba", "2");
  const total = page.getByRole("row", { name: /^Total/ });
  await expect(total).toContainText(formatted(gateCounts(curve, 2).total.xors));
  await expectSoundLooks(page, "processor-halted");

  const toy = await createCurve({ m: 47 });
  await select(page, "Field", "47,1");
  await page.getByLabel("Q is the hash of").fill("carol");
  await press(page, "Run");
  await expectBankG(
    page,
    toy,
    toy.pair(toy.hashToPoint("alice"), toy.hashToPoint("carol")).coefficients,
  );
  await page.getByRole("switch", { name: "Give the coordinates in hex" }).click();
  await page.getByLabel("y of P").fill("2");
  await expect(region(page, "Inputs").getByRole("alert")).toContainText("curve");
  await expect(statusOf(page)).toContainText("Cannot run");
});

test("a program is stepped by keyboard, edited, stopped and kept", async () => {
  const { page, context, visit } = await openConsole("static");
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const [status, source] = [statusOf(page), sourceOf(page)];
  await visit("/processor");
  await select(page, "Program", "starter");
  await keys("F10");
  await expect(register(page, "G[0]")).toHaveAccessibleName(/just written/);
  await keys("F10", "F10");
  await expect(region(page, "Multiplier")).toContainText("Busy: 2 of 9");

  // A breakpoint on line 10, which a new first line then moves.
  await source.focus();
  await keys("Control+Home", ...Array(9).fill("ArrowDown"), "F9", "Control+Home", "Enter", "F8");
  await expect(status).toHaveText("Breakpoint Next, at 5: StoreMult(G[0])");
  await page.getByRole("tab", { name: "Listing" }).click();
  await page.getByRole("listbox").focus();
  await keys("ArrowDown", "ArrowDown", "Space", "F8");
  await expect(status).toContainText("Breakpoint Next, at 7");
  await expect(page.getByRole("option", { checked: true })).toHaveText([/^5 /, /^7 /]);
  await keys("Shift+F8");
  await expect(status).toContainText("Ready");
  await keys("F8");
  await expect(status).toContainText("Breakpoint");
  await expectSoundLooks(page, "processor-listing");
  await page.getByRole("tab", { name: "Trace" }).click();
  await expect(region(page, "Trace").getByRole("row").last()).toContainText("Wait(5)");
  await page.getByRole("tab", { name: "Source" }).click();

  await source.fill("; <b>é</b>\n  Addition(G[0], V[0])");
  await expect(page.getByRole("alert")).toContainText("Line 2, column 18");
  await press(page, "Go to the error");
  await expectSoundLooks(page, "processor-error");
  await keys("Delete", "F", "End", "Enter");
  await page.keyboard.type(".word 0xf000");
  await keys("F8");
  await expect(status).toContainText(/^Fault.*address 1/);
  const edited = "; <b>é</b>\n  Addition(G[0], F[0])\n  .word 0xf000";
  await page.reload();
  await expect(source).toHaveValue(edited);
  const saved = await downloaded(page, () => press(page, "Save"));
  expect([saved.name, saved.bytes.toString()]).toEqual(["starter.asm", edited]);

  await giveFile(page, "Source file", Buffer.from("\ufefftop: Wait(0)\r\nJmp(top)", "utf16le"));
  await expect(source).toHaveValue("top: Wait(0)\nJmp(top)");
  await select(page, "Cycle limit", "10000000");
  await press(page, "Run");
  await press(page, "Pause");
  await expect(status).toContainText("Paused");
  await select(page, "Cycle limit", "1000");
  await press(page, "Run");
  await expect(status).toContainText(/^Fault.*limit/);

  await giveFile(page, "Source file", "Wait(1)");
  await press(page.getByRole("dialog", { name: "Replace your own program?" }), "Cancel");
  await expect(source).toHaveValue(/^top/);

  // A second tab shares the edits, but not the choice of a program.
  const second = await context.newPage();
  await second.goto(page.url());
  await select(second, "Program", "starter");
  await expect(sourceOf(second)).toHaveValue(edited);
  await press(second, "Restore");
  await press(second, "Discard");
  await expect(sourceOf(second)).toHaveValue(/^; Two facts/);
  await expect(page.getByRole("option", { name: /starter/ })).toHaveText("A starter program");
  await expect(source).toHaveValue(/^top/);
});
