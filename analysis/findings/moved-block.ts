import {
  EVERY_INSTANCE,
  isJsonPath,
  parseAddress,
  printKey,
  type Declared,
  type MoveStep,
  type Scope,
} from '../../parser/index.js';
import { ambiguousMoves, placedMoves, type PlacedMove } from '../cycles/index.js';
import { createEditBuilder, replace } from '../editing/index.js';
import { repetitionsOf, type Instance } from '../predict/index.js';
import { nearestName, NO_MIGRATION, RISK, unfit, type Proposal } from '../refactors/index.js';
import { pathOf, removalOf } from '../review/index.js';
import type { Observation, Rule, RuleContext } from './rule.js';

/** Where the steps lead: to a block, to the module that lacks the step at `at`, or into what cannot be seen. */
function follow(root: Scope, steps: readonly MoveStep[]): Declared | { scope: Scope; at: number } | undefined {
  let scope: Scope | undefined = root;
  for (const [at, { name }] of steps.entries()) {
    if (!scope?.module || scope.module.diagnostics.some(({ hidesEdges }) => hidesEdges)) return undefined;
    const declaration = scope.module.declarations.get(name);
    if (!declaration) return { scope, at };
    if (at === steps.length - 1) return { scope, declaration };
    scope = scope.children.get(declaration.name);
  }
  return undefined;
}

function isNamedBy(instance: Instance | undefined, steps: readonly MoveStep[]): boolean {
  const key = steps.at(-1)?.key;
  if (!instance) return true;
  const fits = key === EVERY_INSTANCE || (!instance.isSample && instance.key === key);
  return fits && instance.surelyExists && isNamedBy(instance.module.call, steps.slice(0, -1));
}

function stillThere({ configuration, steady }: RuleContext, { from, to, scope }: PlacedMove): Observation[] {
  const found = from.address === to.address ? undefined : follow(configuration.root, from.steps);
  if (!found || !('declaration' in found)) return [];
  const instances = repetitionsOf(steady, found).flatMap((repetition) => repetition.instances);
  if (!instances.some((instance) => isNamedBy(instance, from.steps))) return [];
  return [
    {
      severity: 'error',
      node: pathOf(from.steps),
      detail: `${scope.prefix}${from.address}`,
      span: from.site,
      message: `This moves \`${from.address}\` away, but that is still declared, so the plan fails with "Moved object still exists". Rename its block to \`${to.address}\`, or remove this one.`,
    },
  ];
}

function ambiguity({ from, to, scope }: PlacedMove, other: PlacedMove): Observation {
  return {
    severity: 'error',
    node: pathOf(to.steps),
    detail: `ambiguous:${scope.prefix}${from.address}`,
    span: to.site,
    message: `Another block moves \`${other.from.address}\` to \`${other.to.address}\`, so the plan fails with "Ambiguous move statements". Let one block start where the other ends, or remove one.`,
  };
}

/** The declared address that a step is likely a slip for. What another block moves objects to is taken. */
function likelyStep({ module, prefix }: Scope, written: string, taken: ReadonlySet<string>): string | undefined {
  const { kind, type } = parseAddress(written);
  const nameOf = (address: string): string => address.slice(address.lastIndexOf('.') + 1);
  const free = [...(module?.declarations.values() ?? [])].filter(
    (each) => each.kind === kind && !taken.has(prefix + each.address),
  );
  const alike = free.filter((each) => each.type === type);
  const name = nearestName(
    nameOf(written),
    alike.map((each) => each.name),
  );
  const namesakes = free.filter((each) => each.name === nameOf(written));
  const nearType = nearestName(
    type,
    namesakes.map((each) => each.type),
  );
  return (alike.find((each) => each.name === name) ?? namesakes.find((each) => each.type === nearType))?.address;
}

