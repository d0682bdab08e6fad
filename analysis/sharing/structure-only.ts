import { isGap, TRANSCRIPT_FILE, type Files } from '../../parser/index.js';
import { anonymousTranscript, type Analysis, type Renaming } from '../diagnosis/index.js';
import { createRename, renameAddress, renameKey, type Rename } from './numbered-names.js';
import { renameFolder, skeletonOf } from './skeleton.js';

function dotOf({ graph, diagnostics }: Analysis, rename: Rename): string {
  const vertex = ({ id }: { readonly id: string }): string => JSON.stringify(renameAddress(rename, id));
  const lines = [...graph.nodes.map(vertex), ...graph.edges.map(({ from, to }) => `${vertex(from)} -> ${vertex(to)}`)];
  // The head by which the reader knows a graph that may hide cycles.
  const head = diagnostics.some(isGap) ? 'digraph G {\n  rankdir = "RL"' : 'digraph {';
  return `${head}\n${lines.map((text) => `  ${text}\n`).join('')}}\n`;
}

function graphOnly(analysis: Analysis, rename: Rename): Files {
  const files = new Map<string, string>();
  const { evaluated } = analysis.subject;
  for (const scope of evaluated?.configuration.scopes.values() ?? []) {
    const { module, caller } = scope;
    if (!module) continue;
    const path = caller ? `${renameFolder(rename, module)}/main.tf` : 'main.tf';
    if (!files.has(path)) files.set(path, skeletonOf({ analysis, scope, module, rename }));
  }
  if (!evaluated && analysis.graph.nodes.length) files.set('graph.dot', dotOf(analysis, rename));
  const errors = analysis.cycles
    .filter(({ loop }) => !loop.length)
    .map(({ members }) => `Error: Cycle: ${members.map((id) => renameAddress(rename, id)).join(', ')}\n`);
  if (errors.length) files.set('cycle-error.txt', errors.join('\n'));
  return files;
}

/** Files with the same cycles and times, and none of the original names, literals or comments. */
export function structureOnly(analysis: Analysis): Files {
  const rename = createRename();
  const renaming: Renaming = {
    address: (id) => renameAddress(rename, id),
    name: (name) => rename('n', name),
    key: (key) => renameKey(rename, key),
  };
  const files = analysis.subject.anonymous?.(renaming) ?? graphOnly(analysis, rename);
  const transcript = anonymousTranscript(analysis, renaming);
  return transcript === undefined ? files : new Map(files).set(TRANSCRIPT_FILE, transcript);
}
