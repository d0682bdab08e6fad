import { createRequire } from 'node:module';
import type { Script } from 'node:vm';

type Require = (name: string) => unknown;
type Chunk = (module: object, exports: object, require: Require, filename: string, dirname: string) => void;

// `import` would read every lazy property of these modules, and so load streams and more that a check never uses.
const requireBuiltin = createRequire(import.meta.url);
const fs = requireBuiltin('node:fs') as typeof import('node:fs');
const path = requireBuiltin('node:path') as typeof import('node:path');
const v8 = requireBuiltin('node:v8') as typeof import('node:v8');
const vm = requireBuiltin('node:vm') as typeof import('node:vm');

const loaded = new Map<string, { readonly script: Script; readonly module: { exports: object } }>();

const cacheOf = (file: string): string => `${file}.cache`;

/** V8 ignores a cache that another version of Node made, and compiles the text as usual. */
function compile(file: string): Script {
  const source = `(function (module, exports, require, __filename, __dirname) {${fs.readFileSync(file, 'utf8')}\n})`;
  const cachedData = fs.existsSync(cacheOf(file)) ? fs.readFileSync(cacheOf(file)) : undefined;
  return new vm.Script(source, { filename: file, cachedData });
}

/** `require` for the command's own chunks, with their compiled code from the build. Node 20 has no cache of its own. */
function loadChunk(file: string): object {
  const earlier = loaded.get(file);
  if (earlier) return earlier.module.exports;
  const folder = path.dirname(file);
  const script = compile(file);
  const module = { exports: {} };
  loaded.set(file, { script, module });
  const require: Require = (name) => (name.startsWith('.') ? loadChunk(path.join(folder, name)) : requireBuiltin(name));
  (script.runInThisContext() as Chunk)(module, module.exports, require, file, folder);
  return module.exports;
}

/** A run is over in well under a second, and keeps most of what it allocates. Together these save a sixth of it. */
const V8_FLAGS = [
  // Inlining the recursive parser takes longer than it saves.
  '--no-turbo-inlining',
  // The young heap reaches its full size in one step, so the syntax tree is copied less often.
  '--semi-space-growth-factor=16',
  // Each change of mind about where to allocate throws optimised code away.
  '--no-allocation-site-pretenuring',
  '--no-incremental-marking',
];

export function runCommand(): void {
  // Once a flag is set, Node's own cached code no longer fits, so what every run needs of Node is loaded first.
  for (const name of ['node:child_process', 'node:util']) requireBuiltin(name);
  for (const stream of ['stdout', 'stderr']) Reflect.get(process, stream);
  v8.setFlagsFromString(V8_FLAGS.join(' '));
  // With nothing left to do or to write, taking the heap apart would only cost time.
  process.on('beforeExit', () => process.exit());
  loadChunk(path.join(import.meta.dirname, 'main.cjs'));
}

/** A cache holds the functions that have run so far. */
export function writeCodeCaches(): void {
  for (const [file, { script }] of loaded) fs.writeFileSync(cacheOf(file), script.createCachedData());
}
