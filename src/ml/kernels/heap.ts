import { BINARY } from './binary.js';
import type { Kernels } from './signatures';

const PAGE_BYTES = 65_536;
const MOST_PAGES = 65_536;
const CACHE_LINE = 64;
/** The kernels' constants lie below this. */
const FIRST_ADDRESS = 2048;
/** A kernel may read this far past the end of an array. */
const OVERREAD = 128;

type Argument = Float32Array | Int32Array | number | boolean;

/** A call as plain data, which any thread can make. Its arrays are addresses in `memory`. */
export interface KernelCall {
  memory: WebAssembly.Memory;
  name: keyof Kernels;
  numbers: number[];
}

/** Whether it starts on a cache line, as all that a heap hands out does. */
export const isAligned = ({ byteOffset }: Float32Array): boolean => byteOffset % CACHE_LINE === 0;

let compiled: WebAssembly.Module | undefined;

function instantiate(memory: WebAssembly.Memory): Record<keyof Kernels, (...numbers: number[]) => void> {
  compiled ??= new WebAssembly.Module(BINARY);
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports as ReturnType<typeof instantiate>;
}

export function makeCall({ memory, name, numbers }: KernelCall): void {
  instantiate(memory)[name](...numbers);
}

/** Memory that the kernels can reach, handed out as a stack. It is shared, so growing leaves earlier arrays valid. */
export class Heap {
  private readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  private readonly kernels = instantiate(this.memory);
  private readonly buffers = new WeakSet<ArrayBufferLike>();
  private top = FIRST_ADDRESS;

  /** With anything in it. */
  floats(length: number): Float32Array {
    return new Float32Array(...this.take(length), length);
  }

  /** With anything in it. */
  ints(length: number): Int32Array {
    return new Int32Array(...this.take(length), length);
  }

  has(array: Float32Array | Int32Array): boolean {
    return this.buffers.has(array.buffer);
  }

  /** The array if it lies here, and otherwise a copy that does. */
  hold<Numbers extends Float32Array | Int32Array>(array: Numbers): Numbers {
    if (this.has(array)) return array;
    const copy = array instanceof Float32Array ? this.floats(array.length) : this.ints(array.length);
    copy.set(array);
    return copy as Numbers;
  }

  /** Frees what `work` takes. */
  borrow<Value>(work: () => Value): Value {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  clear(): void {
    this.top = FIRST_ADDRESS;
  }

  /** The arrays that the kernel writes must lie here. The others are copied in if need be. */
  run<Name extends keyof Kernels>(name: Name, ...inputs: Parameters<Kernels[Name]>): void {
    this.borrow(() => this.kernels[name](...this.numbersOf(inputs)));
  }

  callOf<Name extends keyof Kernels>(name: Name, ...inputs: Parameters<Kernels[Name]>): KernelCall {
    return { memory: this.memory, name, numbers: this.numbersOf(inputs) };
  }

  private numbersOf(inputs: Argument[]): number[] {
    return inputs.map((input) => (typeof input === 'object' ? this.hold(input).byteOffset : Number(input)));
  }

  private take(length: number): [buffer: ArrayBuffer, start: number] {
    const start = this.top;
    const end = start + CACHE_LINE * Math.ceil((4 * length) / CACHE_LINE);
    const lacking = end + OVERREAD - this.memory.buffer.byteLength;
    if (lacking > 0) this.memory.grow(Math.ceil(lacking / PAGE_BYTES));
    const { buffer } = this.memory;
    this.buffers.add(buffer);
    this.top = end;
    return [buffer, start];
  }
}

let own: Heap | undefined;

/** This thread's working memory. It is used again at every step, because fresh memory costs page faults. */
export function scratch(): Heap {
  own ??= new Heap();
  return own;
}
