import { join } from "node:path";
import { AxeBuilder } from "../../runtimes/playwright.ts";
import { expect, WIDE } from "./console.ts";

const NARROW = { width: 375, height: 740 };
const SCREENSHOTS = process.env.ANONATTEST_SCREENSHOTS;

/** Colours depend on the theme and layout on the width, so the first two cover both. */
const LOOKS = [
  [NARROW, "dark"],
  [WIDE, "light"],
  [NARROW, "light"],
  [WIDE, "dark"],
].slice(0, SCREENSHOTS ? 4 : 2);

async function show(page, viewport, colorScheme) {
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme });
  await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
}

/** The builder would compile axe twice for each run, so its source is given to each document once. */
async function violationsOn(page) {
  if (await page.evaluate(() => !globalThis.axe)) {
    await page.evaluate(new AxeBuilder({ page }).script());
  }
  const options = { preload: false, resultTypes: ["violations"] };
  return page.evaluate(async (options) => (await globalThis.axe.run(options)).violations, options);
}

/** What is on the screen has no serious fault for axe, and fits a phone's width. */
export async function expectSoundLooks(page, name) {
  for (const [viewport, colorScheme] of LOOKS) {
    const look = `${name}-${viewport.width}-${colorScheme}`;
    await show(page, viewport, colorScheme);
    const violations = await violationsOn(page);
    if (SCREENSHOTS) {
      // Hiding the caret takes an inline style, which the policy refuses.
      const fullPage = (await page.getByRole("dialog").count()) === 0;
      await page.screenshot({ path: join(SCREENSHOTS, `${look}.png`), fullPage, caret: "initial" });
    }
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect(serious, look).toEqual([]);
    const overflow = () =>
      page.$$eval("html, .dialog", (boxes) =>
        boxes.some((box) => box.scrollWidth > box.clientWidth),
      );
    await expect.poll(overflow, { message: `${look} scrolls sideways` }).toBe(false);
  }
  await show(page, WIDE, "light");
}
