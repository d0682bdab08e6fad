import { referencesOf, spanOf, type Edge, type Reference } from '../../../parser/index.js';
import { createEditBuilder, lifecycleFlag, listed, prefixOf, replace, stepsAfter } from '../../editing/index.js';
import { hasFactsOn, IDENTITY } from '../../knowledge/index.js';
import {
  distinct,
  editable,
  NO_MIGRATION,
  RISK,
  twinsOf,
  unfit,
  writerOf,
  type Candidate,
  type Knot,
  type Proposal,
} from '../proposal.js';
import { asReadBack } from './as-read-back.js';
import type { Hoist } from './lift.js';
import { readWithout } from './read-without.js';
import { repeatOverKeys } from './repeated-reader.js';
import { readAroundModule } from './through-output.js';
import { unfitAsLookup, usageOf, type Usage } from './usage.js';

export { namesPrincipal } from './usage.js';

/** The worst use in any call of the reader's module, since one edit serves them all. */
function usageInEveryCall(hoist: Hoist, edge: Edge, reference: Reference): Usage {
  const twins = twinsOf(hoist.knot.configuration, edge.from, hoist.reader);
  const usages = twins.map((twin) => usageOf(hoist, twin, reference));
  return usages.includes('lookup') ? 'lookup' : usages.includes('embedded') ? 'embedded' : 'text';
}

function hoistReference(hoist: Hoist, edge: Edge, reference: Reference): { attribute: string; isBuilt: boolean } {
  const usage = usageInEveryCall(hoist, edge, reference);
  if (reference.role === 'trigger') unfit('a trigger must follow the resource');
  if (edge.to.kind === 'output') {
    if (usage === 'lookup') unfitAsLookup();
    replace(hoist.builder, prefixOf(reference, 1), readAroundModule(hoist, reference));
    return { attribute: reference.output ?? '', isBuilt: false };
  }
  if (reference.role === 'repetition' && reference.holder.value === reference.syntax && !stepsAfter(reference).length)
    return { attribute: repeatOverKeys(hoist, edge.from, reference), isBuilt: false };
  const { lifted, attribute, text, ...range } = readWithout(hoist, reference);
  const isSound =
    lifted.origin === 'built'
      ? usage === 'text'
      : lifted.origin === 'forwarded' || usage !== 'lookup' || !IDENTITY.test(attribute);
  if (!isSound) unfitAsLookup();
  replace(hoist.builder, spanOf(reference.file, range), asReadBack(hoist, reference, lifted, text));
  return { attribute, isBuilt: lifted.origin === 'built' };
}

/** The conditions under which the hoist is sound, where there are no facts on a provider or a command. */
function assumptionsOf(
  { knot, unknownUses, unknownCommands }: Hoist,
  { to }: Edge,
  target: string,
  values: string,
): string[] {
  const declared = to.kind === 'resource' ? knot.configuration.declared[to.index] : undefined;
  const isTargetUnknown = declared && !hasFactsOn(knot.run.given.runtime.schemas, declared);
  const conditions = [
    ...(unknownUses.size ? [`${listed([...unknownUses])} can be set before \`${target}\` exists`] : []),
    ...(isTargetUnknown ? [`${values} reads back as it is written`] : []),
  ];
  const ofProvider = `It assumes that ${conditions.join(', and that ')}, which the provider's documentation may tell.`;
  const ofCommands = `It assumes that the provisioners of ${listed([...unknownCommands])} can run before \`${target}\` exists.`;
  return [...(conditions.length ? [ofProvider] : []), ...(unknownCommands.size ? [ofCommands] : [])];
}

function attempt(knot: Knot, edge: Edge): Proposal {
  const { configuration } = knot;
  const reader = editable(writerOf(configuration, edge));
  const hoist: Hoist = {
    knot,
    reader,
    builder: createEditBuilder(configuration.files),
    made: new Map(),
    unknownUses: new Set(),
    unknownCommands: new Set(),
    costs: new Set(),
    readWithout,
  };
  const reads = referencesOf(edge).map((reference) => hoistReference(hoist, edge, reference));
  const target = referencesOf(edge)[0]?.target ?? '';
  const values = listed(distinct(reads.map(({ attribute }) => `${target}.${attribute}`)));
  const { address } = reader.declaration;
  const isBuilt = reads.some((read) => read.isBuilt);
  const block = reader.module.declarations.get(target)?.block;
  const protectedNote =
    block && lifecycleFlag(block, 'prevent_destroy')
      ? [`\`${target}\` has \`prevent_destroy\`, so a name that differs would abort the plan.`]
      : [];
  const assumptions = assumptionsOf(hoist, edge, target, values);
  return {
    kind: 'hoist-value',
    within: reader.scope,
    subject: `${address}-${target}`,
    builder: hoist.builder,
    rebuilds: reads.filter((read) => read.isBuilt).map(({ attribute }) => `${target}.${attribute}`),
    risk: assumptions.length ? RISK.unproved : isBuilt ? RISK.buildsValue : RISK.losesIdleOrder,
    safety: assumptions.length ? 'unverified' : 'safe',
    title: isBuilt ? `Build ${values} from its name` : `Use the value behind ${values}`,
    summary: assumptions.length
      ? `The configuration already determines that value, so \`${address}\` can have it without waiting for \`${target}\`.`
      : `\`${address}\` only needs text that the configuration already determines, so it need not wait for \`${target}\`.`,
    costs: [
      ...assumptions,
      ...(target === address
        ? []
        : [
            `\`${address}\` no longer waits for \`${target}\`, and no longer follows its replacement. The order the other way stays.`,
          ]),
      ...(isBuilt
        ? ["The value follows the cloud's naming rule and is not read from the resource. Compare the two once."]
        : []),
      ...hoist.costs,
    ],
    migration: {
      steps: protectedNote,
      plan: `${NO_MIGRATION.plan} If it shows \`${target}\` replaced, its name has changed: stop.`,
    },
  };
}

export function* hoistValue(knot: Knot): Iterable<Candidate> {
  for (const edge of knot.edges)
    if (edge.kind === 'implicit' && (edge.to.kind === 'resource' || edge.to.kind === 'output'))
      yield {
        goal: `give \`${edge.from.id}\` its value without \`${edge.to.id}\``,
        attempt: () => attempt(knot, edge),
      };
}
