/** Small values in localStorage. Where the browser forbids that, they last until a reload. */

import { createObservable, type Observable } from "./observable.js";

const FORMAT_VERSION = 1;

/** It also tells of a change in another tab. */
export type Setting = Observable<string | undefined>;

/** Several consoles may share an origin, under different paths. */
const STORAGE_SCOPE = `anonattest/${FORMAT_VERSION}${new URL(".", location.href).pathname}`;

export function createSetting(name: string): Setting {
  const key = STORAGE_SCOPE + name;
  const current = createObservable<string | undefined>(undefined);

  function withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      // `current` holds the value.
    }
  }

  const read = () => withStorage((storage) => current.set(storage.getItem(key) ?? undefined));
  read();
  addEventListener("storage", read);
  return {
    ...current,
    set(value) {
      withStorage((storage) => {
        if (value === undefined) storage.removeItem(key);
        else storage.setItem(key, value);
      });
      current.set(value);
    },
  };
}
