// Matches each mention with the resource that has that name.
import { addToGroup, waitsFor, type Expression } from '../../../parser/index.js';
import { NO_CLOUD } from '../../knowledge/index.js';
import { instancesOfNode, valueIn, type Run } from '../../predict/index.js';
import { ownResources, type DeclaredNode } from '../own-nodes.js';
import { isInFocus, type RuleContext } from '../rule.js';
import { argumentAt, nearestArgument, type Argument } from './arguments.js';
import { carrierTest } from './carriers.js';
import { mentionFinder, type Mention, type TypeNaming } from './mentions.js';
import { namedIn, type End, type Named } from './named.js';
import { areaOf, coexist, isEmpty, isSameArea, outlinesOf, shareKeys, shareProvider, textsOf } from './sameness.js';

export interface Tie {
  readonly user: DeclaredNode;
  readonly argument: Argument;
  readonly target: DeclaredNode;
  readonly name: Argument;
  readonly naming: TypeNaming;
  /** Whether the name is all of the argument, lies in longer text, or is one of several that the argument gives. */
  readonly part: 'whole' | 'inner' | 'several';
}

/** A name in a user's text, with the areas that the text spells out. */
interface Asked {
  readonly name: string;
  readonly areas: Readonly<Record<string, string | undefined>>;
  readonly isWhole: boolean;
}

interface Match {
  readonly end: End;
  readonly naming: TypeNaming;
  readonly isWhole: boolean;
}

/** More objects of one name than this cannot be told apart cheaply. */
const MOST_NAMESAKES = 64;

function namesIn(text: string, { form }: TypeNaming): Asked[] {
  if (!form) return [{ name: text, areas: {}, isWhole: true }];
  return [...text.matchAll(form)].map(({ groups: { name = '', ...areas } = {} }) => ({
    name,
    areas,
    isWhole: name === text,
  }));
}

function isInSameAreas(run: Run, user: End, target: End, { within }: TypeNaming, { areas }: Asked): boolean {
  const read = ({ resource, instance }: End, path: string, value: Expression | undefined): readonly string[] =>
    areaOf(run, resource.node, path, textsOf(run, instance, value));
  const ofTarget = (path: string): readonly string[] =>
    read(target, path, argumentAt(target.resource.declaration.block, path)?.value);
  for (const [path, spelt] of Object.entries(areas)) {
    const own = spelt === undefined ? [] : ofTarget(path);
    if (spelt !== undefined && own.length && !own.includes(spelt)) return false;
  }
  return Object.entries(within).every(([path, given]) => {
    if (areas[path] !== undefined) return true;
    const written = nearestArgument(user.resource.declaration.block, user.argument, given);
    return isSameArea(ofTarget(path), read(user, given, written?.value));
  });
}

function isOfKind(run: Run, { resource, instance, argument }: End, { kind }: TypeNaming): boolean {
  const written = kind && nearestArgument(resource.declaration.block, argument, 'kind');
  return !kind || !written || textsOf(run, instance, written.value).includes(kind);
}

function isSameObject(run: Run, user: End, target: End, naming: TypeNaming, asked: Asked): boolean {
  if (user.resource.node === target.resource.node || !shareProvider(user.resource.node, target.resource.node))
    return false;
  if (!isInSameAreas(run, user, target, naming, asked)) return false;
  return (
    coexist(run, user.instance, target.instance) ||
    shareKeys(run, user.instance, target.instance, target.argument.value)
  );
}

/** The one resource that a name means. Of several, that is the one in the user's own module. */
function meantBy(user: End, matches: readonly Match[]): Match | undefined {
  const nodes = new Set(matches.map(({ end }) => end.resource.node));
  if (!nodes.size || [...nodes].some((node) => waitsFor(user.resource.node, node))) return undefined;
  const near = matches.filter(({ end }) => end.resource.scope === user.resource.scope);
  const [first, ...others] = nodes.size > 1 ? near : matches;
  if (!first || others.some(({ end }) => end.resource.node !== first.end.resource.node)) return undefined;
  // The other way round the name must be of something else, or no apply would ever have passed.
  return waitsFor(first.end.resource.node, user.resource.node) ? undefined : first;
}

function matchesByName(run: Run, named: Named, user: End, namings: readonly TypeNaming[]): Map<string, Match[]> {
  const byName = new Map<string, Match[]>();
  const outlines = outlinesOf(run, user.instance, user.argument.value);
  const mayMatch = (naming: TypeNaming): boolean =>
    outlines.some((text) => namesIn(text, naming).some(({ name }) => named.byOutline(naming).has(name)));
  const possible = namings.filter((each) => mayMatch(each) && isOfKind(run, user, each));
  const texts = possible.length ? textsOf(run, user.instance, user.argument.value) : [];
  for (const naming of possible) {
    for (const asked of texts.flatMap((text) => namesIn(text, naming))) {
      const namesakes = named.byText(naming).get(asked.name) ?? [];
      for (const end of namesakes.length > MOST_NAMESAKES ? [] : namesakes)
        if (isSameObject(run, user, end, naming, asked))
          addToGroup(byName, asked.name, { end, naming, isWhole: asked.isWhole });
    }
  }
  return byName;
}

function tiesOf(run: Run, named: Named, resource: DeclaredNode, { argument, namings }: Mention): Tie[] {
  if (!namings.some((naming) => named.byOutline(naming).size)) return [];
  const ties = new Map<DeclaredNode['node'], Tie>();
  const judged = new Set<string>();
  for (const instance of instancesOfNode(run, resource.node)) {
    if (argument.loops.some((loop) => isEmpty(valueIn(instance, loop)))) continue;
    const user = { resource, instance, argument };
    for (const matches of matchesByName(run, named, user, namings).values()) {
      const candidates = matches.map(({ end }) => end.resource.node.index).join();
      const match = judged.has(candidates) ? undefined : meantBy(user, matches);
      judged.add(candidates);
      if (!match) continue;
      const { end, naming, isWhole } = match;
      const part = isWhole ? 'whole' : 'inner';
      ties.set(end.resource.node, { user: resource, argument, target: end.resource, name: end.argument, naming, part });
    }
  }
  return [...ties.values()].map((tie) => (judged.size > 1 ? { ...tie, part: 'several' } : tie));
}

/** One for each user and target that nothing orders, in the graph's order. */
export function findTies(context: RuleContext): Tie[] {
  const run = context.firstApply;
  const mentionsOf = mentionFinder(run);
  const isCarried = carrierTest(run.configuration);
  const named = namedIn(run);
  const resources = ownResources(run.configuration, { has: (type) => !NO_CLOUD.test(type) });
  return resources
    .filter((user) => isInFocus(context, user))
    .flatMap((user) => {
      const mentions = mentionsOf(user).filter((mention) => !isCarried(user, mention));
      const ties = mentions.flatMap((mention) => tiesOf(run, named, user, mention));
      return ties.filter((tie) => tie === ties.find(({ target }) => target.node === tie.target.node));
    });
}
