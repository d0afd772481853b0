// Continuous bag of words with negative sampling. Rows are whole vectors wide, so no loop has a remainder.
import { add, intAt, madd, mul, rowAt, sigmoid, splat, sub, sumOfLanes } from './lanes';

const WINDOW = 5;

// What one call of `learnWords` works on. Each thread has an instance, and so globals, of its own.
let table: usize = 0;
let copies: usize = 0;
let nextCopy: usize = 0;
let rowBytes: usize = 0;
let state: u32 = 0;

/** Marsaglia's xorshift. */
@inline
function randomBits(): u32 {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

@inline
function randomBelow(limit: i32): i32 {
  return <i32>((<u64>randomBits() * limit) >> 32);
}

/** This shard's copy of a row, made when it is first wanted. */
@inline
function ownRow(row: i32): usize {
  let copy = load<usize>(copies + row * 4);
  if (copy === 0) {
    copy = nextCopy;
    nextCopy += rowBytes;
    store<usize>(copies + row * 4, copy);
    for (let at: usize = 0, from = table + row * rowBytes; at < rowBytes; at += 16)
      v128.store(copy + at, v128.load(from + at));
  }
  return copy;
}

/** Moves four output weights, and adds their part to the context's correction. */
@inline
function nudge(at: usize, step: v128, input: v128, correction: v128): v128 {
  const weights = v128.load(at);
  v128.store(at, madd(step, input, weights));
  return madd(step, weights, correction);
}

/** Teaches six output rows to tell the first, the true word, from noise. Replaces `context` with its correction. */
function tellApart(context: usize, a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, rate: f32): void {
  const end = rowBytes;
  let p = splat(0);
  let q = splat(0);
  let r = splat(0);
  let s = splat(0);
  let t = splat(0);
  let u = splat(0);
  for (let at: usize = 0; at < end; at += 16) {
    const input = v128.load(context + at);
    p = madd(input, v128.load(a + at), p);
    q = madd(input, v128.load(b + at), q);
    r = madd(input, v128.load(c + at), r);
    s = madd(input, v128.load(d + at), s);
    t = madd(input, v128.load(e + at), t);
    u = madd(input, v128.load(f + at), u);
  }
  const first = sigmoid(f32x4(sumOfLanes(p), sumOfLanes(q), sumOfLanes(r), sumOfLanes(s)));
  const second = sigmoid(f32x4(sumOfLanes(t), sumOfLanes(u), 0, 0));
  p = splat(rate * (1 - f32x4.extract_lane(first, 0)));
  q = splat(b === a ? 0 : -rate * f32x4.extract_lane(first, 1));
  r = splat(c === a ? 0 : -rate * f32x4.extract_lane(first, 2));
  s = splat(d === a ? 0 : -rate * f32x4.extract_lane(first, 3));
  t = splat(e === a ? 0 : -rate * f32x4.extract_lane(second, 0));
  u = splat(f === a ? 0 : -rate * f32x4.extract_lane(second, 1));
  for (let at: usize = 0; at < end; at += 16) {
    const input = v128.load(context + at);
    const half = nudge(c + at, r, input, nudge(b + at, q, input, nudge(a + at, p, input, splat(0))));
    v128.store(context + at, nudge(f + at, u, input, nudge(e + at, t, input, nudge(d + at, s, input, half))));
  }
}

/** `target` += `scale` × `source` */
@inline
function addRow(target: usize, source: usize, scale: f32): void {
  for (let at: usize = 0, end = rowBytes; at < end; at += 16)
    v128.store(target + at, madd(splat(scale), v128.load(source + at), v128.load(target + at)));
}

function clearRow(row: usize): void {
  for (let at: usize = 0, end = rowBytes; at < end; at += 16) v128.store(row + at, splat(0));
}

function squaredDistance(a: usize, b: usize): f32 {
  let total = splat(0);
  for (let at: usize = 0, end = rowBytes; at < end; at += 16) {
    const gap = sub(v128.load(a + at), v128.load(b + at));
    total = madd(gap, gap, total);
  }
  return sumOfLanes(total);
}

export function learnWords(
  shardCopies: usize,
  room: usize,
  kept: usize,
  sharedTable: usize,
  vocabularySize: i32,
  width: i32,
  words: usize,
  starts: usize,
  documents: usize,
  documentCount: i32,
  keepChances: usize,
  noise: usize,
  noiseSize: i32,
  rate: f32,
  seed: u32,
): void {
  table = sharedTable;
  copies = shardCopies;
  rowBytes = width * 4;
  nextCopy = room + rowBytes;
  state = seed;
  const context = room;
  for (let n = 0; n < documentCount; n++) {
    const document = intAt(documents, n);
    let length = 0;
    for (let at = intAt(starts, document); at < intAt(starts, document + 1); at++) {
      const word = intAt(words, at);
      if (<f32>randomBits() < load<f32>(keepChances + word * 4) * 4294967296) store<i32>(kept + 4 * length++, word);
    }
    for (let position = 0; length > 1 && position < length; position++) {
      const reach = 1 + randomBelow(WINDOW);
      const first = max(0, position - reach);
      const last = min(length - 1, position + reach);
      clearRow(context);
      for (let near = first; near <= last; near++)
        if (near !== position) addRow(context, ownRow(intAt(kept, near)), 1 / <f32>(last - first));
      tellApart(
        context,
        ownRow(vocabularySize + intAt(kept, position)),
        ownRow(vocabularySize + intAt(noise, randomBelow(noiseSize))),
        ownRow(vocabularySize + intAt(noise, randomBelow(noiseSize))),
        ownRow(vocabularySize + intAt(noise, randomBelow(noiseSize))),
        ownRow(vocabularySize + intAt(noise, randomBelow(noiseSize))),
        ownRow(vocabularySize + intAt(noise, randomBelow(noiseSize))),
        rate,
      );
      for (let near = first; near <= last; near++) if (near !== position) addRow(ownRow(intAt(kept, near)), context, 1);
    }
  }
}

export function mergeWords(
  sharedTable: usize,
  allCopies: usize,
  shards: i32,
  rows: i32,
  width: i32,
  firstRow: i32,
  rowStep: i32,
): void {
  rowBytes = width * 4;
  for (let row = firstRow; row < rows; row += rowStep) {
    const before = rowAt(sharedTable, row, width);
    let after: usize = 0;
    let apart: f32 = 0;
    for (let shard = 0; shard < shards; shard++) {
      const slot = rowAt(allCopies, shard, rows) + row * 4;
      const copy = load<usize>(slot);
      if (copy === 0) continue;
      store<usize>(slot, 0);
      apart += squaredDistance(copy, before);
      if (after === 0) after = copy;
      else
        for (let at: usize = 0; at < rowBytes; at += 16)
          v128.store(after + at, add(v128.load(after + at), sub(v128.load(copy + at), v128.load(before + at))));
    }
    if (apart === 0) continue;
    // Changes at right angles are summed. Changes that agree are one lesson learnt several times, and are averaged.
    const share = splat(min<f32>(1, apart / squaredDistance(after, before)));
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const old = v128.load(before + at);
      v128.store(before + at, add(old, mul(share, sub(v128.load(after + at), old))));
    }
  }
}
