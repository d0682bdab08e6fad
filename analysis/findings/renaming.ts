// The part of `create-first` that gives each new object a name of its own.
import { distinct, spanOf, stepKey, textOf, type Block, type GraphNode } from '../../parser/index.js';
import {
  asOperand,
  inTemplate,
  isNullLiteral,
  lifecycleOf,
  listed,
  quote,
  referencesIn,
  replace,
  sourceText,
  variableOf,
  type EditBuilder,
} from '../editing/index.js';
import { isNull, stringOf, type Value } from '../evaluate/index.js';
import { impactOfNewName, type FixedName } from '../impact/index.js';
import { isIgnored, valuesOf, type Run } from '../predict/index.js';
import { editable, NO_MIGRATION, unfit, type Editable, type Migration } from '../refactors/index.js';
import { inEveryCall } from './own-nodes.js';

const SUFFIX = '${substr(uuid(), 0, 6)}';
const SUFFIX_LENGTH = 7;
/** A name that cannot be told is not cut where there is this much room. */
const AMPLE_ROOM = 100;
/** Each call takes two evaluations of all that follows it. */
const MOST_CALLS = 50;

/** How the name changes. */
export interface Renaming {
  readonly title: string;
  readonly assumptions: readonly string[];
  readonly migration: Migration;
  readonly moves: readonly string[];
  /** The argument that `ignore_changes` has to name. */
  readonly ignored?: string;
}

function namesInEveryCall(run: Run, { declaration }: Editable, { attribute }: FixedName): Value[] {
  return inEveryCall(run.configuration, declaration).flatMap((each) => valuesOf(run, each, attribute.value));
}

/** Where the name is null the provider makes one up, and no text may hold a null. */
function unlessNull(run: Run, declared: Editable, name: FixedName, code: string): string {
  const { file, value } = name.attribute;
  const fallback = variableOf(declared.module, value)?.block.attributes.get('default');
  const mayBeNull = isNullLiteral(fallback?.value) || namesInEveryCall(run, declared, name).some(isNull);
  const written = asOperand(sourceText(run.configuration.files, spanOf(file, value)));
  return mayBeNull ? `${written} == null ? null : ${code}` : code;
}

function isCheckedIn(block: Block, { attribute }: FixedName): boolean {
  const conditions = lifecycleOf(block)?.blocks.flatMap((inner) => inner.attributes.get('condition') ?? []) ?? [];
  const references = conditions.flatMap(({ value }) => referencesIn(value));
  return references.some(({ root, steps }) => root === 'self' && stepKey(steps[0]) === attribute.name);
}

/** The name as the inside of a quoted string, with at most `room` characters. Some prefixes take no period. */
function stemOf(run: Run, declared: Editable, name: FixedName, room: number): string {
  const { file, value } = name.attribute;
  const literal = textOf(value)?.replaceAll('.', '-');
  if (literal !== undefined) return quote(literal.slice(0, room).replace(/-+$/, '')).slice(1, -1);
  const written = sourceText(run.configuration.files, spanOf(file, value));
  if (written.includes('\n')) unfit('its name takes several lines');
  const names = namesInEveryCall(run, declared, name).map((each) => stringOf(each) ?? '');
  const code = names.some((each) => each.includes('.')) ? `replace(${written}, ".", "-")` : written;
  const fits = room >= AMPLE_ROOM && names.every(({ length }) => length <= room);
  return fits ? inTemplate(code) : `\${substr(${code}, 0, ${room})}`;
}

/** Why no fix makes up another value, if none does. */
export function obstacleToRenaming({ naming, attribute }: FixedName): string | undefined {
  if (naming.isAddress) return `the new object cannot have the same \`${attribute.name}\` while the old one exists`;
  if (!naming.prefix && naming.longest === undefined) return 'more than its users may know it by its name';
  return undefined;
}

function expectedPlan(address: string, others: readonly string[]): string {
  const replaced = others.length ? ` ${listed(others, 3)} as replaced with it,` : '';
  return `The next plan must show \`${address}\` as "+/-", created first,${replaced} and what ${others.length ? 'else ' : ''}uses it as updated in place.`;
}

export function rename(builder: EditBuilder, run: Run, node: GraphNode, name: FixedName): Renaming {
  const obstacle = obstacleToRenaming(name);
  if (obstacle) unfit(obstacle);
  const declared = editable(run.configuration.declared[node.index]);
  const { attribute, naming } = name;
  const { address, block } = declared.declaration;
  const { prefix, longest = 0 } = naming;

  if (isCheckedIn(block, name)) unfit(`its postcondition tests the \`${attribute.name}\``);
  const calls = inEveryCall(run.configuration, declared.declaration);
  if (calls.length > MOST_CALLS) unfit('its module is called too often to tell what each new name reaches');
  const impacts = calls.map((each) => impactOfNewName(run, each.node, attribute.name));
  const replaced = distinct(impacts.flatMap((impact) => impact.replaced));
  const replacedAnyway = distinct(impacts.flatMap((impact) => impact.replacedAnyway));
  const mayBeReplaced = distinct(impacts.flatMap((impact) => impact.mayBeReplaced));
  if (replaced.length)
    unfit(`each new name would also replace ${listed(replaced, 3)}. First stop using the name there`);
  const ofReaders = mayBeReplaced.length
    ? [`Each new name reaches ${listed(mayBeReplaced, 3)}. It assumes that this replaces nothing there.`]
    : [];

  if (prefix) {
    if (block.attributes.has(prefix.argument)) unfit(`it chooses between a name and \`${prefix.argument}\` already`);
    const start = `"${stemOf(run, declared, name, prefix.longest - 1)}-"`;
    replace(builder, attribute, `${prefix.argument} = ${unlessNull(run, declared, name, start)}`);
    const limit = prefix.longest < AMPLE_ROOM ? ` \`${prefix.argument}\` is kept to ${prefix.longest} characters.` : '';
    const others = replacedAnyway.length ? `, and with it ${listed(replacedAnyway, 3)}` : '';
    const assumption = `The new name itself replaces \`${address}\` on the next apply, in every instance${calls.length > 1 ? ' and every call of its module' : ''}${others}. It assumes that nothing finds the object by its old name.${limit}`;
    return {
      title: `\`${prefix.argument}\``,
      assumptions: [assumption, ...ofReaders],
      migration: { steps: [], plan: expectedPlan(address, replacedAnyway) },
      moves: [attribute.name, prefix.argument],
    };
  }
  const stem = stemOf(run, declared, name, longest - SUFFIX_LENGTH);
  replace(builder, spanOf(attribute.file, attribute.value), unlessNull(run, declared, name, `"${stem}-${SUFFIX}"`));
  const assumption = `It assumes that nothing finds \`${address}\` by its name: each new object gets a random suffix. \`ignore_changes\` leaves the one that exists as it is, also when you edit \`${attribute.name}\`.`;
  return {
    title: 'a unique name',
    assumptions: [assumption, ...ofReaders],
    migration: NO_MIGRATION,
    moves: [attribute.name],
    ignored: isIgnored(block, attribute.name) ? undefined : attribute.name,
  };
}
