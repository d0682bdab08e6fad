import {
  derivedOf,
  groupBy,
  isMetaArgument,
  isMetaBlock,
  nestedBlockType,
  nodesOfKind,
  providerNodeOf,
  stepKey,
  textOf,
  type Block,
  type Configuration,
  type Declared,
  type Expression,
  type GraphNode,
} from '../../../parser/index.js';
import type { Premise, StandIn } from '../../compare/index.js';
import { plainValue } from '../../evaluate/index.js';
import {
  IDENTIFYING,
  PRIVATE_OR_PUBLIC,
  READ_OPTIONS,
  RENAMED,
  SEARCH_AREAS,
  SEARCH_FILTER,
  TAGS,
} from '../../knowledge/index.js';
import { instancesOfNode, valuesOf, type Run } from '../../predict/index.js';
import { argumentText, repetitionArgument, soleReference, stepsAfter } from '../../editing/index.js';
import { partOf } from '../split-value/index.js';
import { readsIgnoredValue } from './attributes.js';
import { isSameCode } from './same-text.js';

/** One thing that a lookup asks for: an argument of the resource, or one of its tags. */
export interface Criterion {
  readonly argument: string;
  readonly tag?: string;
  readonly value: Expression;
}

/** Undefined for a block that is no filter, or that allows several values. */
function criterionOfFilter({ type, attributes }: Block): Criterion | undefined {
  const name = textOf(attributes.get(SEARCH_FILTER.name)?.value);
  const values = attributes.get(SEARCH_FILTER.values)?.value;
  const [value, another] = type === SEARCH_FILTER.block && values?.kind === 'tuple' ? values.items : [];
  if (!name || !value || another) return undefined;
  const { tagPrefix } = SEARCH_FILTER;
  if (!name.startsWith(tagPrefix)) return { argument: name, value };
  return { argument: TAGS.argument, tag: name.slice(tagPrefix.length), value };
}

export function criteriaOf({ declaration: { block } }: Declared): Criterion[] | undefined {
  const criteria: Criterion[] = [];
  for (const { name, value } of block.attributes.values()) {
    if (isMetaArgument(name) || READ_OPTIONS.test(name)) continue;
    if (name !== TAGS.argument || value.kind !== 'object') criteria.push({ argument: name, value });
    else
      for (const item of value.items) criteria.push({ argument: name, tag: textOf(item.key) ?? '', value: item.value });
  }
  for (const inner of block.blocks.filter((each) => !isMetaBlock(each))) {
    const criterion = criterionOfFilter(inner);
    if (!criterion) return undefined;
    criteria.push(criterion);
  }
  return criteria;
}

/** The value of an expression, when it is the same constant for every instance. */
function constantOf(run: Run, declared: Declared, expression: Expression, tag?: string): string | undefined {
  const values = valuesOf(run, declared, expression).map((value) =>
    tag !== undefined && value.kind === 'mapping' ? value.fields.get(tag) : value,
  );
  const [first, ...rest] = values.map((value) => value && plainValue(value));
  return typeof first === 'string' && first && rest.every((other) => other === first) ? first : undefined;
}

/** How a resource meets a criterion: by a reference to it, or by a value that must be the same. */
type Answer = 'names it' | 'reads it' | Premise;

function meets(
  run: Run,
  lookup: Declared,
  resource: Declared,
  { argument, tag, value }: Criterion,
): Answer | undefined {
  const reference = lookup.scope === resource.scope ? soleReference(lookup.declaration, value) : undefined;
  const attribute =
    reference?.target === resource.declaration.address ? String(stepKey(stepsAfter(reference).at(-1))) : undefined;
  if (attribute && IDENTIFYING.test(attribute) && tag === undefined) return 'names it';
  if (attribute === argument || (attribute && attribute === tag)) return 'reads it';
  const { attributes } = resource.declaration.block;
  const written = (attributes.get(argument) ?? attributes.get(RENAMED[argument] ?? ''))?.value;
  if (!written) return undefined;
  const premise = { asked: value, written, key: tag };
  const own = tag === undefined ? written : partOf(written, tag);
  if (own && isSameCode(run.configuration, [lookup, value], [resource, own])) return premise;
  const wanted = constantOf(run, lookup, value);
  return wanted !== undefined && wanted === constantOf(run, resource, written, tag) ? premise : undefined;
}

