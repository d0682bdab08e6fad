import { ALL_ROOTS, statusLine, verdictOf, type Diagnosis } from '../../analysis/index.js';
import { gap, InputError } from '../../parser/index.js';

/** A sentence on what was thrown. Another error's message may quote a value, so only its kind is given. */
export function reasonFor(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const kind = error instanceof Error ? error.name : 'error';
  return `Unknot itself failed, with a \`${kind}\`. Check that root by itself to see where, and please report it.`;
}

/** The report of a root whose check has thrown. */
export function notChecked(root: string, error: unknown): Diagnosis {
  const subject = root === ALL_ROOTS ? 'What lies between the roots' : `\`${root}\``;
  const diagnostics = [gap('error', `${subject} was not checked: ${reasonFor(error)}`)];
  const verdict = verdictOf({ cycles: [], diagnostics });
  return {
    version: 1,
    status: statusLine(verdict),
    verdict,
    input: root === ALL_ROOTS ? 'roots' : 'configuration',
    about: { caption: 'Not checked.' },
    root,
    counts: { nodes: 0, edges: 0, resources: 0, modules: 0 },
    cycles: [],
    dataSources: [],
    findings: [],
    diagnostics,
    nodes: [],
    edges: [],
    order: { create: [], destroy: [], longestChain: [], blocked: [], dependsOn: [] },
  };
}
