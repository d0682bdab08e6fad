// The addresses that `moved`, `import` and `removed` blocks name.
import {
  asReference,
  isWithinModule,
  spanOf,
  type Block,
  type Configuration,
  type Files,
  type Module,
  type NameReference,
  type Scope,
  type Span,
} from '../../../parser/index.js';
import { sourceText } from '../source-text.js';

/** A name between two dots, with the code of the key that follows it. */
interface Word {
  readonly name: string;
  key: string;
}

/** A `from` or a `to`, in one call of the module that holds its block. */
export interface RecordEnd {
  readonly scope: Scope;
  readonly block: Block;
  readonly side: 'from' | 'to';
  /** From the root, without keys. */
  readonly address: string;
  readonly words: readonly Word[];
  readonly span: Span;
}

const RECORDS = new Set(['moved', 'import', 'removed']);

function wordsOf(files: Files, file: string, { root, steps }: NameReference): Word[] {
  const words: Word[] = root === 'resource' ? [] : [{ name: root, key: '' }];
  for (const step of steps) {
    const last = words.at(-1);
    if (step.kind === 'attribute') words.push({ name: step.name, key: '' });
    else if (last && step.kind === 'index') last.key += `[${sourceText(files, spanOf(file, step.key))}]`;
  }
  return words;
}

function endsOfBlock(files: Files, scope: Scope, block: Block): RecordEnd[] {
  return (['from', 'to'] as const).flatMap((side) => {
    const value = block.attributes.get(side)?.value;
    const reference = asReference(value);
    if (!value || !reference) return [];
    const words = wordsOf(files, block.file, reference);
    const address = scope.prefix + words.map(({ name }) => name).join('.');
    return { scope, block, side, address, words, span: spanOf(block.file, value) };
  });
}

export const recordsIn = ({ files }: Module): Block[] =>
  files.flatMap(({ parsed }) => parsed.blocks.filter(({ type }) => RECORDS.has(type)));

export function recordEnds({ files, scopes }: Configuration): RecordEnd[] {
  return [...scopes.values()].flatMap((scope) =>
    (scope.module ? recordsIn(scope.module) : []).flatMap((block) => endsOfBlock(files, scope, block)),
  );
}

/** Whether it names the block at `address`, an instance of it or something in it. */
export const namesPartOf = (end: RecordEnd, address: string): boolean => isWithinModule(end.address, address);

/** Whether it names just that block, with all its instances. */
export const namesAllOf = (end: RecordEnd, address: string): boolean =>
  end.address === address && !end.words.at(-1)?.key;

const printWords = (words: readonly Word[]): string => words.map(({ name, key }) => name + key).join('.');

export const codeOfEnd = ({ words }: RecordEnd): string => printWords(words);

/** The code of an end that names a part of `from`, once that is at `to`. It keeps its keys. */
export function respelt({ scope, words }: RecordEnd, from: string, to: string): string {
  const old = from.slice(scope.prefix.length).split('.');
  const names = to.slice(scope.prefix.length).split('.');
  const shared = names.findIndex((name, i) => name !== old[i]);
  const keyAt = (i: number): string | undefined => {
    if (i === names.length - 1) return words[old.length - 1]?.key;
    return i < shared ? words[i]?.key : '';
  };
  return printWords([...names.map((name, i) => ({ name, key: keyAt(i) ?? '' })), ...words.slice(old.length)]);
}
