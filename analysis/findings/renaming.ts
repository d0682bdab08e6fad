// The part of `create-first` that gives each new object a name of its own.
import { spanOf, textOf, type Declared, type GraphNode } from '../../parser/index.js';
import { inTemplate, listed, quote, replace, sourceText, type EditBuilder } from '../editing/index.js';
import { stringOf } from '../evaluate/index.js';
import { impactOfNewName, type FixedName } from '../impact/index.js';
import { isIgnored, valuesOf, type Run } from '../predict/index.js';
import { editable, NO_MIGRATION, unfit, type Migration } from '../refactors/index.js';

const SUFFIX = '${substr(uuid(), 0, 6)}';
const SUFFIX_LENGTH = 7;
/** A name that cannot be told is not cut where there is this much room. */
const AMPLE_ROOM = 100;

/** How the name changes. */
export interface Renaming {
  readonly title: string;
  readonly assumptions: readonly string[];
  readonly migration: Migration;
  readonly moves: readonly string[];
  /** The argument that `ignore_changes` has to name. */
  readonly ignored?: string;
}

/** The name as the inside of a quoted string, with at most `room` characters. Some prefixes take no period. */
function stemOf(run: Run, declared: Declared, { attribute: { file, value } }: FixedName, room: number): string {
  const literal = textOf(value)?.replaceAll('.', '-');
  if (literal !== undefined) return quote(literal.slice(0, room).replace(/-+$/, '')).slice(1, -1);
  const written = sourceText(run.configuration.files, spanOf(file, value));
  if (written.includes('\n')) unfit('its name takes several lines');
  const names = valuesOf(run, declared, value).map((each) => stringOf(each) ?? '');
  const code = names.some((name) => name.includes('.')) ? `replace(${written}, ".", "-")` : written;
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

  const { replaced, replacedAnyway, mayBeReplaced } = impactOfNewName(run, node, attribute.name);
  if (replaced.length)
    unfit(`each new name would also replace ${listed(replaced, 3)}. First stop using the name there`);
  const ofReaders = mayBeReplaced.length
    ? [`Each new name reaches ${listed(mayBeReplaced, 3)}. It assumes that this replaces nothing there.`]
    : [];

  if (prefix) {
    if (block.attributes.has(prefix.argument)) unfit(`it chooses between a name and \`${prefix.argument}\` already`);
    replace(builder, attribute, `${prefix.argument} = "${stemOf(run, declared, name, prefix.longest - 1)}-"`);
    const limit = prefix.longest < AMPLE_ROOM ? ` \`${prefix.argument}\` is kept to ${prefix.longest} characters.` : '';
    const others = replacedAnyway.length ? `, and with it ${listed(replacedAnyway, 3)}` : '';
    const assumption = `The new name itself replaces \`${address}\` on the next apply, in every instance${others}. It assumes that nothing finds the object by its old name.${limit}`;
    return {
      title: `\`${prefix.argument}\``,
      assumptions: [assumption, ...ofReaders],
      migration: { steps: [], plan: expectedPlan(address, replacedAnyway) },
      moves: [attribute.name, prefix.argument],
    };
  }
  const stem = stemOf(run, declared, name, longest - SUFFIX_LENGTH);
  replace(builder, spanOf(attribute.file, attribute.value), `"${stem}-${SUFFIX}"`);
  const assumption = `It assumes that nothing finds \`${address}\` by its name: each new object gets a random suffix. \`ignore_changes\` leaves the one that exists as it is, also when you edit \`${attribute.name}\`.`;
  return {
    title: 'a unique name',
    assumptions: [assumption, ...ofReaders],
    migration: NO_MIGRATION,
    moves: [attribute.name],
    ignored: isIgnored(block, attribute.name) ? undefined : attribute.name,
  };
}
