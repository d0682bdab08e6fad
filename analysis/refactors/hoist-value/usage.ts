import {
  referencesOf,
  textOf,
  within,
  type Block,
  type Configuration,
  type Expression,
  type Files,
  type GraphNode,
  type Reference,
} from '../../../parser/index.js';
import { surroundings } from '../../editing/index.js';
import {
  FILE_FUNCTION,
  hasFactsOn,
  LOOKED_UP,
  NO_CLOUD,
  ONLY_RENDERS,
  opensFile,
  OWN_NAME,
  POLICY_KEY,
  PRINCIPAL_ARGUMENT,
  PRINCIPAL_KEY,
  STORED_AS_TEXT,
} from '../../knowledge/index.js';
import { unfit } from '../unfit.js';
import type { Hoist } from './lift.js';

/**
 * What the cloud does with a value. `text` is stored unread. `lookup` names something that must already exist, so the
 * reference is also an order. `embedded` is part of a longer string in an argument that is known as neither.
 */
export type Usage = 'text' | 'embedded' | 'lookup';

const MOST_CARRIERS = 200;

/** The key that a reference stands under in an object, or all the keys before it in JSON text. */
function keysBefore(files: Files, expression: Expression, reference: Reference): string[] {
  if (expression.kind === 'object')
    return [textOf(expression.items.find(({ value }) => within(reference, value))?.key) ?? ''];
  if (expression.kind !== 'template') return [];
  const before = (files.get(reference.file) ?? '').slice(expression.start, reference.start);
  return Array.from(before.matchAll(/"(\w+)\\?"\s*:/g), ([, key = '']) => key);
}

/** The policy element that a reference stands in, whether the policy is an object or JSON text. */
function policyElement({ files }: Configuration, reference: Reference): string | undefined {
  for (const expression of surroundings(reference)) {
    const element = keysBefore(files, expression, reference).findLast((key) => POLICY_KEY.test(key));
    if (element) return element;
  }
  return undefined;
}

export function namesPrincipal(configuration: Configuration, reference: Reference): boolean {
  return (
    PRINCIPAL_ARGUMENT.test(reference.attribute) || PRINCIPAL_KEY.test(policyElement(configuration, reference) ?? '')
  );
}

function isEmbedded(reference: Reference): boolean {
  return surroundings(reference).some(
    (expression) =>
      (expression.kind === 'template' && expression.parts.length > 1) ||
      (expression.kind === 'call' && /^(format|join)$/.test(expression.name)),
  );
}

function isOnlyTested(reference: Reference): boolean {
  return surroundings(reference).some((outer) => outer.kind === 'conditional' && within(reference, outer.condition));
}

function isPathOfCall(reference: Reference): boolean {
  return surroundings(reference).some(
    (outer) =>
      outer.kind === 'call' && FILE_FUNCTION.test(outer.name) && !!outer.args[0] && within(reference, outer.args[0]),
  );
}

export const unfitAsLookup = (): never => unfit('the object may have to exist when its name is used');

/** The root in which uses are followed, and where those without facts are noted. */
export type Survey = Pick<Hoist, 'unknownUses' | 'unknownCommands'> & {
  readonly knot: Pick<Hoist['knot'], 'configuration' | 'run'>;
};

/** One place that a value comes to, with what the places on its way have made of it. */
interface Use {
  readonly node: GraphNode;
  readonly reference: Reference;
  readonly element: string | undefined;
  readonly isEmbedded: boolean;
}

function useAt(configuration: Configuration, node: GraphNode, reference: Reference, before?: Use): Use {
  const element = before?.element ?? policyElement(configuration, reference);
  return { node, reference, element, isEmbedded: !!before?.isEmbedded || isEmbedded(reference) };
}

const isProvisioner = ({ type }: Block): boolean => type === 'provisioner';

/** In a resource, data source or provider block. */
function usageAtEnd(
  { knot, unknownUses, unknownCommands }: Survey,
  { node, reference, element, isEmbedded }: Use,
): Usage {
  const declared = knot.configuration.declared[node.index];
  const type = declared?.declaration.type ?? '';
  if (node.kind === 'resource' && declared && !hasFactsOn(knot.run.given.runtime.schemas, declared)) {
    unknownUses.add(`${type}.${reference.attribute}`);
    return 'text';
  }
  // A command may do anything with the value, also through `self`.
  if (
    reference.role === 'provisioner' ||
    (NO_CLOUD.test(type) && declared?.declaration.block.blocks.some(isProvisioner))
  ) {
    unknownCommands.add(node.id);
    return 'text';
  }
  if (element) return PRINCIPAL_KEY.test(element) ? 'lookup' : 'text';
  if (opensFile(type, node.kind === 'data', reference.attribute)) return 'lookup';
  if (NO_CLOUD.test(type)) return 'text';
  if (node.kind === 'data' && !ONLY_RENDERS.test(type)) return 'lookup';
  if (STORED_AS_TEXT.test(reference.attribute) || OWN_NAME.test(reference.attribute)) return 'text';
  return isEmbedded && !LOOKED_UP.test(reference.attribute) ? 'embedded' : 'lookup';
}

/**
 * How the value that `reference` brings into `reader` ends up being used, through locals, variables and outputs. A use
 * that there are no facts on does not count, and is noted in the survey.
 */
export function usageOf(survey: Survey, reader: GraphNode, reference: Reference): Usage {
  const { configuration } = survey.knot;
  const uses = [useAt(configuration, reader, reference)];
  const followed = new Set<string>();
  const usages = new Set<Usage>();
  for (const use of uses) {
    const { node, element } = use;
    const { role } = use.reference;
    if (role === 'trigger' || isPathOfCall(use.reference) || followed.size > MOST_CARRIERS) return 'lookup';
    if (role === 'repetition' || role === 'condition' || isOnlyTested(use.reference)) continue;
    if (node.kind !== 'local' && node.kind !== 'variable' && node.kind !== 'output') {
      usages.add(usageAtEnd(survey, use));
      continue;
    }
    const way = [node.id, element, use.isEmbedded].join('\n');
    if (followed.has(way)) continue;
    followed.add(way);
    const readers = node.neededBy.filter(({ kind }) => kind === 'implicit');
    // A policy that nothing here reads is set somewhere else.
    if (!readers.length && PRINCIPAL_KEY.test(element ?? '')) return 'lookup';
    for (const edge of readers)
      uses.push(...referencesOf(edge).map((next) => useAt(configuration, edge.from, next, use)));
  }
  return usages.has('lookup') ? 'lookup' : usages.has('embedded') ? 'embedded' : 'text';
}
