// A matrix product whose factors are expressions, so that they need not be gathered, joined or transposed first.
import type * as tf from '@tensorflow/tfjs';
import { runCells, runGroups, type Shader } from './shader';

/** A workgroup is SIDE × SIDE lanes. Each lane makes 4 × 4 cells, SIDE apart. */
const SIDE = 16;
const TILE = 4 * SIDE;
/** With fewer workgroups than this a large GPU idles, so a long sum is cut into slices. */
const ENOUGH_GROUPS = 256;
const SHORTEST_SLICE = 512;

export interface Factor {
  /** Its value at `inner`, and at the result's `row` or `column`. Either may be past the end. */
  cell: string;
  /** Whether its cells lie side by side in memory as `inner` grows. */
  isInnerFastest: boolean;
}

export interface Product extends Omit<Shader, 'body'> {
  inner: number;
  left: Factor;
  right: Factor;
}

/** Neighbouring lanes read neighbouring cells. A tile's extra column keeps them from writing to one bank. */
function loader(name: string, outer: string, { cell, isInnerFastest }: Factor): string {
  const spot = `i32(localIndex) / SIDE, i32(localIndex) % SIDE`;
  return `
    var<workgroup> ${name}Tile: array<array<vec4f, SIDE + 1>, SIDE>;
    fn ${name}Cell(${outer}: i32, inner: i32) -> f32 { return ${cell}; }
    fn ${name}Spot() -> vec2i { return vec2(${spot}).${isInnerFastest ? 'yx' : 'xy'}; }
    fn ${name}Cells(firstOuter: i32, firstInner: i32) -> vec4f {
      let at = vec2(firstInner, firstOuter) + ${name}Spot();
      var cells = vec4f();
      for (var n = 0; n < 4; n++) { cells[n] = ${name}Cell(at.y + n * SIDE, at.x); }
      return select(vec4f(), cells, at.x < uniforms.inner);
    }`;
}

/** The next tiles are read while these are multiplied. Slices lie one below another in the result. */
const MULTIPLY = `
  let group = index / (SIDE * SIDE);
  let width = uniforms.outShape[1];
  let across = (width + TILE - 1) / TILE;
  let down = (uniforms.rows + TILE - 1) / TILE;
  let corner = vec2(group / across % down, group % across) * TILE;
  let slice = group / (across * down);
  let first = slice * uniforms.depth;
  let own = vec2(i32(localIndex) / SIDE, i32(localIndex) % SIDE);
  var sums: mat4x4f;
  var lefts = leftCells(corner.x, first);
  var rights = rightCells(corner.y, first);
  for (var done = 0; done < uniforms.depth; done += SIDE) {
    leftTile[leftSpot().x][leftSpot().y] = lefts;
    rightTile[rightSpot().x][rightSpot().y] = rights;
    workgroupBarrier();
    lefts = leftCells(corner.x, first + done + SIDE);
    rights = rightCells(corner.y, first + done + SIDE);
    for (var inner = 0; inner < SIDE; inner++) {
      let a = leftTile[inner][own.x];
      let b = rightTile[inner][own.y];
      sums += mat4x4(a.x * b, a.y * b, a.z * b, a.w * b);
    }
    workgroupBarrier();
  }
  for (var n = 0; n < 16; n++) {
    let at = corner + own + vec2(n / 4, n % 4) * SIDE;
    let cell = (slice * uniforms.rows + at.x) * width + at.y;
    if (at.x < uniforms.rows && at.y < width && cell < uniforms.size) { result[cell] = sums[n / 4][n % 4]; }
  }`;

const ADD_SLICES = `
  var total = 0.0;
  for (var slice = 0; slice < uniforms.slices; slice++) { total += parts[slice * uniforms.size + index]; }
  result[index] = total;`;

export function runProduct({ shape, inner, left, right, inputs, declarations = '' }: Product): tf.Tensor2D {
  const [rows, columns] = shape;
  const tiles = Math.ceil(rows / TILE) * Math.ceil(columns / TILE);
  const slices = Math.max(1, Math.floor(Math.min(ENOUGH_GROUPS / tiles, inner / SHORTEST_SLICE)));
  const parts = runGroups(
    {
      inputs,
      integers: { rows, inner, depth: SIDE * Math.ceil(inner / slices / SIDE) },
      shape: [slices * rows, columns],
      declarations: `${declarations} const SIDE = ${SIDE}; const TILE = ${TILE};
        ${loader('left', 'row', left)} ${loader('right', 'column', right)}`,
      body: MULTIPLY,
    },
    { groups: slices * tiles, lanes: SIDE * SIDE },
  );
  return slices > 1 ? runCells({ inputs: { parts }, integers: { slices }, shape, body: ADD_SLICES }) : parts;
}
