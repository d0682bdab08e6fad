// Applies the rows: which resources each waiter needs, unless it is ordered with them all.
import {
  addToGroup,
  distinct,
  modulesOf,
  providerNodeOf,
  reachable,
  remembered,
  type Configuration,
  type GraphNode,
} from '../../../parser/index.js';
import {
  NO_CLOUD,
  PREREQUISITES,
  type Link,
  type Prerequisite,
  type Side,
  type Test,
  type Types,
} from '../../knowledge/index.js';
import type { Run } from '../../predict/index.js';
import { resourcesOfTypes, type DeclaredNode } from '../own-nodes.js';
import { isInFocus, type RuleContext } from '../rule.js';
import { passes } from './conditions.js';
import { areApart, exists, identityAt, isUnset, keysOf, ownNames, sharedBy, type Identity } from './identity.js';

/** One resource that meets a row for a waiter. `shared` is what the row's first link found. */
export interface Candidate {
  readonly needed: DeclaredNode;
  readonly shared: readonly string[];
}

export interface Match {
  readonly row: Prerequisite;
  readonly waiter: DeclaredNode;
  readonly candidates: readonly Candidate[];
}

/** A resource, with what it points at for each of the row's links. */
interface Party {
  readonly resource: DeclaredNode;
  readonly identities: readonly Identity[];
}

/** Stands for the one thing that is shared where nothing tells two things apart: an account, or a project. */
const SURROUNDINGS = [''];

export const linksOf = ({ where }: Prerequisite): Link[] => where.filter((each) => each.kind === 'same');

const testsOf = ({ where }: Prerequisite, side: Side): Test[] =>
  where.flatMap((each) => (each.kind !== 'same' && each.side === side ? each : []));

function typesIn({ scopes }: Configuration): string[] {
  return distinct(modulesOf(scopes).flatMap(({ typeGroups }) => typeGroups.map(({ type }) => type)));
}

function partiesAmong(run: Run, row: Prerequisite, side: Side, resources: readonly DeclaredNode[]): Party[] {
  const tests = testsOf(row, side);
  return resources
    .filter((resource) => tests.every((test) => passes(run, resource, test)))
    .map((resource) => ({
      resource,
      identities: linksOf(row).map((link) => identityAt(run, resource, link[side], link.sort)),
    }));
}

const managedOf = (run: Run, pattern: Types): DeclaredNode[] =>
  resourcesOfTypes(run.configuration, { has: (type) => pattern.test(type) });

function sharedThrough(run: Run, link: Link, waiter: Identity, needed: Identity): readonly string[] {
  const shared = sharedBy(waiter, needed);
  if (link.sort.providerSetting) {
    // What a provider is set to outside the source is not something that this apply creates.
    const isCreated = [waiter, needed].some(({ objects }) => objects.some(({ node }) => node.kind === 'resource'));
    const mayInherit =
      (isUnset(waiter) || isUnset(needed)) && !isCreated && !areApart(waiter.provider, needed.provider);
    return shared.length || mayInherit ? SURROUNDINGS : [];
  }
  if (link.only === 'if-set' && !shared.length)
    return waiter.objects.length && needed.objects.length ? [] : SURROUNDINGS;
  if (link.only !== 'undeclared' || !shared.length) return shared;
  const declared = managedOf(run, link.sort.types).flatMap((object) => ownNames(run, object, link.sort));
  return waiter.objects.length ? [] : shared.filter((name) => !declared.includes(name));
}

function candidateOf(run: Run, row: Prerequisite, waiter: Party, needed: Party): Candidate | undefined {
  if (waiter.resource.node === needed.resource.node) return undefined;
  if (exists(run, waiter.resource) && !exists(run, needed.resource)) return undefined;
  const found = linksOf(row).map((link, i) => {
    const [ofWaiter, ofNeeded] = [waiter.identities[i], needed.identities[i]];
    return ofWaiter && ofNeeded ? sharedThrough(run, link, ofWaiter, ofNeeded) : [];
  });
  const [shared = SURROUNDINGS] = found;
  const [own, other] = [waiter, needed].map(({ resource }) => providerNodeOf(resource.node));
  const holds = found.length ? found.every(({ length }) => length) : !areApart(own, other);
  return holds ? { needed: needed.resource, shared } : undefined;
}

