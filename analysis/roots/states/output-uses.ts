// Where a root reads the outputs that one of its data sources fetches.
import {
  referencesOf,
  stepKey,
  type Attribute,
  type Block,
  type GraphNode,
  type Reference,
  type Step,
} from '../../../parser/index.js';
import { repetitionArgument, stepsAfter, unwrap } from '../../editing/index.js';
import { isNull, type Value } from '../../evaluate/index.js';
import { OUTPUTS_ATTRIBUTE } from '../../knowledge/index.js';
import { existsForSure, instancesOfNode, type Run } from '../../predict/index.js';
import type { OutputUse } from '../output-read.js';
import { surePartsOf } from '../sure-parts.js';

/** How many locals and module inputs in a row may stand for the data source, or for its outputs. */
const MOST_ALIASES = 4;

/** A `dynamic` block may have no members, and a provisioner runs only on a change. */
function sureAttributesOf({ attributes, blocks }: Block): Attribute[] {
  const plain = blocks.filter(({ type }) => !['dynamic', 'provisioner', 'connection', 'lifecycle'].includes(type));
  return [...attributes.values(), ...plain.flatMap(sureAttributesOf)];
}

function isSurelyEvaluated(run: Run, reader: GraphNode, { holder, syntax, role }: Reference): boolean {
  const declared = run.configuration.declared[reader.index];
  if (!declared || !surePartsOf(holder.value).includes(syntax)) return false;
  const { declaration, scope } = declared;
  if (declaration.kind === 'local' || role === 'repetition') return true;
  // A module's variable stands for the argument in its call.
  const block = declaration.kind === 'variable' ? scope.caller?.call.block : declaration.block;
  if (!block || declaration.check !== undefined || !sureAttributesOf(block).includes(holder)) return false;
  return instancesOfNode(run, reader).some(existsForSure);
}

/** A type constraint may add or drop attributes. */
function takesAsItIs(run: Run, variable: GraphNode): boolean {
  const type = run.configuration.declared[variable.index]?.declaration.block.attributes.get('type')?.value;
  const isAny = !type || (type.kind === 'reference' && type.root === 'any');
  return isAny && instancesOfNode(run, variable).some(existsForSure);
}

function isAlias(run: Run, reader: GraphNode, { holder, syntax }: Reference): boolean {
  if (reader.kind === 'variable') return unwrap(holder.value) === syntax && takesAsItIs(run, reader);
  const value = reader.kind === 'local' ? run.configuration.declared[reader.index]?.declaration.value : undefined;
  return !!value && unwrap(value.value) === syntax;
}

/** `nameAt` is the place of an output's name among the steps from the data source. */
function usesOf(run: Run, node: GraphNode, taken: readonly Step[], nameAt: number, aliases: number): OutputUse[] {
  return node.neededBy.flatMap((edge) =>
    referencesOf(edge).flatMap((reference): OutputUse[] => {
      if (reference.role === 'depends_on') return [];
      const steps = [...taken, ...stepsAfter(reference)];
      const attribute = stepKey(steps[nameAt - 1]);
      if (typeof attribute === 'string' && !OUTPUTS_ATTRIBUTE.test(attribute)) return [];
      if (steps.length <= nameAt && aliases < MOST_ALIASES && isAlias(run, edge.from, reference))
        return usesOf(run, edge.from, steps, nameAt, aliases + 1);
      const output = attribute === undefined ? undefined : stepKey(steps[nameAt])?.toString();
      const { file, start, end } = reference;
      const isRequired = output !== undefined && isSurelyEvaluated(run, edge.from, reference);
      return [{ output, span: { file, start, end }, node: edge.from.id, isRequired }];
    }),
  );
}

function mayHold(defaults: Value | undefined, name: string): boolean {
  if (!defaults || isNull(defaults)) return false;
  return defaults.kind !== 'mapping' || !!defaults.rest || defaults.fields.has(name);
}

/** `defaults` are the values of the data source's argument of that name, which stand in for outputs. */
export function outputUsesOf(run: Run, lookup: GraphNode, block: Block, defaults: readonly Value[]): OutputUse[] {
  const uses = usesOf(run, lookup, [], repetitionArgument(block) ? 2 : 1, 0);
  const hasDefault = ({ output = '' }: OutputUse): boolean => defaults.some((each) => mayHold(each, output));
  return uses.map((use) => (hasDefault(use) ? { ...use, isRequired: false } : use));
}
