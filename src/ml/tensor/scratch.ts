// Fresh memory costs a page fault for every thousand numbers, and a step of learning fills tens of megabytes.

/** Weak, so that a process that has stopped computing gives the memory back. */
const blocks: WeakRef<Float32Array>[] = [];
let taken = 0;

/** An array with anything in it, good until `reclaimScratch`. It must not become a tensor that outlives the step. */
export function scratch(length: number): Float32Array {
  let block = blocks[taken]?.deref();
  if (!block || block.length < length) {
    block = new Float32Array(length);
    blocks[taken] = new WeakRef(block);
  }
  taken++;
  return block.subarray(0, length);
}

export function reclaimScratch(): void {
  taken = 0;
}
