import { expect, test, vi } from "vitest";

vi.mock("../src/lib/setting.ts", () => ({
  createSetting: () => ({ get: () => undefined, subscribe: () => () => {} }),
}));

test("the theme follows the system by its events, and never reads the query again", async () => {
  const query = new EventTarget();
  const readMatches = vi.fn(() => true);
  Object.defineProperty(query, "matches", { get: readMatches });
  const setAttribute = vi.fn();
  vi.stubGlobal("matchMedia", () => query);
  vi.stubGlobal("document", { documentElement: { setAttribute } });

  (await import("../src/lib/theme.ts")).applyTheme();
  query.dispatchEvent(Object.assign(new Event("change"), { matches: false }));
  expect(setAttribute.mock.calls.map(([, theme]) => theme)).toEqual(["dark", "light"]);
  expect(readMatches).toHaveBeenCalledOnce();
});
