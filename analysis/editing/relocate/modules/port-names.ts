import { stepKey, type Declaration, type Step } from '../../../../parser/index.js';
import { LONGEST_NAME, slug } from '../../edit-builder.js';
import { nounOf, wordsOf } from '../words.js';

const EMPTY_NAME = /^(main|this|default|primary|current|selected|self)$/;
const MOST_WORDS = 6;

/** Without the words that a later one says again, be it in the plural. */
const withoutRepeats = (words: readonly string[]): string[] =>
  words.filter(
    (word, i) => !words.slice(i + 1).some((later) => [word, `${word}s`].includes(later) || word === `${later}s`),
  );

/** A name that is too long loses the type's words and then the block's, since its end says what the value is. */
function shortened(words: readonly string[], ownCount: number, keyCount: number): string[] {
  const kept = [...words];
  while (kept.join('_').length >= LONGEST_NAME && kept.length > keyCount + 1)
    kept.splice(Math.min(ownCount, kept.length - keyCount - 1), 1);
  return kept;
}

/** Names for what steps read of a declaration, such as `private_subnet_ids`, the best first. */
export function namesFor(
  { kind, type }: Declaration,
  address: string,
  steps: readonly Step[],
  isMany: boolean,
): string[] {
  const name = address.slice(address.lastIndexOf('.') + 1);
  const keys = steps.flatMap((step) => (stepKey(step) ? wordsOf(String(stepKey(step))) : []));
  if (kind === 'variable' || kind === 'local') return [[name, ...keys].join('_')];
  const noun = nounOf(type).map((word) => (keys.at(-1)?.endsWith('s') ? word.replace(/(?<=[^su])s$/, '') : word));
  const own = EMPTY_NAME.test(name) && (noun.length || keys.length) ? [] : wordsOf(name);
  const usual = withoutRepeats([...own, ...noun, ...keys]);
  const speaksForItself = kind === 'data' && !own.length && keys.length > 1;
  const short = usual.length > MOST_WORDS ? withoutRepeats([...own, ...noun.slice(-1), ...keys]) : usual;
  const whole = [...wordsOf(name), ...wordsOf(type).slice(1), ...keys];
  const ending = isMany && /[a-rt-z]$/.test(usual.at(-1) ?? '') ? 's' : '';
  const all = [...(speaksForItself ? [keys] : []), short, whole, ...(isMany ? [['all', ...short]] : [])];
  return all.map((words) => slug(shortened(words, own.length, keys.length).join('_') + ending));
}

/** `module.database.db_instance_id` need not say "database" twice. */
export function namesInside(module: string, names: readonly string[]): string[] {
  const prefix = `${slug(module)}_`;
  const rest = names[0]?.startsWith(prefix) ? names[0].slice(prefix.length) : '';
  return /^\p{L}.*_/u.test(rest) ? [rest, ...names] : [...names];
}
