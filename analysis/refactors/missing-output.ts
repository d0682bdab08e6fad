// A reference to an output that does not exist waits for the whole module. Terraform reports only the cycle.
import {
  declarationsOfKind,
  referencesOf,
  type Declaration,
  type MissingReference,
  type Scope,
} from '../../parser/index.js';
import { addOutput, argumentText, createEditBuilder, isGuarded, repetitionArgument } from '../editing/index.js';
import { schemaOf, type Schemas } from '../knowledge/index.js';
import { readsWholeCall } from '../predict/index.js';
import { correctName, likelyTarget, writtenTarget } from './correct-name.js';
import { adviceFix, type Fix } from './fix.js';
import { NO_MIGRATION, RISK, type Candidate, type Knot, type Proposal } from './proposal.js';
import { inapplicable, unfit } from './unfit.js';

/** A value in the module that an output of some name would plainly give. */
interface Offering {
  readonly code: string;
  readonly isSensitive: boolean;
}

function allMissingOn({ configuration, edges }: Knot): MissingReference[] {
  const missing = configuration.missingReferences.filter(({ outputOf }) => outputOf);
  const written = new Set(missing.length ? edges.flatMap(referencesOf) : []);
  const readers = new Set(missing.length ? edges.map(({ from }) => from) : []);
  return missing.filter(({ from, reference }) => readers.has(from) && written.has(reference));
}

/** Those that Terraform would reject. One under `try` may be meant to be absent. */
export const missingOutputsOn = (knot: Knot): MissingReference[] =>
  allMissingOn(knot).filter(({ reference }) => !isGuarded(reference));

/** `bucket_arn` is the `arn` of a resource that is called `bucket`, or whose type ends so. */
function attributesNamed(schemas: Schemas, scope: Scope, declaration: Declaration, output: string): Offering[] {
  const schema = repetitionArgument(declaration.block) ? undefined : schemaOf(schemas, { scope, declaration });
  return [...(schema ?? [])].flatMap(([attribute, { sensitive }]) => {
    const owner = output.slice(0, -attribute.length - 1);
    const namesOwner = owner === declaration.name || `_${declaration.type}`.endsWith(`_${owner}`);
    const isNamed = output === attribute || (output.endsWith(`_${attribute}`) && namesOwner);
    return isNamed ? { code: `${declaration.address}.${attribute}`, isSensitive: sensitive } : [];
  });
}

function offeringsIn(schemas: Schemas, scope: Scope, output: string): Offering[] {
  const local = scope.module?.declarations.get(`local.${output}`);
  if (local) return [{ code: local.address, isSensitive: false }];
  return declarationsOfKind(scope.module, 'resource').flatMap((each) => attributesNamed(schemas, scope, each, output));
}

function addMissingOutput({ configuration, run }: Knot, { reference, outputOf }: MissingReference): Proposal {
  const { output: name = '', target } = reference;
  if (!outputOf?.module || outputOf.downloaded) return unfit('the module is downloaded');
  const [offering, another] = offeringsIn(run.given.runtime.schemas, outputOf, name);
  if (!offering || another) return inapplicable();
  const isGiven = declarationsOfKind(outputOf.module, 'output').some(
    ({ block }) => argumentText(configuration.files, block, 'value') === offering.code,
  );
  const builder = createEditBuilder(configuration.files);
  addOutput(
    builder,
    outputOf.module,
    [name],
    [`value = ${offering.code}`, ...(offering.isSensitive ? ['sensitive = true'] : [])],
  );
  return {
    kind: 'add-output',
    subject: `${outputOf.path}.${name}`,
    builder,
    // A name that describes a value exactly beats one that is only similar, unless an output has that value already.
    risk: RISK.sameValues + (isGiven ? 0.5 : -0.5),
    safety: 'unverified',
    migration: NO_MIGRATION,
    title: `Add the output \`${name}\` to \`${outputOf.path}\``,
    summary: `There is no such output, so the reference waits for all of \`${target}\`.`,
    costs: [`It assumes that \`${offering.code}\` is the value you mean.`],
  };
}

export function* mendOutput(knot: Knot): Iterable<Candidate> {
  for (const missing of allMissingOn(knot)) {
    const meant = likelyTarget(missing);
    const written = writtenTarget(missing);
    if (meant)
      yield { goal: `write \`${meant}\` for \`${written}\``, attempt: () => correctName(knot.configuration, missing) };
    yield { goal: `add \`${written}\``, attempt: () => addMissingOutput(knot, missing) };
  }
}

/** For an output that no edit could supply. */
export function adviceOnOutput({ reference: { output = '', target }, outputOf, from }: MissingReference): Fix {
  const remedy = outputOf?.downloaded
    ? 'Read one of the outputs that it has, or use a version of the module that has this one.'
    : 'Declare it in the module, or read one of the outputs that it has.';
  const module = outputOf?.path ?? target;
  const title = `Add or correct the output \`${output}\` of \`${module}\``;
  const summary = `There is no such output, so \`${from.id}\` waits for the whole module. ${remedy}`;
  const cut = from.needs.filter((edge) => readsWholeCall(edge) && edge.to.module === outputOf?.path);
  return adviceFix(`${module}.${output}`, { title, summary }, cut);
}
