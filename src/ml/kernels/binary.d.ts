/** ./assembly, as scripts/build-kernels.ts compiles it. */
export const BINARY: Uint8Array<ArrayBuffer>;
