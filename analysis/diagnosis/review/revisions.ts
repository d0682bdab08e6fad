// A root as the forecast takes it, with what it reads of other roots.
import {
  groupBy,
  InputError,
  parseHcl,
  spanOf,
  strongComponents,
  textOf,
  type Files,
  type Span,
} from '../../../parser/index.js';
import { createRun, type Run } from '../../predict/index.js';
import { graphBetweenAll, openRoot, type Project } from '../../project/index.js';
import { foretell, type ChangedOutputs, type Revision } from '../../review/index.js';
import type { OutputRead } from '../../roots/index.js';

type Outputs = ReadonlyMap<string, boolean>;

/** What a branch does between the roots. */
export interface Handovers {
  /** Each root comes after those that it waits for. */
  readonly order: readonly string[];
  /** By root, and then by the id of the data source or the variable that gets the outputs. */
  readonly reads: ReadonlyMap<string, ReadonlyMap<string, ChangedOutputs>>;
}

/** The input's line in the unit's own file, or failing that the start of the file. */
function placeOfInput(files: Files, unit: Span, name: string): Span {
  const inputs = parseHcl(unit.file, files.get(unit.file) ?? '').attributes.get('inputs');
  const item = inputs?.value.kind === 'object' ? inputs.value.items.find(({ key }) => textOf(key) === name) : undefined;
  return item ? spanOf(unit.file, item.key) : (inputs ?? unit);
}

export function revisionOf(
  { survey, files }: Project,
  root: string,
  run: Run,
  changedReads?: Revision['changedReads'],
): Revision {
  const unit = survey.units.get(root);
  const inputReads = new Map<string, string>();
  for (const { input = '', node, output = '' } of unit?.outputUses ?? [])
    inputReads.set(input, `${inputReads.get(input) ?? ''}${node}.${output} `);
  return { run, inputReads, changedReads, placeOfInput: unit && ((name) => placeOfInput(files, unit.span, name)) };
}

function changedBy(read: OutputRead, changed: Outputs): [id: string, ChangedOutputs][] {
  const { to: root, isDoubtful } = read;
  if (read.kind === 'state') {
    const isRead = read.uses.some(({ output }) => output === undefined || changed.has(output));
    const outputs = new Map([...changed].map(([name, isSure]) => [name, isSure && !isDoubtful]));
    return isRead && outputs.size ? [[read.lookup, { root, outputs }]] : [];
  }
  return read.uses.flatMap(({ input, output, isPassedAsItIs }) => {
    const names = [...changed.keys()].filter((name) => output === undefined || name === output);
    // Outputs that are passed on as a whole go to the variables of their names.
    return names.map((name): [string, ChangedOutputs] => {
      const isSure = changed.get(name) === true && isPassedAsItIs && !isDoubtful;
      return [`var.${input ?? name}`, { root, outputs: new Map([[name, isSure]]) }];
    });
  });
}

async function opened(project: Project, root: string, reads?: Revision['changedReads']): Promise<Revision> {
  const { configuration, given } = await openRoot(project, root);
  return revisionOf(project, root, createRun(configuration, { start: 'steady', replace: [] }, given), reads);
}

/** `oldName` is undefined for a root that was not there. */
export async function handoversOf(
  old: Project,
  project: Project,
  oldName: (root: string) => string | undefined,
): Promise<Handovers> {
  const { graph, outputReads } = await graphBetweenAll(project);
  const readsByRoot = groupBy(outputReads, ({ from }) => from);
  const [checked, areRead] = [new Set(project.roots), new Set(outputReads.map(({ to }) => to))];
  const order = strongComponents(graph.nodes)
    .flat()
    .map(({ id }) => id);
  const outputs = new Map<string, Outputs>();
  const reads = new Map<string, Map<string, ChangedOutputs>>();
  for (const root of order.filter((each) => checked.has(each))) {
    const own = (readsByRoot.get(root) ?? []).flatMap((read) => changedBy(read, outputs.get(read.to) ?? new Map()));
    reads.set(root, new Map(own));
    const then = areRead.has(root) ? oldName(root) : undefined;
    try {
      if (then !== undefined)
        outputs.set(root, foretell(await opened(old, then), await opened(project, root, reads.get(root))).outputs);
    } catch (error) {
      // A root that is past a limit says so in its own report.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return { order, reads };
}
