/** Values that are read from the store, and read again whenever its stamp has changed. */
export class StampedCache<Value> {
  readonly #entries = new Map<string, { stamp: string; value: Promise<Value> }>();

  /** The value is no older than `stamp`. A failure is not remembered, nor is its key. */
  get(key: string, stamp: string, load: (previous?: Value) => Promise<Value>): Promise<Value> {
    const cached = this.#entries.get(key);
    if (cached?.stamp === stamp) return cached.value;
    const value = cached ? cached.value.catch(() => undefined).then(load) : load();
    const entry = { stamp, value };
    this.#entries.set(key, entry);
    value.catch(() => this.#entries.get(key) === entry && this.#entries.delete(key));
    return value;
  }
}
