import { spanOf, type Edge, type Reference } from '../../../parser/index.js';
import { createDraft, replace } from '../editing/index.js';
import {
  distinct,
  editable,
  listed,
  NO_MIGRATION,
  referencesOf,
  RISK,
  scopesOf,
  unfit,
  writerOf,
  type Attempt,
  type Knot,
  type Proposal,
} from '../proposal.js';
import { lifecycleFlag, prefixOf, stepsAfter, surroundings } from '../syntax.js';
import { SETS } from './formats.js';
import { readWithout, type Hoist, type Lifted } from './lift.js';
import { repeatOverKeys } from './repeated-reader.js';
import { readAroundModule } from './through-output.js';
import { usageOf, type Usage } from './usage.js';

export { namesPrincipal } from './usage.js';

const IDENTITY = /(^|_)(name|id|identifier|bucket|family|arn|email|filename)$/;

/** The worst use in any call of the reader's module, since one edit serves them all. */
function usageInEveryCall({ knot: { configuration }, reader }: Hoist, edge: Edge, reference: Reference): Usage {
  const twins = scopesOf(configuration, reader.module).flatMap(
    ({ prefix }) => configuration.graph.byId.get(prefix + edge.from.id.slice(reader.scope.prefix.length)) ?? [],
  );
  const usages = twins.map((twin) => usageOf(configuration, twin, reference));
  return usages.includes('lookup') ? 'lookup' : usages.includes('embedded') ? 'embedded' : 'text';
}

/** A list that was read back as a set has another order, and no duplicates. */
function needsSet(reference: Reference, attribute: string, { expression }: Lifted): boolean {
  const [parent] = surroundings(reference);
  const cannotTell = !parent || (parent.kind === 'call' && /^(one|contains|toset|sort)$/.test(parent.name));
  return SETS.test(attribute) && !!expression && !cannotTell;
}

function hoistReference(hoist: Hoist, edge: Edge, reference: Reference): { attribute: string; isBuilt: boolean } {
  const usage = usageInEveryCall(hoist, edge, reference);
  if (reference.role === 'trigger') unfit('a trigger must follow the resource');
  if (edge.to.kind === 'output') {
    if (usage === 'lookup') unfit('the cloud looks it up');
    replace(hoist.draft, prefixOf(reference, 1), readAroundModule(hoist, reference));
    return { attribute: reference.output ?? '', isBuilt: false };
  }
  if (reference.role === 'repetition' && reference.holder.value === reference.syntax && !stepsAfter(reference).length)
    return { attribute: repeatOverKeys(hoist, edge.from, reference), isBuilt: false };
  const { lifted, attribute, text, ...range } = readWithout(hoist, reference);
  const isSound =
    lifted.origin === 'built'
      ? usage === 'text'
      : lifted.origin === 'forwarded' || usage !== 'lookup' || !IDENTITY.test(attribute);
  if (!isSound) unfit('the cloud looks it up');
  replace(hoist.draft, spanOf(reference.file, range), needsSet(reference, attribute, lifted) ? `toset(${text})` : text);
  return { attribute, isBuilt: lifted.origin === 'built' };
}

function attempt(knot: Knot, edge: Edge): Proposal {
  const { configuration } = knot;
  const reader = editable(writerOf(configuration, edge));
  const hoist: Hoist = { knot, reader, draft: createDraft(configuration.files), made: new Map() };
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
  return {
    kind: 'hoist-value',
    subject: `${address}-${target}`,
    draft: hoist.draft,
    risk: isBuilt ? RISK.buildsValue : RISK.losesIdleOrder,
    title: isBuilt ? `Build ${values} from its name` : `Use the value behind ${values}`,
    summary: `\`${address}\` only needs text that the configuration already determines, so it need not wait for \`${target}\`.`,
    costs: [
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

export function* hoistValue(knot: Knot): Iterable<Attempt> {
  for (const edge of knot.edges)
    if (edge.kind === 'implicit' && (edge.to.kind === 'resource' || edge.to.kind === 'output'))
      yield () => attempt(knot, edge);
}
