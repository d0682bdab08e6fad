import { referencesOf, spanOf, type Edge, type Reference } from '../../../parser/index.js';
import {
  createEditBuilder,
  lifecycleFlag,
  listed,
  prefixOf,
  replace,
  stepsAfter,
  surroundings,
} from '../../editing/index.js';
import { fieldAt, IDENTITY, schemaOf } from '../../knowledge/index.js';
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
import type { Hoist, Lifted } from './lift.js';
import { readWithout } from './read-without.js';
import { repeatOverKeys } from './repeated-reader.js';
import { readAroundModule } from './through-output.js';
import { usageOf, type Usage } from './usage.js';

export { namesPrincipal } from './usage.js';

/** The worst use in any call of the reader's module, since one edit serves them all. */
function usageInEveryCall({ knot: { configuration }, reader }: Hoist, edge: Edge, reference: Reference): Usage {
  const twins = twinsOf(configuration, edge.from, reader);
  const usages = twins.map((twin) => usageOf(configuration, twin, reference));
  return usages.includes('lookup') ? 'lookup' : usages.includes('embedded') ? 'embedded' : 'text';
}

/** A list that was read back as a set has another order, and no duplicates. */
function needsSet({ knot, reader }: Hoist, reference: Reference, { expression }: Lifted): boolean {
  const declaration = reader.module.declarations.get(reference.target);
  const [parent] = surroundings(reference);
  const isOrderless = !parent || (parent.kind === 'call' && /^(one|contains|toset|sort)$/.test(parent.name));
  if (!declaration || !expression || isOrderless) return false;
  const path = stepsAfter(reference).flatMap((step) => (step.kind === 'attribute' ? step.name : []));
  const schema = schemaOf(knot.run.given.runtime.schemas, { scope: reader.scope, declaration });
  if (!schema && expression.kind === 'tuple') unfit('it may be read back as a set, and no schema tells');
  return fieldAt(schema, path)?.type.kind === 'set';
}

function hoistReference(hoist: Hoist, edge: Edge, reference: Reference): { attribute: string; isBuilt: boolean } {
  const usage = usageInEveryCall(hoist, edge, reference);
  if (reference.role === 'trigger') unfit('a trigger must follow the resource');
  if (edge.to.kind === 'output') {
    if (usage === 'lookup') unfit('the object must exist when its name is used');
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
  if (!isSound) unfit('the object must exist when its name is used');
  replace(hoist.builder, spanOf(reference.file, range), needsSet(hoist, reference, lifted) ? `toset(${text})` : text);
  return { attribute, isBuilt: lifted.origin === 'built' };
}

/** Without a schema, nothing says what a provider does with an argument or gives back for it. */
function guessesAbout({ configuration, run }: Knot, { from, to }: Edge): string[] {
  const resources = [from, to].flatMap(
    ({ kind, index }) => (kind === 'resource' && configuration.declared[index]) || [],
  );
  const strange = resources.filter((declared) => !schemaOf(run.given.runtime.schemas, declared));
  if (!strange.length) return [];
  const types = listed(distinct(strange.map(({ declaration }) => declaration.type)));
  return [
    `Unknot has no schema for ${types}. It assumes that the value reads back as it is written, and that the object need not exist when it is used.`,
  ];
}

function attempt(knot: Knot, edge: Edge): Proposal {
  const { configuration } = knot;
  const reader = editable(writerOf(configuration, edge));
  const hoist: Hoist = { knot, reader, builder: createEditBuilder(configuration.files), made: new Map(), readWithout };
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
  const guesses = guessesAbout(knot, edge);
  return {
    kind: 'hoist-value',
    within: reader.scope,
    subject: `${address}-${target}`,
    builder: hoist.builder,
    rebuilds: reads.filter((read) => read.isBuilt).map(({ attribute }) => `${target}.${attribute}`),
    risk: isBuilt ? RISK.buildsValue : RISK.losesIdleOrder,
    safety: guesses.length ? 'unverified' : 'safe',
    title: isBuilt ? `Build ${values} from its name` : `Use the value behind ${values}`,
    summary: `\`${address}\` only needs text that the configuration already determines, so it need not wait for \`${target}\`.`,
    costs: [
      ...guesses,
      ...(target === address
        ? []
        : [
            `\`${address}\` no longer waits for \`${target}\`, and no longer follows its replacement. The order the other way stays.`,
          ]),
      ...(isBuilt
        ? ["The value follows the cloud's naming rule and is not read from the resource. Compare the two once."]
        : []),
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
