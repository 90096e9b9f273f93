/** Small values in localStorage. Where the browser forbids that, they last until a reload. */

const FORMAT_VERSION = 1;

export interface Setting {
  get(): string | undefined;
  set(value: string | undefined): void;
  /** Also tells of a change in another tab. */
  subscribe(onChange: () => void): () => void;
}

/** Several consoles may share an origin, under different paths. */
const STORAGE_SCOPE = `anonattest/${FORMAT_VERSION}${new URL(".", location.href).pathname}`;

export function createSetting(name: string): Setting {
  const key = STORAGE_SCOPE + name;
  const listeners = new Set<() => void>();
  let current: string | undefined;

  function change(value: string | undefined): void {
    current = value;
    for (const listener of listeners) listener();
  }

  function withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      // `current` holds the value.
    }
  }

  const read = () => withStorage((storage) => change(storage.getItem(key) ?? undefined));
  read();
  addEventListener("storage", read);
  return {
    get: () => current,
    set(value) {
      withStorage((storage) => {
        if (value === undefined) storage.removeItem(key);
        else storage.setItem(key, value);
      });
      change(value);
    },
    subscribe(onChange) {
      listeners.add(onChange);
      return () => listeners.delete(onChange);
    },
  };
}
