// What no edit may do, whatever it sets out to.
import {
  buildWith,
  folderOf,
  within,
  type Configuration,
  type Diagnostic,
  type Files,
  type GraphNode,
  type Module,
  type Span,
} from '../../parser/index.js';
import { renamingOf, type Intent } from '../compare/index.js';
import type { Cycle, Examined } from '../cycles/index.js';
import { isGenerated, type TextEdit } from '../editing/index.js';
import type { Objection } from './objections.js';

const faultsOf = ({ diagnostics }: Configuration): Diagnostic[] =>
  diagnostics.filter(({ severity }) => severity !== 'note');

type OldOf = (id: string) => GraphNode | undefined;

function newKnot(before: Examined, after: Examined, oldOf: OldOf): Cycle | undefined {
  const knotted = new Set(before.cycles.flatMap(({ members }) => members));
  return after.cycles.find(({ members }) => {
    const old = members.flatMap((id) => oldOf(id) ?? []);
    return !old.length || old.some(({ id }) => !knotted.has(id));
  });
}

/** The block that a new fault lies in, as it stood before. */
function placeOfFault(before: Configuration, after: Configuration, oldOf: OldOf): Span | undefined {
  const known = new Set(faultsOf(before).map(({ message }) => message));
  const fault = faultsOf(after).find(({ message }) => !known.has(message))?.span;
  const holder = fault && after.graph.nodes.find(({ span }) => span?.file === fault.file && within(fault, span));
  return holder && oldOf(holder.id)?.span;
}

export function* validityObjections(
  before: Examined,
  after: Examined,
  inRoot = '',
  { readdresses = new Map() }: Intent = {},
): Iterable<Objection> {
  const [old, current] = [before.configuration, after.configuration];
  const { formerId } = renamingOf(readdresses);
  const oldOf: OldOf = (id) => old.graph.byId.get(formerId(id));
  if (faultsOf(current).length > faultsOf(old).length)
    yield { refusal: `the result would not be valid${inRoot}`, span: placeOfFault(old, current, oldOf) };
  const knot = newKnot(before, after, oldOf);
  const spans = knot?.members.flatMap((id) => oldOf(id)?.span ?? []);
  if (spans) yield { refusal: `that would make another cycle${inRoot}`, span: spans[0] };
}

/**
 * It may have the faults that it had, if it was there, and those of the root that its new blocks come from. Only a move
 * on request may take a possible cycle along: a fix must end it.
 */
export function* secondRootObjections(before: Examined, second: Examined, isRequested: boolean): Iterable<Objection> {
  const { configuration: first } = before;
  const folder = second.configuration.root.module?.folder ?? '.';
  const allowed = faultsOf(first).length + faultsOf(buildWith(first.loader, folder)).length;
  if (second.cycles.some(({ certain }) => certain || !isRequested))
    yield { refusal: 'the second root would have a cycle' };
  if (faultsOf(second.configuration).length > allowed)
    yield { refusal: 'the result would not be valid in the second root' };
}

export function* generatedFileObjections(files: Files, edits: readonly TextEdit[]): Iterable<Objection> {
  const generated = edits.find(({ file }) => isGenerated(files.get(file) ?? ''));
  if (generated)
    yield {
      refusal: `\`${generated.file}\` is marked as generated: make the change in what generates it`,
      span: generated,
    };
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
