// Reads `moved` blocks.
import { parseAddress, printAddress, type InstanceKey } from '../address/index.js';
import type { Site } from '../graph/index.js';
import { asReference, stepKey, type Block } from '../hcl/index.js';
import { gap, remark, type Diagnostic } from '../source/index.js';
import { headerSpan } from './blocks.js';

export const EVERY_INSTANCE = Symbol('every instance');

/** A module call, or as the last step a resource. Without a key it is the one instance of something not repeated. */
export interface MoveStep {
  readonly name: string;
  readonly key: InstanceKey | undefined | typeof EVERY_INSTANCE;
}

export interface MoveEnd {
  /** As Terraform would print it, inside the module that holds the block. */
  readonly address: string;
  readonly steps: readonly MoveStep[];
  readonly site: Site;
}

export interface Move {
  readonly block: Block;
  readonly isOfModule: boolean;
  readonly from: MoveEnd;
  readonly to: MoveEnd;
}

function readEnd({ attributes }: Block, name: 'from' | 'to'): MoveEnd | undefined {
  const holder = attributes.get(name);
  const reference = asReference(holder?.value);
  if (!holder || !reference || reference.steps.some((step) => stepKey(step) === undefined)) return undefined;
  const written = reference.steps.map((step) =>
    step.kind === 'attribute' ? `.${step.name}` : `[${JSON.stringify(stepKey(step))}]`,
  );
  const address = parseAddress((reference.root + written.join('')).replace(/^resource\./, ''));
  if (address.kind === 'other') return undefined;
  const calls = address.module.map((step) => ({ name: `module.${step.name}`, key: step.key }));
  const own = { name: printAddress({ ...address, module: [], key: undefined }), key: address.key };
  return {
    address: printAddress(address),
    steps: address.kind === 'module' ? calls : [...calls, own],
    site: { file: holder.file, start: reference.start, end: reference.end, attribute: name },
  };
}

function withEveryInstance(end: MoveEnd): MoveEnd {
  const last = end.steps.length - 1;
  return { ...end, steps: end.steps.map((step, i) => (i === last ? { ...step, key: EVERY_INSTANCE } : step)) };
}

export function readMove(block: Block, diagnostics: Diagnostic[]): Move[] {
  const [from, to] = [readEnd(block, 'from'), readEnd(block, 'to')];
  if (!from || !to) {
    const message = 'A `moved` block takes two addresses, `from` and `to`, so this one is ignored.';
    diagnostics.push(gap('warning', message, headerSpan(block)));
    return [];
  }
  if (from.address === to.address) {
    const message = `This block moves \`${from.address}\` to itself, which Terraform refuses. Correct one end, or remove it.`;
    diagnostics.push(remark('error', message, headerSpan(block)));
  }
  const isOfModule = parseAddress(from.address).kind === 'module';
  // A key on either side makes it a move of one instance.
  const isWhole = [from, to].every(({ steps }) => steps.at(-1)?.key === undefined);
  return [
    isWhole
      ? { block, isOfModule, from: withEveryInstance(from), to: withEveryInstance(to) }
      : { block, isOfModule, from, to },
  ];
}
