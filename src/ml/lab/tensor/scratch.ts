// Fresh memory costs a page fault for every thousand numbers, and a step of learning fills tens of megabytes.

const blocks: Float32Array[] = [];
let taken = 0;

/** An array with anything in it, good until `reclaimScratch`. A tensor made from it must be used up by then. */
export function scratch(length: number): Float32Array {
  if (!(blocks[taken]?.length >= length)) blocks[taken] = new Float32Array(length);
  return blocks[taken++].subarray(0, length);
}

export function reclaimScratch(): void {
  taken = 0;
}