function correctTarget({ configuration }: RuleContext, { to, scope }: PlacedMove, meant: string): Proposal {
  if (isJsonPath(to.site.file)) unfit('the code is in JSON');
  const builder = createEditBuilder(configuration.files);
  replace(builder, to.site, meant);
  return {
    kind: 'correct-name',
    within: scope,
    subject: to.address,
    builder,
    risk: RISK.sameValues,
    safety: 'unverified',
    migration: { ...NO_MIGRATION, plan: 'The next plan must show the object as moved, and not as destroyed.' },
    title: `Write \`${meant}\` for \`${to.address}\``,
    summary: 'Nothing of that name is declared.',
    costs: ['It assumes that the nearest name is the one you mean.'],
  };
}

interface Ends {
  /** The ids of the blocks that objects are moved from, and of the calls around those. */
  readonly sources: ReadonlySet<string>;
  readonly aroundSources: ReadonlySet<string>;
  readonly targets: ReadonlySet<string>;
}

const startsOf = (steps: readonly MoveStep[]): string[] => steps.map((_, i) => pathOf(steps.slice(0, i + 1)));

function toNowhere(context: RuleContext, move: PlacedMove, { sources, aroundSources, targets }: Ends): Observation[] {
  const { configuration, isFragment } = context;
  const { from, to } = move;
  const found = follow(configuration.root, to.steps);
  if (!found || 'declaration' in found || (isFragment && !found.scope.caller)) return [];
  if (parseAddress(to.address).kind === 'data' || removalOf(configuration, to.steps)) return [];
  const node = pathOf(to.steps);
  if (
    startsOf(to.steps)
      .slice(found.at)
      .some((start) => sources.has(start)) ||
    aroundSources.has(node)
  )
    return [];
  const written = to.steps[found.at]?.name ?? '';
  const step = likelyStep(found.scope, written, found.at < to.steps.length - 1 ? new Set() : targets);
  const steps = to.steps.map((each, i) => (step && i === found.at ? { ...each, name: step } : each));
  const isMended = 'declaration' in (follow(configuration.root, steps) ?? {});
  const own = steps.slice(-parseAddress(to.address).module.length - (move.isOfModule ? 0 : 1));
  const meant = own.map(({ name, key }) => name + printKey(key === EVERY_INSTANCE ? undefined : key)).join('.');
  const remedy = isMended
    ? `Did you mean \`${meant}\`?`
    : 'Correct the address, or remove the block if the object is meant to go.';
  return [
    {
      node,
      span: to.site,
      message: `\`${to.address}\` is not declared, so a state that still has \`${from.address}\` loses it: Terraform moves the object there and destroys it. ${remedy}`,
      attempts: isMended ? [() => correctTarget(context, move, meant)] : [],
    },
  ];
}

export const movedBlock: Rule = {
  name: 'moved-block',
  about: 'A `moved` block leads to nothing, or its source is still declared',
  remedy: 'Correct the address. Terraform says nothing of a target that is not declared, and destroys the object.',
  details: [
    'It is a warning where `to` names no block, and no further `moved` or `removed` block takes it from there. It says nothing of a target in a module whose source is missing. Fix: `correct-name`, which writes the nearest name.',
    'It is an error where `from` is still declared, which Terraform refuses with "Moved object still exists", and where two blocks share only their `from` or their `to`: "Ambiguous move statements".',
  ],
  severity: 'warning',
  *check(context) {
    const moves = placedMoves(context.configuration);
    const leaving = moves.filter(({ from, to }) => pathOf(from.steps) !== pathOf(to.steps));
    const ends: Ends = {
      sources: new Set(leaving.map(({ from }) => pathOf(from.steps))),
      aroundSources: new Set(leaving.flatMap(({ from }) => startsOf(from.steps))),
      targets: new Set(leaving.map(({ to }) => pathOf(to.steps))),
    };
    for (const move of moves.filter(({ scope }) => !scope.downloaded))
      yield* [...stillThere(context, move), ...toNowhere(context, move, ends)];
    for (const [move, other] of ambiguousMoves(moves)) yield ambiguity(move, other);
  },
};
