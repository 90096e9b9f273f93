/** What the page remembers. Each program has a draft of its own, so choosing another loses nothing. */

import { useState, useSyncExternalStore } from "react";
import { createSetting, type Setting } from "../../lib/setting.js";
import type { Example } from "./model.js";

const settings = new Map<string, Setting>();

function settingOf(name: string): Setting {
  const setting = settings.get(name) ?? createSetting(`processor/${name}`);
  settings.set(name, setting);
  return setting;
}

/** Absent while the program is as it came. */
export const draftOf = (program: string) => settingOf(`draft/${program}`);

/** It follows other tabs, so that none overwrites another's edits. */
export function useDraft({ id, source }: Example): [string, (text: string) => void] {
  const { subscribe, get, set } = draftOf(id);
  const text = useSyncExternalStore(subscribe, get) ?? source;
  return [text, (next) => set(next === source ? undefined : next)];
}

/** The ids of the programs with a draft. */
export function useEdited(examples: readonly Example[]): string[] {
  const ids = examples.map(({ id }) => id);
  function subscribe(onChange: () => void) {
    const endings = ids.map((id) => draftOf(id).subscribe(onChange));
    return () => {
      for (const end of endings) end();
    };
  }
  const read = () => ids.filter((id) => draftOf(id).get() !== undefined).join(" ");
  return useSyncExternalStore(subscribe, read).split(" ");
}

/** It does not follow other tabs, so that two can compare programs. It is empty at first. */
export function useChoice(name: string): [string, (choice: string) => void] {
  const { get, set } = settingOf(name);
  const [choice, setChoice] = useState(get() ?? "");
  function choose(next: string): void {
    set(next);
    setChoice(next);
  }
  return [choice, choose];
}
