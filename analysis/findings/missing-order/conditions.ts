// The conditions of a row that look at one resource.
import { reachable, referencesOf, type Declaration, type Edge } from '../../../parser/index.js';
import { isNullLiteral, referencesIn, repetitionArgument, sourceText } from '../../editing/index.js';
import { HOLDS_POLICY, type Test } from '../../knowledge/index.js';
import type { Run } from '../../predict/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import { isBlank, placesAt, textsAt, type Place } from './places.js';

const holdsText = ({ kind, type }: Declaration): boolean => kind !== 'resource' || HOLDS_POLICY.test(type);

/** The argument's code, and that of the locals, inputs, lookups and policies which it reads. */
function codeBehind({ configuration: { graph, declared, files } }: Run, { context, attribute }: Place): string[] {
  if (!attribute) return [];
  const { scope, declaration } = context;
  const readsInstance = referencesIn(attribute.value).some(({ root }) => root === 'each' || root === 'count');
  const repetition = readsInstance ? repetitionArgument(declaration.block) : undefined;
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
  return [...attributes.map(({ file, value }) => ({ ...value, file })), ...spans].map((span) =>
    sourceText(files, span),
  );
}

function isMet(run: Run, test: Test, place: Place): boolean {
  if (test.kind === 'sets') return !isNullLiteral(place.attribute?.value) && !isBlank(run, place);
  const texts = [...textsAt(run, place), ...(test.kind === 'says' ? codeBehind(run, place) : [])];
  return texts.some((text) => test.pattern.test(text));
}

export function passes(run: Run, resource: DeclaredNode, test: Test): boolean {
  return placesAt(run, resource, test.at).some((place) => isMet(run, test, place)) !== test.isNegated;
}
