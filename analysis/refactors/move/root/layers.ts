// Which declarations leave with those that were asked for, so that one root needs the other and never the reverse.
import { addToGroup, type Configuration, type Declaration, type Module, type Span } from '../../../../parser/index.js';
import {
  closureOf,
  isManaged,
  lineOf,
  namedBySettings,
  outputsTaken,
  referencesOfUnit,
  usesOfUnits,
  type ExistingRoot,
} from '../../../editing/index.js';

type Links = ReadonlyMap<Declaration, readonly Declaration[]>;

/** A root's declarations, and what ties them to each other and to the root that some move to. */
export interface Ties {
  readonly module: Module;
  readonly uses: Links;
  readonly usedBy: Links;
  /** Between the ends of a `replace_triggered_by`, both ways. */
  readonly triggers: Links;
  /** The outputs that the other root takes. */
  readonly taken: readonly Declaration[];
  /** What takes values from the other root. */
  readonly taking: readonly Declaration[];
}

/** One root needs `target` of the other, through `holder`. Either is undefined where that is in the other root already. */
export interface Need {
  readonly holder: Declaration | undefined;
  readonly target: Declaration | undefined;
  readonly span: Span;
}

export function tiesOf(configuration: Configuration, module: Module, existing?: ExistingRoot): Ties {
  const uses = usesOfUnits(configuration);
  const [usedBy, triggers] = [new Map<Declaration, Declaration[]>(), new Map<Declaration, Declaration[]>()];
  for (const [unit, used] of uses) {
    for (const other of used) addToGroup(usedBy, other, unit);
    for (const { role, target } of unit.references) {
      const other = role === 'trigger' ? module.declarations.get(target) : undefined;
      if (!other || !isManaged(other)) continue;
      addToGroup(triggers, unit, other);
      addToGroup(triggers, other, unit);
    }
  }
  const taken = existing?.takes.flatMap((intake) => outputsTaken(module, intake)) ?? [];
  return { module, uses, usedBy, triggers, taken, taking: existing?.gives.map(({ source }) => source) ?? [] };
}

/** `start`, and what it leads to without passing another resource or module call. */
function spread(start: Iterable<Declaration>, links: Links, barred?: ReadonlySet<Declaration>): Set<Declaration> {
  return closureOf(start, (unit) => links.get(unit)?.filter((other) => !isManaged(other) && !barred?.has(other)) ?? []);
}

const stayingOf = ({ uses }: Ties, leaving: ReadonlySet<Declaration>): Declaration[] =>
  [...uses.keys()].filter((unit) => isManaged(unit) && !leaving.has(unit));

function needAmong(ties: Ties, holders: Set<Declaration>, isOther: (unit: Declaration) => boolean): Need | undefined {
  for (const holder of holders) {
    const target = ties.uses.get(holder)?.find(isOther);
    if (!target) continue;
    const reference = referencesOfUnit(ties.module, holder).find((each) => each.target === target.address);
    return { holder, target, span: reference ?? lineOf(holder) };
  }
  return undefined;
}

/** A place where the second root would need the first. */
export function forwardNeed(ties: Ties, leaving: ReadonlySet<Declaration>): Need | undefined {
  const stays = (unit: Declaration): boolean => isManaged(unit) && !leaving.has(unit);
  const need = needAmong(ties, spread(leaving, ties.uses), stays);
  if (need) return need;
  const ofOutputs = needAmong(ties, spread(ties.taken, ties.uses), stays);
  return ofOutputs && { ...ofOutputs, holder: undefined };
}

/** A place where the first root would need the second. */
export function backwardNeed(ties: Ties, leaving: ReadonlySet<Declaration>): Need | undefined {
  const kept = spread([...stayingOf(ties, leaving), ...namedBySettings(ties.module)], ties.uses, leaving);
  const source = ties.taking.find((unit) => kept.has(unit));
  const need = needAmong(ties, kept, (unit) => leaving.has(unit));
  return need ?? (source && { holder: source, target: undefined, span: lineOf(source) });
}

/**
 * `leaving`, with the outputs, checks and other declarations without an object that go along. What needs both roots goes
 * to the upper one. `wanted` are outputs to keep in the first root, where that can take their values.
 */
export function withFollowers(
  ties: Ties,
  leaving: ReadonlySet<Declaration>,
  wanted: readonly Declaration[],
): Set<Declaration> {
  if (forwardNeed(ties, leaving)) return spread([...leaving, ...ties.taking], ties.usedBy);
  const followers = spread(leaving, ties.usedBy);
  const needingRest = spread(stayingOf(ties, leaving), ties.usedBy, leaving);
  const rest = [...ties.uses.keys()].filter((unit) => !followers.has(unit));
  const taken = new Set(ties.taken);
  const outputs = wanted.filter((output) => !taken.has(output));
  const kept = spread([...rest, ...needingRest, ...outputs], ties.uses, leaving);
  return new Set([...followers].filter((unit) => !kept.has(unit)));
}

/** The ways to add resources and module calls to `leaving` so that the roots need each other one way only. Fewest first. */
export function completionsOf(ties: Ties, leaving: ReadonlySet<Declaration>): Declaration[][] {
  const along = (links: Links, start: readonly Declaration[]): Declaration[] => {
    const next = (unit: Declaration): Declaration[] => [...(links.get(unit) ?? []), ...(ties.triggers.get(unit) ?? [])];
    const all = closureOf([...leaving, ...start], next);
    return [...ties.uses.keys()].filter((unit) => all.has(unit) && isManaged(unit) && !leaving.has(unit));
  };
  return [along(ties.uses, ties.taken), along(ties.usedBy, ties.taking)].sort((a, b) => a.length - b.length);
}
