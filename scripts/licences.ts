import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Plugin } from 'vite';

export const LICENCE_FILE = 'licenses.md';

/** Compiled into the WebAssembly of `@hpcc-js/wasm`, whose own licence file does not name them. */
const INSIDE_WASM = `
## Graphviz (EPL)

Graphviz is distributed under the Eclipse Public License: https://graphviz.org/license/.
It is included unchanged, as compiled by @hpcc-js/wasm. Its source is at https://gitlab.com/graphviz/graphviz.

## Expat (MIT)

Graphviz includes Expat, copyright Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers.
Its licence and its source are at https://github.com/libexpat/libexpat.
`;

const inWorkers = new Map<string, string>();

function note({ name, version, license: kind, licenseText }: Dependency): void {
  const heading = `## ${name ?? ''} - ${version ?? ''}`;
  inWorkers.set(heading, `\n${heading} (${kind ?? 'see its package'})\n\n${licenseText?.trim() ?? ''}\n`);
}

/** Vite's own list leaves out workers, which are bundles of their own. This goes into each. */
export function collectWorkerLicences(): Plugin {
  return license({ thirdParty: { output: (dependencies) => dependencies.forEach(note) } }) as Plugin;
}

export const completeLicenceList: Plugin = {
  name: 'complete-licence-list',
  writeBundle({ dir = '.' }) {
    const path = join(dir, LICENCE_FILE);
    const listed = readFileSync(path, 'utf8');
    const unlisted = [...inWorkers].filter(([heading]) => !listed.includes(heading));
    const insideWasm = listed.includes('@hpcc-js/wasm') ? INSIDE_WASM : '';
    appendFileSync(path, unlisted.map(([, section]) => section).join('') + insideWasm);
  },
};