function groupResources({ graph, declared }: Configuration): ReadonlyMap<string, readonly GraphNode[]> {
  return groupBy(nodesOfKind(graph, 'resource'), (node) => declared[node.index]?.declaration.type ?? '');
}

function resourcesOfType(configuration: Configuration, type: string): readonly GraphNode[] {
  return derivedOf(configuration, groupResources).get(type) ?? [];
}

/** A name is unique only within a region, a project, or the public or private zones. */
function searchesWhereItIs({ files }: Configuration, lookup: Declared, resource: Declared): boolean {
  const setting = ({ declaration }: Declared, name: string): string | undefined =>
    argumentText(files, declaration.block, name);
  for (const { argument, lookupGives } of SEARCH_AREAS) {
    const own = setting(resource, argument);
    const searched = setting(lookup, argument);
    if (lookupGives === 'same' ? own !== searched : own && !searched) return false;
  }
  const sorts = PRIVATE_OR_PUBLIC.get(lookup.declaration.type);
  if (!sorts || setting(lookup, sorts.id)) return true;
  const isPrivate = resource.declaration.block.blocks.some((block) => nestedBlockType(block) === sorts.privateBlock);
  const wantsPrivate = setting(lookup, sorts.flag) ?? String(!!setting(lookup, sorts.impliedBy));
  return wantsPrivate === String(isPrivate);
}

const isIdentifying = ({ argument, tag }: Criterion): boolean =>
  IDENTIFYING.test(RENAMED[argument] ?? argument) || TAGS.identifying.test(tag ?? '');

const MOST_CANDIDATES = 500;

/** The one managed resource that a data source finds, if this configuration has it. */
export function managedTwin(run: Run, node: GraphNode): GraphNode | undefined {
  const { configuration } = run;
  const lookup = configuration.declared[node.index];
  const criteria = lookup && criteriaOf(lookup);
  if (!lookup || !criteria?.length || lookup.declaration.check) return undefined;
  const surelyExists = (each: GraphNode): boolean =>
    instancesOfNode(run, each).some((instance) => instance.surelyExists);
  const isFound = (candidate: GraphNode): boolean => {
    const resource = configuration.declared[candidate.index];
    if (!resource || providerNodeOf(candidate) !== providerNodeOf(node)) return false;
    if (!searchesWhereItIs(configuration, lookup, resource)) return false;
    const answers = criteria.map((criterion) => meets(run, lookup, resource, criterion));
    if (!answers.every(Boolean) || readsIgnoredValue(lookup, resource)) return false;
    if (answers.includes('names it')) return true;
    // "Create it, or else look it up" uses one name for both, under opposite counts.
    const areSingle = [lookup, resource].every(({ declaration }) => !repetitionArgument(declaration.block));
    return (areSingle || [node, candidate].every(surelyExists)) && criteria.some(isIdentifying);
  };
  const twins = resourcesOfType(configuration, lookup.declaration.type).slice(0, MOST_CANDIDATES).filter(isFound);
  return twins.length === 1 ? twins[0] : undefined;
}

/** The same resource, with what must hold for the lookup to find it whatever the variables are. */
export function standInFor(run: Run, node: GraphNode): StandIn | undefined {
  const twin = managedTwin(run, node);
  const [lookup, resource] = [node, twin].map((each) => each && run.configuration.declared[each.index]);
  if (!twin || !lookup || !resource) return undefined;
  const answers = (criteriaOf(lookup) ?? []).map((criterion) => meets(run, lookup, resource, criterion));
  return { resource: twin, premises: answers.filter((answer) => typeof answer === 'object') };
}