const keysOfParty = ({ identities: [first] }: Party): string[] => (first ? keysOf(first) : []);
const inherits = ({ identities: [first] }: Party): boolean => !!first && isUnset(first);

/** Spares a comparison of each waiter with each needed resource, where the first link must find something in common. */
function indexOf(row: Prerequisite, parties: readonly Party[]): (waiter: Party) => readonly Party[] {
  const [link] = linksOf(row);
  if (!link || link.only === 'if-set') return () => parties;
  const byKey = new Map<string, Party[]>();
  for (const party of parties) for (const key of keysOfParty(party)) addToGroup(byKey, key, party);
  const naming = (waiter: Party): Party[] => distinct(keysOfParty(waiter).flatMap((key) => byKey.get(key) ?? []));
  if (!link.sort.providerSetting) return naming;
  const inheriting = parties.filter(inherits);
  // Among several projects, nothing tells which one a provider is set to.
  const named = new Set(parties.flatMap((party) => (inherits(party) ? [] : keysOfParty(party).join())));
  const ofProvider = named.size > 1 ? inheriting : parties;
  return (waiter) => (inherits(waiter) ? ofProvider : [...naming(waiter), ...inheriting]);
}

const mayBeSwitchedOn = ({ declaration }: DeclaredNode): boolean =>
  declaration.references.some(({ role }) => role === 'repetition');

/** Of more than these, it is not worth finding all that each is ordered with. */
const FEW = 8;

/** Evaluating a resource costs far more than seeing that it is ordered with all that it could need. */
function orderedWithAll(offered: readonly DeclaredNode[]): (waiter: DeclaredNode) => boolean {
  if (offered.length > FEW) return () => false;
  const sides = offered.map(({ node }) => [reachable([node], 'neededBy'), reachable([node], 'needs')]);
  return ({ node }) => sides.every((both) => both.some((side) => side.has(node)));
}

/** Among many projects that enable one API, whoever waits for one of them is taken to wait for its own. */
function servedAmongMany(row: Prerequisite, needed: readonly Party[]): ReadonlySet<GraphNode> {
  const isOneOfMany = needed.length > FEW && linksOf(row).every(({ sort }) => sort.providerSetting);
  return reachable(isOneOfMany ? needed.map(({ resource }) => resource.node) : [], 'neededBy');
}

export function* matchesIn(context: RuleContext): Iterable<Match> {
  const { firstApply: run, isFragment } = context;
  const present = typesIn(run.configuration);
  const inCloud = present.filter((type) => !NO_CLOUD.test(type));
  const found = new Map<string, DeclaredNode[]>();
  const orders = new Map<DeclaredNode[], (waiter: DeclaredNode) => boolean>();
  const among = (types: Types): DeclaredNode[] =>
    remembered(found, types.source, () => {
      const fitting = new Set(present.filter((type) => types.test(type)));
      return fitting.size ? resourcesOfTypes(run.configuration, fitting) : [];
    });
  // A fragment's variables get their values elsewhere, so what their defaults switch off counts there too.
  const mayExist = (each: DeclaredNode): boolean => exists(run, each) || (isFragment && mayBeSwitchedOn(each));
  for (const row of PREREQUISITES.filter(({ waiter }) => inCloud.some((type) => waiter.test(type)))) {
    const asked = among(row.waiter).filter((waiter) => !waiter.scope.downloaded && isInFocus(context, waiter));
    const offered = asked.length ? among(row.needs) : [];
    if (!offered.length) continue;
    const isOrdered = remembered(orders, offered, () => orderedWithAll(offered));
    const waiters = asked.filter((waiter) => !isOrdered(waiter));
    const live = offered.filter((each) => waiters.length && mayExist(each));
    const needed = partiesAmong(run, row, 'needed', live);
    if (!needed.length) continue;
    const near = indexOf(row, needed);
    const served = servedAmongMany(row, needed);
    const open = waiters.filter((waiter) => !served.has(waiter.node) && mayExist(waiter));
    for (const waiter of partiesAmong(run, row, 'waiter', open)) {
      const candidates = near(waiter).flatMap((each) => candidateOf(run, row, waiter, each) ?? []);
      if (candidates.length) yield { row, waiter: waiter.resource, candidates };
    }
  }
}
