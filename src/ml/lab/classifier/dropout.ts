// Dropout of half the features. A bit of xorshift decides each, as a call of `Random` apiece would take too long.

/** For each report, a bit for each feature that is kept, in whole 32-bit numbers. */
export type KeptBits = Int32Array;

export const numbersFor = (features: number): number => Math.ceil(features / 32);

export function keptBits(seeds: number[], features: number): KeptBits {
  const width = numbersFor(features);
  const bits = new Int32Array(seeds.length * width);
  seeds.forEach((seed, report) => {
    for (let state = seed, n = 0; n < width; n++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      bits[report * width + n] = state;
    }
  });
  return bits;
}

/** [report, feature]: what each feature is multiplied by. */
export function dropoutScales(bits: KeptBits, features: number): Float32Array {
  const width = numbersFor(features);
  const reports = bits.length / width;
  const scales = new Float32Array(reports * features);
  for (let report = 0; report < reports; report++)
    for (let feature = 0; feature < features; feature++)
      scales[report * features + feature] = 2 * ((bits[report * width + (feature >> 5)] >>> feature) & 1);
  return scales;
}
