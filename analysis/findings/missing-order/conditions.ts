// The conditions of a row that look at one resource.
import {
  reachable,
  readsInstance,
  referencesOf,
  visitExpressions,
  type Attribute,
  type Declaration,
  type Declared,
  type Edge,
} from '../../../parser/index.js';
import { attributesIn, isNullLiteral, repetitionArgument, sourceText } from '../../editing/index.js';
import { stringOf } from '../../evaluate/index.js';
import { HOLDS_POLICY, type Test } from '../../knowledge/index.js';
import { valuesOf, type Run } from '../../predict/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import { isBlank, placesAt, textsAt, type Place } from './places.js';

const holdsText = ({ kind, type }: Declaration): boolean => kind !== 'resource' || HOLDS_POLICY.test(type);

/** A template whose variables are unknown has no value, and still has its text. */
function templatesIn(run: Run, declared: Declared, { value }: Attribute): string[] {
  const texts: string[] = [];
  visitExpressions(value, (part) => {
    if (part.kind !== 'call' || part.name !== 'templatefile') return;
    const read = { ...part, name: 'file', args: part.args.slice(0, 1) };
    texts.push(...valuesOf(run, declared, read).flatMap((each) => stringOf(each) ?? []));
  });
  return texts;
}

/** The argument's code, and that of the locals, inputs, lookups and policies which it reads. */
function codeBehind(run: Run, { context, attribute }: Place): string[] {
  const { graph, declared, files } = run.configuration;
  if (!attribute) return [];
  const { scope, declaration } = context;
  const repetition = readsInstance(attribute.value) ? repetitionArgument(declaration.block) : undefined;
  const attributes = repetition ? [attribute, repetition] : [attribute];
  const isFollowed = ({ kind, to }: Edge): boolean => {
    const target = declared[to.index]?.declaration;
    return kind === 'implicit' && !!target && target.kind !== 'module' && holdsText(target);
  };
  const isRead = (edge: Edge): boolean => referencesOf(edge).some(({ holder }) => attributes.includes(holder));
  const first = graph.byId
    .get(scope.prefix + declaration.address)
    ?.needs.filter((edge) => isFollowed(edge) && isRead(edge));
  const nodes = reachable(first?.map(({ to }) => to) ?? [], 'needs', isFollowed);
  const spans = [...nodes].flatMap(({ index }) => {
    const behind = declared[index];
    if (behind?.declaration.kind !== 'variable') return behind?.declaration.span ?? [];
    const passed = behind.scope.caller?.call.block.attributes.get(behind.declaration.name);
    return passed ?? behind.declaration.block.attributes.get('default') ?? [];
  });
  const holders = [...nodes].flatMap(({ index }) => declared[index] ?? []).filter((each) => each.declaration.type);
  const templates = [
    ...templatesIn(run, context, attribute),
    ...holders.flatMap((holder) =>
      attributesIn(holder.declaration.block).flatMap((each) => templatesIn(run, holder, each)),
    ),
  ];
  const own = attributes.map(({ file, value }) => ({ ...value, file }));
  return [...[...own, ...spans].map((span) => sourceText(files, span)), ...templates];
}

function isMet(run: Run, test: Test, place: Place): boolean {
  if (test.kind === 'sets') return !isNullLiteral(place.attribute?.value) && !isBlank(run, place);
  const texts = [...textsAt(run, place), ...(test.kind === 'says' ? codeBehind(run, place) : [])];
  return texts.some((text) => test.pattern.test(text));
}

export function passes(run: Run, resource: DeclaredNode, test: Test): boolean {
  return placesAt(run, resource, test.at).some((place) => isMet(run, test, place)) !== test.isNegated;
}
