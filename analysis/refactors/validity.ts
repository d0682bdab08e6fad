// What no edit may do, whatever it sets out to.
import { folderOf, type Configuration, type Files, type Module } from '../../parser/index.js';
import type { Cycle, Examined } from '../cycles/index.js';
import { isGenerated, type TextEdit } from '../editing/index.js';
import type { Objection } from './objections.js';

const faultsOf = ({ diagnostics }: Configuration): number =>
  diagnostics.filter(({ severity }) => severity !== 'note').length;

function hasNewKnot(before: Examined, after: Examined): boolean {
  const knotted = new Set(before.cycles.flatMap(({ members }) => members));
  const isNew = (id: string): boolean => !before.configuration.graph.byId.has(id);
  const isNewKnot = ({ members }: Cycle): boolean =>
    members.every(isNew) || members.some((id) => !isNew(id) && !knotted.has(id));
  return after.cycles.some(isNewKnot);
}

export function* validityObjections(before: Examined, after: Examined, inRoot = ''): Iterable<Objection> {
  if (faultsOf(after.configuration) > faultsOf(before.configuration))
    yield { refusal: `the result would not be valid${inRoot}` };
  if (hasNewKnot(before, after)) yield { refusal: `that would make another cycle${inRoot}` };
}

export function* generatedFileObjections(files: Files, edits: readonly TextEdit[]): Iterable<Objection> {
  const generated = edits.find(({ file }) => isGenerated(files.get(file) ?? ''));
  if (generated)
    yield { refusal: `\`${generated.file}\` is marked as generated: make the change in what generates it` };
}

/** What a call has to fit: each variable's type, and whether it may be left out. */
function inputsOf(module: Module): Map<string, string> {
  const texts = new Map(module.files.map(({ path, text }) => [path, text]));
  const variables = [...module.declarations.values()].filter(({ kind }) => kind === 'variable');
  return new Map(
    variables.map(({ name, block: { attributes } }) => {
      const type = attributes.get('type');
      const code = type && texts.get(type.file)?.slice(type.value.start, type.value.end).replace(/\s/g, '');
      return [name, `${attributes.has('default') ? 'optional' : 'required'} ${code ?? ''}`];
    }),
  );
}

function breaksCalls(before: Module, after: Module): boolean {
  const [old, current] = [inputsOf(before), inputsOf(after)];
  const isNewlyRequired = [...current].some(([name, form]) => !old.has(name) && form.startsWith('required'));
  return isNewlyRequired || [...old].some(([name, form]) => current.get(name) !== form);
}

/** The called modules whose inputs change so that a call may have to. */
export function modulesWithNewInputs(
  before: Configuration,
  after: Configuration,
  edits: readonly TextEdit[],
): string[] {
  return [...new Set(edits.map(({ file }) => folderOf(file)))].filter((folder) => {
    const [old, current] = [before.modules.get(folder), after.modules.get(folder)];
    return !!old && !!current && old !== before.root.module && breaksCalls(old, current);
  });
}
