// Tells which values differ from what they were at the stop before.

export class Changes<Key, Value> {
  #before = new Map<Key, Value>();
  #latest = new Map<Key, Value>();
  #steps = -1;

  /** Looking again at the same step, perhaps at other keys, keeps the marks. */
  record(steps: number, values: Iterable<readonly [Key, Value]>): void {
    if (steps !== this.#steps) [this.#before, this.#latest] = [this.#latest, new Map()];
    this.#steps = steps;
    for (const [key, value] of values) this.#latest.set(key, value);
  }

  has(key: Key): boolean {
    return this.#before.has(key) && this.#before.get(key) !== this.#latest.get(key);
  }
}
