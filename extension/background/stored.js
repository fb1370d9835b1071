const FORMAT = 1;

/**
 * One value in extension storage. The background is stopped whenever it is idle, so whatever it
 * must remember lives in one of these.
 * @template T
 */
export class Stored {
  /** @type {Promise<unknown>} */
  #lastUpdate = Promise.resolve();

  /**
   * @param {"local" | "session"} area
   * @param {string} key
   * @param {T} initial
   */
  constructor(area, key, initial) {
    this.area = chrome.storage[area];
    this.key = key;
    this.initial = initial;
  }

  /** @returns {Promise<T>} */
  async get() {
    const items = /** @type {Record<string, {value: T}>} */ (await this.area.get(this.key));
    return items[this.key]?.value ?? structuredClone(this.initial);
  }

  /** @param {T} value */
  set(value) {
    return this.update(() => value);
  }

  /**
   * Updates run one at a time, so that none overwrites another.
   * @param {(value: T) => T} change
   * @returns {Promise<T>}
   */
  update(change) {
    const update = this.#lastUpdate.then(async () => {
      const value = change(await this.get());
      await this.area.set({ [this.key]: { format: FORMAT, value } });
      return value;
    });
    this.#lastUpdate = update.catch(() => {});
    return update;
  }
}
