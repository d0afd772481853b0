// Dictionaries that give each key a number, counting from zero. Their states are plain data, and can be stored.

export const NONE = -1;

export class Names {
  private readonly numbers = new Map<string, number>();
  readonly list: string[];

  constructor(earlier: string[] = []) {
    this.list = earlier.slice();
    for (let n = 0; n < earlier.length; n++) this.numbers.set(earlier[n], n);
  }

  find(name: string): number {
    return this.numbers.get(name) ?? NONE;
  }

  add(name: string): number {
    const known = this.find(name);
    if (known !== NONE) return known;
    this.numbers.set(name, this.list.length);
    return this.list.push(name) - 1;
  }
}

export interface HashesState {
  size: number;
  /** Pairs of a hash and its number plus one. At least half are empty. */
  slots: Int32Array;
}

/** For 32-bit hashes. It is a table with open addressing, because a Map would have to be filled again at each start. */
export class Hashes {
  size: number;
  private slots: Int32Array;

  constructor(earlier: HashesState = { size: 0, slots: new Int32Array(16) }) {
    this.size = earlier.size;
    this.slots = earlier.slots.slice();
  }

  get state(): HashesState {
    return { size: this.size, slots: this.slots };
  }

  find(hash: number): number {
    return this.slots[this.slotFor(hash) + 1] - 1;
  }

  add(hash: number): number {
    const known = this.find(hash);
    if (known !== NONE) return known;
    const { slots } = this;
    if (4 * this.size >= slots.length) {
      this.slots = new Int32Array(2 * slots.length);
      for (let slot = 0; slot < slots.length; slot += 2)
        if (slots[slot + 1] > 0) this.put(slots[slot], slots[slot + 1]);
    }
    this.put(hash, ++this.size);
    return this.size - 1;
  }

  private put(hash: number, value: number): void {
    const slot = this.slotFor(hash);
    this.slots[slot] = hash;
    this.slots[slot + 1] = value;
  }

  private slotFor(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (Math.imul(hash, 0x9e3779b1) >>> 7) & mask;
    while (slots[slot + 1] > 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }
}
