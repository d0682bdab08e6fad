import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { BuildEnvironmentOptions, EnvironmentOptions, UserConfig } from 'vite';
import { completeLicenceList, LICENCE_FILE } from './licences.js';

const OUT_DIR = 'dist/node';

function bundle(build: BuildEnvironmentOptions): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: true, mainFields: ['module', 'main'] },
    build: { ssr: true, target: 'node20', outDir: OUT_DIR, emptyOutDir: false, copyPublicDir: false, ...build },
  };
}

const library = bundle({
  emptyOutDir: true,
  rolldownOptions: {
    input: {
      parser: 'api/parser.ts',
      analysis: 'api/analysis.ts',
      'warm-up': 'cli/launch/warm-up.ts',
    },
    output: { chunkFileNames: '[name]-[hash].js' },
  },
});

/** CommonJS, since Node 20 takes cached code for scripts but not for modules. */
const command = bundle({
  license: { fileName: LICENCE_FILE },
  rolldownOptions: {
    input: { main: 'cli/main.ts' },
    plugins: [completeLicenceList],
    // The icons' "use client" means nothing here.
    checks: { moduleLevelDirective: false },
    output: {
      format: 'cjs',
      // One other character would make V8 keep all the text at two bytes each.
      charset: 'ascii',
      comments: false,
      dynamicImportInCjs: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
    },
  },
});

/** Node starts a CommonJS file 7 ms sooner than a module. */
const launcher = bundle({
  rolldownOptions: {
    input: { unknot: 'cli/launch/unknot.ts' },
    output: { format: 'cjs', entryFileNames: '[name].cjs' },
  },
});

const ENVIRONMENTS = { library, command, launcher };

function writeCodeCaches(): void {
  const entry = `${OUT_DIR}/warm-up.js`;
  const { stderr } = spawnSync(process.execPath, [entry, 'check', 'cli/launch/sample'], { encoding: 'utf8' });
  if (stderr) throw new Error(`The built command fails:\n${stderr}`);
  rmSync(entry);
}

/** The library and the command, with their dependencies inside. */
export const NODE_BUILD: UserConfig = {
  environments: ENVIRONMENTS,
  builder: {
    async buildApp(builder) {
      for (const environment of Object.values(builder.environments)) {
        if (environment.name in ENVIRONMENTS) await builder.build(environment);
      }
      writeCodeCaches();
    },
  },
};
