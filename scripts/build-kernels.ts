// Compiles src/ml/kernels/assembly into a module that holds its bytes, which every host and bundler can import.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const SOURCES = 'src/ml/kernels/assembly';
const TARGET = 'src/ml/kernels/binary.js';
const FLAGS = [
  ...['--optimizeLevel', '3', '--runtime', 'stub', '--noAssert', '--enable', 'simd,threads'],
  ...['--importMemory', '--noExportMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  // Keeps the functions' names, for profiles and stack traces.
  '--debug',
];

/** Does nothing if the module was made from these sources. */
export default async function buildKernels(): Promise<void> {
  const { version } = createRequire(import.meta.url)('assemblyscript/package.json');
  const hash = createHash('sha256').update(version).update(readFileSync('scripts/build-kernels.ts'));
  for (const name of readdirSync(SOURCES).sort()) hash.update(readFileSync(`${SOURCES}/${name}`));
  const heading = `// Compiled from ./assembly: ${hash.digest('hex')}\n`;
  if (existsSync(TARGET) && readFileSync(TARGET, 'utf8').startsWith(heading)) return;

  const { main } = await import('assemblyscript/asc');
  const { error, stderr } = await main([`${SOURCES}/index.ts`, '--outFile', 'kernels.wasm', ...FLAGS], {
    writeFile: (_name, bytes) => writeFileSync(TARGET, `${heading}export const BINARY = new Uint8Array([${bytes}]);\n`),
  });
  if (error) throw new Error(`The kernels did not compile.\n${stderr}`);
}
