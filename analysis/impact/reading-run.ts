// The next plan of a root whose inputs from other roots have changed.
import type { Configuration } from '../../parser/index.js';
import { mapping, OPAQUE, type Value } from '../evaluate/index.js';
import { OUTPUTS_ATTRIBUTE } from '../knowledge/index.js';
import { addressOf, createRun, instancesOfNode, memoised, type Given, type Run } from '../predict/index.js';
import type { OutputRead, OutputUse } from '../roots/index.js';
import { newValue, type NewOutputs } from './new-outputs.js';

/** A read of a root some of whose outputs change. */
export interface ChangedRead {
  readonly read: OutputRead;
  readonly outputs: NewOutputs;
}

export const mayReadChange = ({ output }: OutputUse, outputs: NewOutputs): boolean =>
  output === undefined || outputs.has(output);

/** What a data source gives. An output that stays is known, and the same as before. */
function lookedUp({ read, outputs }: ChangedRead, id: string): Value {
  const values = [...outputs].map(
    ([name, valueAs]) => [name, read.isDoubtful ? newValue(id, false) : valueAs(id)] as const,
  );
  const all = mapping(new Map(values), 'object', { get: () => OPAQUE, sample: OPAQUE });
  return mapping(new Map(), 'object', { get: (name) => (OUTPUTS_ATTRIBUTE.test(name) ? all : OPAQUE), sample: all });
}

/** By the variable's id. Outputs that are passed on as a whole go to the variables of their names. */
function inputsFrom({ read, outputs }: ChangedRead): [string, Value][] {
  if (read.kind !== 'unit') return [];
  return read.uses.flatMap((use) => {
    if (!mayReadChange(use, outputs)) return [];
    const { input, output, isPassedAsItIs } = use;
    const valueAs = isPassedAsItIs && !read.isDoubtful ? outputs.get(output ?? '') : undefined;
    const names = input === undefined ? [...outputs.keys()].filter(() => output === undefined) : [input];
    return names.map((name): [string, Value] => [
      `var.${name}`,
      valueAs?.(`var.${name}`) ?? newValue(`var.${name}`, false),
    ]);
  });
}

/** The data sources and variables are the run's choice, and have their values before anything asks for them. */
export function readingRun(configuration: Configuration, given: Given, changed: readonly ChangedRead[]): Run {
  const { byId } = configuration.graph;
  const inputs = new Map(changed.flatMap(inputsFrom).filter(([id]) => byId.has(id)));
  const lookups = changed.flatMap(({ read }) => (read.kind === 'state' ? [read.lookup] : []));
  const run = createRun(configuration, { start: 'steady', replace: [], change: [...inputs.keys(), ...lookups] }, given);
  for (const [id, value] of inputs) memoised(run.memo, run.root.values, id, value, () => value);
  for (const each of changed) {
    const { read } = each;
    const node = read.kind === 'state' && byId.get(read.lookup);
    const instance = node && instancesOfNode(run, node).find((one) => addressOf(one) === read.instance);
    if (!instance) continue;
    const result = { phase: 'plan', value: lookedUp(each, node.id) } as const;
    run.reads.delete(instance);
    memoised(run.memo, run.reads, instance, result, () => result);
  }
  return run;
}
