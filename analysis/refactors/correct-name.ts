import { distance } from 'fastest-levenshtein';
import {
  declarationsOfKind,
  isJsonPath,
  parseAddress,
  spanOf,
  type Configuration,
  type Declaration,
  type MissingReference,
} from '../../parser/index.js';
import { attributeStep, createEditBuilder, prefixOf, replace } from '../editing/index.js';
import { NO_MIGRATION, RISK, type Proposal } from './proposal.js';
import { unfit } from './unfit.js';

/** The name that `written` is most likely a slip for: a few letters off, or with a word more or less. */
export function nearestName(written: string, names: readonly string[]): string | undefined {
  const hasAsWords = (whole: string, part: string): boolean => `_${whole}_`.includes(`_${part}_`);
  // Two letters that changed places count as two slips, which is too many for a short name.
  const isShuffled = (name: string): boolean =>
    distance(written, name) === 2 && [...written].sort().join() === [...name].sort().join();
  const isNear = (name: string): boolean =>
    isShuffled(name) ||
    distance(written, name) <= Math.min(3, Math.floor((written.length + 1) / 3)) ||
    hasAsWords(written, name) ||
    hasAsWords(name, written);
  return names.filter(isNear).sort((a, b) => distance(written, a) - distance(written, b))[0];
}

/** What a reference to nothing probably means, as it would be written. */
export function likelyTarget({ scope, reference, outputOf }: MissingReference): string | undefined {
  if (outputOf) {
    const outputs = declarationsOfKind(outputOf.module, 'output').map(({ name }) => name);
    const output = nearestName(reference.output ?? '', outputs);
    return output && `${reference.target}.${output}`;
  }
  const wanted = parseAddress(reference.target);
  const name = wanted.kind === 'module' ? (wanted.module[0]?.name ?? '') : wanted.name;
  const declarations = [...(scope.module?.declarations.values() ?? [])];
  const others = declarations.filter(({ kind }) => kind !== 'output' && kind !== 'provider' && kind !== 'check');
  const alike = others.filter(({ kind, type }) => kind === wanted.kind && type === wanted.type);
  const nearName = nearestName(
    name,
    alike.map((each) => each.name),
  );
  // With the name right, the slip is in the type, or in `data.`, `var.` or `local.`.
  const isOtherForm = (other: Declaration): boolean => other.name === name && distance(other.type, wanted.type) <= 2;
  return (alike.find((each) => each.name === nearName) ?? others.find(isOtherForm))?.address;
}

export function writtenTarget({ reference: { target, output }, outputOf }: MissingReference): string {
  return outputOf ? `${target}.${output ?? ''}` : target;
}

/** Corrects every reference in the module that has the same slip. */
export function correctName({ files, missingReferences }: Configuration, missing: MissingReference): Proposal {
  const { scope } = missing;
  const written = writtenTarget(missing);
  const meant = likelyTarget(missing) ?? unfit('no name is near it');
  const builder = createEditBuilder(files);
  for (const other of missingReferences.filter((each) => each.scope === scope && writtenTarget(each) === written)) {
    const { reference, outputOf } = other;
    if (scope.downloaded || isJsonPath(reference.file)) unfit('the code is downloaded or in JSON');
    const step = attributeStep(reference);
    if (!outputOf) replace(builder, prefixOf(reference), meant);
    else if (step) replace(builder, spanOf(reference.file, step), meant.slice(reference.target.length));
  }
  return {
    kind: 'correct-name',
    within: scope,
    subject: written,
    builder,
    rebuilds: [written],
    risk: RISK.sameValues,
    safety: 'unverified',
    migration: NO_MIGRATION,
    title: `Write \`${meant}\` for \`${written}\``,
    summary: missing.outputOf
      ? `There is no such output, so the reference waits for all of \`${missing.reference.target}\`.`
      : 'Nothing of that name is declared.',
    costs: ['It assumes that the nearest name is the one you mean.'],
  };
}
