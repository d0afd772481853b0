// What is slow to work out from a project, kept on this computer between runs. It can always be worked out again.
import { createHash, randomUUID } from 'node:crypto';
import { fstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DefaultDeserializer, DefaultSerializer } from 'node:v8';

const PROJECTS_KEPT = 4;
const ARRAYS = [Int32Array, Float32Array, Float64Array];
const BUILD = process.env.WHOFIX_SOURCE_HASH;

type NumberArray = InstanceType<(typeof ARRAYS)[number]>;

/** The arrays come first, each on a multiple of eight bytes, so that reading copies none. The rest and its offset follow. */
function writeValue(path: string, value: unknown): void {
  const append = (bytes: NodeJS.ArrayBufferView): void => writeFileSync(path, bytes, { flag: 'a', mode: 0o600 });
  let offset = 0;
  const serializer = Object.assign(new DefaultSerializer(), {
    _writeHostObject(array: NumberArray): void {
      for (const number of [ARRAYS.findIndex((kind) => array instanceof kind), offset, array.length])
        serializer.writeUint32(number);
      append(array);
      append(Buffer.alloc(array.byteLength % 8));
      offset += array.byteLength + (array.byteLength % 8);
    },
  });
  serializer.writeHeader();
  serializer.writeValue(value);
  append(serializer.releaseBuffer());
  append(Uint32Array.of(offset));
}

function valueIn(bytes: Buffer<ArrayBuffer>): unknown {
  const deserializer = Object.assign(
    new DefaultDeserializer(bytes.subarray(bytes.readUInt32LE(bytes.length - 4), -4)),
    {
      _readHostObject(): NumberArray {
        const [kind, offset, length] = [0, 1, 2].map((): number => deserializer.readUint32());
        return new ARRAYS[kind](bytes.buffer, bytes.byteOffset + offset, length);
      },
    },
  );
  deserializer.readHeader();
  return deserializer.readValue();
}

function ofThisBuild<Value>(bytes: Buffer<ArrayBuffer>): Value | undefined {
  const { build, value } = Object(valueIn(bytes));
  return build === BUILD ? value : undefined;
}

/** A project's file, and this computer's data folder. */
export interface CacheOwner {
  path: string;
  host: { dataFolder: string };
}

export class CacheFile<Value> {
  private readonly path: string;

  constructor({ host, path }: CacheOwner, name: string) {
    this.path = join(host.dataFolder, 'indexes', createHash('sha256').update(path).digest('hex').slice(0, 16), name);
  }

  /** Nothing if it is missing, damaged, or from another build. */
  read(): Value | undefined {
    try {
      return ofThisBuild(readFileSync(this.path));
    } catch {
      return undefined;
    }
  }

  /** The same, for a large file. It takes one read, because `readFile` needs this thread again after each piece. */
  async readInBackground(): Promise<Value | undefined> {
    try {
      const file = await open(this.path);
      const { buffer } = await file.read(Buffer.alloc(fstatSync(file.fd).size)).finally(() => file.close());
      return ofThisBuild(buffer);
    } catch {
      return undefined;
    }
  }

  /** Null drops it. */
  write(value: Value | null): void {
    const [folder, draft] = [dirname(this.path), `${this.path}.${randomUUID()}`];
    try {
      if (value === null) {
        rmSync(this.path, { force: true });
        return;
      }
      makeRoomFor(folder);
      try {
        writeValue(draft, { build: BUILD, value });
        renameSync(draft, this.path);
      } finally {
        rmSync(draft, { force: true });
      }
    } catch {
      // It is worked out again next time.
    }
  }
}

/** Drops the oldest projects' folders, and the drafts that a crash left in this one. */
function makeRoomFor(folder: string): void {
  const root = dirname(folder);
  const inside = (parent: string): string[] => readdirSync(parent).map((name) => join(parent, name));
  mkdirSync(root, { recursive: true });
  const others = inside(root).filter((path) => path !== folder);
  others.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of others.slice(PROJECTS_KEPT - 1)) rmSync(old, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const draft of inside(folder).filter((path) => /\.[\da-f-]{36}$/.test(path))) rmSync(draft, { force: true });
}
