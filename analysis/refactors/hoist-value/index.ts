import {
  distinct,
  idInside,
  referencesOf,
  spanOf,
  type Edge,
  type GraphNode,
  type Reference,
} from '../../../parser/index.js';
import type { Examined } from '../../cycles/index.js';
import { createEditBuilder, lifecycleFlag, listed, prefixOf, replace, stepsAfter } from '../../editing/index.js';
import { hasFactsOn, IDENTITY } from '../../knowledge/index.js';
import type { Objection } from '../objections.js';
import { NO_MIGRATION, RISK, type Candidate, type Knot, type Proposal } from '../proposal.js';
import { editable, writerOf, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { asReadBack } from './as-read-back.js';
import type { Hoist } from './lift.js';
import { readWithout } from './read-without.js';
import { repeatOverKeys } from './repeated-reader.js';
import { readAroundModule } from './through-output.js';
import { unfitAsLookup, usageOf, type Survey, type Usage } from './usage.js';

export { namesPrincipal } from './usage.js';

/** One reference that has been replaced. */
interface Read {
  readonly reference: Reference;
  readonly attribute: string;
  readonly isBuilt: boolean;
  /** Whether what makes such a use of the value can do without the wait. */
  readonly suits: (usage: Usage) => boolean;
}

const isNoLookup = (usage: Usage): boolean => usage !== 'lookup';

function hoistReference(hoist: Hoist, edge: Edge, reference: Reference): Read {
  if (reference.role === 'trigger') unfit('a trigger must follow the resource');
  if (edge.to.kind === 'output') {
    replace(hoist.builder, prefixOf(reference, 1), readAroundModule(hoist, reference));
    return { reference, attribute: reference.output ?? '', isBuilt: false, suits: isNoLookup };
  }
  if (reference.role === 'repetition' && reference.holder.value === reference.syntax && !stepsAfter(reference).length)
    return { reference, attribute: repeatOverKeys(hoist, edge.from, reference), isBuilt: false, suits: () => true };
  const { lifted, attribute, text, ...range } = readWithout(hoist, reference);
  replace(hoist.builder, spanOf(reference.file, range), asReadBack(hoist, reference, lifted, text));
  const isBuilt = lifted.origin === 'built';
  const findsNothing = lifted.origin === 'forwarded' || !IDENTITY.test(attribute);
  const suits = (usage: Usage): boolean => (isBuilt ? usage === 'text' : findsNothing || isNoLookup(usage));
  return { reference, attribute, isBuilt, suits };
}

/** One edit serves every call of the reader's module. */
function suitsEveryCall(survey: Survey, { scope, module }: Editable, node: GraphNode, reads: readonly Read[]): boolean {
  const { graph, scopes } = survey.knot.configuration;
  const inside = idInside(scope.path, node.id);
  const calls = [...scopes.values()].filter((each) => each.module?.folder === module.folder);
  const twins = calls.flatMap(({ prefix }) => graph.byId.get(prefix + inside) ?? []);
  return twins.every((twin) => reads.every(({ reference, suits }) => suits(usageOf(survey, twin, reference))));
}

/** The conditions under which the hoist is sound, where there are no facts on a provider or a command. */
function assumptionsOf({ unknownUses, unknownCommands }: Survey, target: string, unknownValues?: string): string[] {
  const conditions = [
    ...(unknownUses.size ? [`${listed([...unknownUses])} can be set before \`${target}\` exists`] : []),
    ...(unknownValues ? [`${unknownValues} reads back as it is written`] : []),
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
  if (!suitsEveryCall(hoist, reader, edge.from, reads)) unfitAsLookup();
  const target = referencesOf(edge)[0]?.target ?? '';
  const values = listed(distinct(reads.map(({ attribute }) => `${target}.${attribute}`)));
  const { address } = reader.declaration;
  const isBuilt = reads.some((read) => read.isBuilt);
  const block = reader.module.declarations.get(target)?.block;
  const protectedNote =
    block && lifecycleFlag(block, 'prevent_destroy')
      ? [`\`${target}\` has \`prevent_destroy\`, so a name that differs would abort the plan.`]
      : [];
  const declared = edge.to.kind === 'resource' ? configuration.declared[edge.to.index] : undefined;
  const isTargetUnknown = declared && !hasFactsOn(knot.run.given.runtime.schemas, declared);
  const assumptions = assumptionsOf(hoist, target, isTargetUnknown ? values : undefined);
  const objectionsIn = (other: Examined, inRoot: string): Objection[] => {
    const survey: Survey = { knot: other, unknownUses: new Set(), unknownCommands: new Set() };
    if (!suitsEveryCall(survey, reader, edge.from, reads))
      return [{ refusal: `the object may have to exist when its name is used${inRoot}` }];
    return assumptionsOf(survey, target).map((assumption) => ({ assumption }));
  };
  // Callers that cannot be seen wait through a module's output too, so an edit of the caller goes first.
  const ofOutput = edge.from.kind === 'output' ? 0.25 : 0;
  return {
    kind: 'hoist-value',
    within: reader.scope,
    subject: `${address}-${target}`,
    builder: hoist.builder,
    rebuilds: reads.filter((read) => read.isBuilt).map(({ attribute }) => `${target}.${attribute}`),
    objectionsIn,
    risk: ofOutput + (assumptions.length ? RISK.unproved : isBuilt ? RISK.buildsValue : RISK.losesIdleOrder),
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
