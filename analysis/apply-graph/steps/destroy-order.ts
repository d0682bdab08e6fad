import {
  addToGroup,
  remembered,
  spanOf,
  type GraphNode,
  type InstanceOperation,
  type OrderCause,
  type Site,
} from '../../../parser/index.js';
import {
  configurationNode,
  isCreator,
  isDestroyer,
  providerOf,
  teamOf,
  type Action,
  type ApplyBuild,
  type Party,
  type Team,
  type TeamKind,
  type Wait,
} from '../build.js';
import { isConfigured } from '../run.js';
import { dependenciesInSource, flagOf } from '../wiring.js';

const LARGEST_SPLIT_TEAM = 12;

const alone = (action: Action): Team => ({ first: action, party: [action.node] });

function operationOf({ first, party }: Team): InstanceOperation {
  return { address: party.length > 1 ? first.instance.resource : first.instance.address, does: first.does };
}

function order(waiter: Team, awaited: Team, stored?: OrderCause['stored'], sites: readonly Site[] = []): Wait {
  const cause: OrderCause = {
    kind: 'order',
    waiter: operationOf(waiter),
    awaited: operationOf(awaited),
    stored,
    sites,
  };
  return { from: waiter.party, to: awaited.party, kind: stored ? 'state' : 'structure', cause };
}

const isForgottenFirst = ({ does, instance }: Action): boolean =>
  does === 'forget' && instance.action === 'forget-create';

/** A creator waits for the destroyers of its own address, and in OpenTofu for the old object to be forgotten. */
export function connectReplacements(build: ApplyBuild): void {
  const destroyers = new Map<string, Action[]>();
  for (const action of build.actions.values())
    if (isDestroyer(action) || isForgottenFirst(action)) addToGroup(destroyers, action.instance.address, action);
  for (const creator of [...build.actions.values()].filter(isCreator)) {
    for (const destroyer of destroyers.get(creator.instance.address) ?? [])
      build.waits.push(order(alone(creator), alone(destroyer)));
  }
}

/** The teams of a stored dependency that an action is ordered against. */
function kindsOrderedWith(action: Action): readonly TeamKind[] {
  if (isCreator(action)) return ['destroyers', 'heirs', 'create-first destroyers'];
  if (action.isSupposed && action.isCreateFirst) return ['destroyers', 'create-first destroyers', 'changers'];
  return ['destroyers', 'heirs', 'create-first destroyers', 'changers'];
}

/** What depends on something is destroyed before that is touched, and is created only after that is destroyed. */
export function connectStoredDependencies(build: ApplyBuild): void {
  if (![...build.actions.values()].some(isDestroyer)) return;
  const known = new Map<string, ReadonlySet<string>>();
  const inSource = (resource: string): ReadonlySet<string> =>
    remembered(known, resource, () => dependenciesInSource(build.run.wiring, resource));
  const providerOfTeam = ({ first }: Team): GraphNode | undefined => providerOf(build, first.instance);

  for (const action of build.actions.values()) {
    if (!isCreator(action) && !isDestroyer(action)) continue;
    const { instance } = action;
    const own = alone(action);
    const references = configurationNode(build, instance)?.needs;
    const kinds = kindsOrderedWith(action);
    for (const dependency of instance.dependencies ?? inSource(instance.resource)) {
      for (const kind of dependency === instance.resource ? [] : kinds) {
        const team = teamOf(build, kind, dependency, instance);
        if (!team) continue;
        const stored = {
          dependent: instance.resource,
          dependency,
          // Worked out only for the few edges that are explained.
          get isInSource(): boolean {
            return inSource(instance.resource).has(dependency);
          },
        };
        const sites = references?.find(({ to }) => to.id === dependency)?.sites;
        if (isCreator(action)) build.waits.push(order(own, team, stored, sites));
        else {
          const isOptional = !build.run.isDestroy && providerOfTeam(own) !== providerOfTeam(team);
          // Terraform decides on each optional edge by itself.
          const isSplit = isOptional && team.party.length <= LARGEST_SPLIT_TEAM;
          const waiters = isSplit ? team.party.flatMap((node) => build.actions.get(node) ?? []).map(alone) : [team];
          const shuffled = isOptional ? 'optional' : 'required';
          for (const waiter of waiters) build.waits.push({ ...order(waiter, own, stored, sites), shuffled });
        }
      }
    }
  }
}

function flagOrigin(build: ApplyBuild, { instance }: Action): Pick<OrderCause, 'flag'> & { site?: Site } {
  if (instance.deposed) return { flag: 'deposed' };
  const written = flagOf(build.run.wiring, configurationNode(build, instance));
  if (written)
    return { flag: 'source', site: { ...spanOf(written.file, written), attribute: 'lifecycle.create_before_destroy' } };
  return { flag: isConfigured(instance) && build.run.wiring.configuration ? 'dependent' : 'state' };
}

/** `create_before_destroy` turns round every edge from a creator to the destroyer. */
export function reverseForCreateFirst(build: ApplyBuild): void {
  const actionOf = ([first]: Party): Action | undefined => first && build.actions.get(first);
  build.waits = build.waits.map((wait) => {
    const { from, to, kind, cause } = wait;
    if (cause.kind !== 'order') return wait;
    const [waiter, awaited] = [actionOf(from), actionOf(to)];
    if (!waiter || !isCreator(waiter) || !awaited?.isCreateFirst) return wait;
    const { flag, site } = flagOrigin(build, awaited);
    const sites = site ? [site] : cause.sites;
    return { from: to, to: from, kind, cause: { ...cause, waiter: cause.awaited, awaited: cause.waiter, flag, sites } };
  });
}
