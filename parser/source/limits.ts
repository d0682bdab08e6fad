import { InputError } from './input-error.js';

export const LIMITS = {
  bytes: 50 * 1024 * 1024,
  files: 10_000,
  nesting: 200,
  moduleDepth: 32,
  nodes: 500_000,
  drawnEdges: 2_000_000,
} as const;

const REFUSALS: Record<keyof typeof LIMITS, string> = {
  bytes: 'is over the limit of 50 MB of text. Open one root module and the modules it calls.',
  files: 'is over the limit of 10,000 files. Open one root module and the modules it calls.',
  nesting: 'is over the limit of 200 levels of nesting. Move the inner part into a local value.',
  moduleDepth: 'is over the limit of 32 levels of modules. Open one of the inner modules instead.',
  nodes: 'is over the limit of 500,000 nodes after module expansion. Open a smaller root module.',
  drawnEdges: 'is over the limit of 2,000,000 edges. Open the graph of a smaller root module.',
};

export function refuse(limit: keyof typeof LIMITS, subject = 'The input'): never {
  throw new InputError(`${subject} ${REFUSALS[limit]}`);
}

export function checkSize(fileCount: number, bytes: number): void {
  if (fileCount > LIMITS.files) refuse('files');
  if (bytes > LIMITS.bytes) refuse('bytes');
}
