import { distinct, stepKey, type Declaration, type GraphNode, type Step } from '../../../parser/index.js';
import type { EditBuilder } from '../../editing/index.js';
import type { Knot } from '../proposal.js';
import type { Editable } from '../editable.js';
import { unfit } from '../unfit.js';

/** The rewriting of one declaration's references to one module call. */
export interface Narrowing {
  readonly knot: Knot;
  readonly writer: Editable;
  /** The node that gets the value. */
  readonly reader: GraphNode;
  readonly call: Declaration;
  readonly builder: EditBuilder;
  /** The outputs that the new code reads. */
  readonly outputs: Set<string>;
  /** Set once instance keys have been spelled out. */
  spellsKeys: boolean;
}

/** From the address of one of the call's instances to the code that reads what is needed of it. */
export type InstanceReader = (instance: string) => string;

export function outputNamedBy(step: Step | undefined): string {
  return String(stepKey(step) ?? unfit('the whole object is used'));
}

/** Reads one output. `rest` is the code of any further steps into it. */
export function outputReader(narrowing: Narrowing, output: string, rest = ''): InstanceReader {
  return (instance) => {
    narrowing.outputs.add(output);
    return `${instance}.${output}${rest}`;
  };
}

/** Reads an object that can stand in for the module's, with only these outputs. */
export function objectReader(narrowing: Narrowing, outputs: readonly string[]): InstanceReader {
  for (const output of outputs) narrowing.outputs.add(output);
  return (instance) => {
    const fields = distinct(outputs).map((output) => `${output} = ${instance}.${output}`);
    return fields.length > 1 ? `{\n${fields.join('\n')}\n}` : `{ ${fields.join()} }`;
  };
}
