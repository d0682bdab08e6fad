// Names that stand where a reference could, so that nothing orders two objects.
import { distinct, groupBy, type Configuration, type Severity } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import type { Run } from '../../predict/index.js';
import type { Attempt } from '../../refactors/index.js';
import { prerequisitesIn } from '../missing-order/index.js';
import type { FindingGroup, Observation, RuleContext } from '../rule.js';
import { referToTarget, waitForModule, waitForTargets } from './fixes.js';
import { findEarlyLookups, type EarlyLookup } from './lookups.js';
import { findTies, type Tie } from './ties.js';

/** The ties of one argument. Its instances, or the names in its text, may mean several resources. */
type Place = readonly [Tie, ...Tie[]];

const FAILS = 'a first apply fails now and then';

const needsOf = (place: Place): string[] => place.map(({ target }) => target.node.id);

function placesOf(ties: readonly Tie[]): Place[] {
  return [...groupBy(ties, ({ user, argument }) => `${user.node.id} ${argument.span.start}`).values()];
}

/** A module that is called twice has its findings once, so it makes no group by itself. */
function groupOf(places: readonly Place[], needs: readonly string[]): FindingGroup | undefined {
  if (distinct(places.map(([{ user }]) => user.declaration)).length < 2) return undefined;
  const effects = distinct(places.map(([{ naming }]) => naming.effect ?? FAILS));
  const effect = effects.length > 1 ? FAILS : effects.join();
  return {
    id: `missing-reference:${needs.join()}`,
    message: `Each is tied to ${listed(needs)} by its name only. Nothing orders them, so ${effect}.`,
  };
}

/** The argument's path. Where a resource has that place more than once, the later ones add their target. */
function detailOf([tie]: Place, tiesOfUser: readonly Tie[]): string {
  const { argument, target } = tie;
  const isFirst = tiesOfUser.find((other) => other.argument.path === argument.path) === tie;
  return isFirst ? argument.path : `${argument.path}:${target.node.id}`;
}

function* tieObservations(configuration: Configuration, ties: readonly Tie[]): Iterable<Observation> {
  const byUser = groupBy(ties, (tie) => tie.user.node.id);
  const byNeeds = groupBy(placesOf(ties), (place) => needsOf(place).join());
  for (const places of byNeeds.values()) {
    const all = places.flat();
    const needs = distinct(all.map(({ target }) => target.node.id));
    const group = groupOf(places, needs);
    const attempts: Attempt[] = [() => referToTarget(configuration, all), () => waitForTargets(configuration, all)];
    for (const place of places) {
      const [{ user, argument, target, name, naming }] = place;
      const between = needs.length > 1 ? 'them' : 'the two';
      yield {
        node: user.node.id,
        detail: detailOf(place, byUser.get(user.node.id) ?? []),
        span: argument.span,
        message: `\`${user.node.id}\` is tied to ${listed(needs)} by ${needs.length > 1 ? 'name' : 'its name'} only. Nothing orders ${between}, so ${naming.effect ?? FAILS}.`,
        chain: [
          { node: user.node.id, span: argument.span },
          { node: target.node.id, span: name.span },
        ],
        needs,
        group,
        attempts,
      };
    }
  }
}

function lookupObservation(run: Run, { lookup, asked, call, input }: EarlyLookup): Observation {
  return {
    node: lookup.node.id,
    detail: call.node.id,
    span: asked,
    message: `\`${lookup.node.id}\` looks up the name that \`${call.node.id}\` gets as \`${input.name}\`, and nothing orders the two. That module's source is not here, but it seems to create the object. If so, a first plan fails, since the lookup finds nothing.`,
    chain: [
      { node: lookup.node.id, span: asked },
      { node: call.node.id, span: input },
    ],
    needs: [call.node.id],
    attempts: [() => waitForModule(run, lookup.node, call.node)],
  };
}

/** `missing-order` has the cloud's own words for some of them. */
function ownTies(context: RuleContext): Tie[] {
  const ties = findTies(context);
  if (!ties.length) return ties;
  const focus = new Set(ties.map(({ user }) => user.declaration.address));
  const isPrerequisite = prerequisitesIn({ ...context, focus });
  return ties.filter(({ user, target }) => !isPrerequisite(user.node, target.node));
}

export function* tiesByName(context: RuleContext): Iterable<Observation> {
  const { configuration, firstApply, chosen } = context;
  const severity: Severity = chosen === firstApply ? 'warning' : 'note';
  for (const observation of tieObservations(configuration, ownTies(context))) yield { ...observation, severity };
  for (const lookup of findEarlyLookups(firstApply)) yield { ...lookupObservation(firstApply, lookup), severity };
}
