import { useSyncExternalStore } from "react";
import { createSetting } from "./setting.js";

export type Theme = "light" | "dark";

/** Absent while the console follows the system. */
const choice = createSetting("theme");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Only the event updates this: a render that read `matches` just before it could swallow it. */
let isSystemDark = prefersDark.matches;
prefersDark.addEventListener("change", ({ matches }) => {
  isSystemDark = matches;
});

const systemTheme = (): Theme => (isSystemDark ? "dark" : "light");

function currentTheme(): Theme {
  const chosen = choice.get();
  return chosen === "light" || chosen === "dark" ? chosen : systemTheme();
}

function subscribe(onChange: () => void): () => void {
  const unsubscribe = choice.subscribe(onChange);
  prefersDark.addEventListener("change", onChange);
  return () => {
    unsubscribe();
    prefersDark.removeEventListener("change", onChange);
  };
}

/** From now on. It must come before any `useTheme`, whose callers may read the colours. */
export function applyTheme(): void {
  const apply = () => document.documentElement.setAttribute("data-theme", currentTheme());
  apply();
  subscribe(apply);
}

export const useTheme = () => useSyncExternalStore(subscribe, currentTheme);

/** Choosing the system's theme follows the system again. */
export function chooseTheme(theme: Theme): void {
  choice.set(theme === systemTheme() ? undefined : theme);
}

/** The value that a colour's custom property has now, for a canvas. */
export function colourOf(property: `--${string}`): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(${property})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
