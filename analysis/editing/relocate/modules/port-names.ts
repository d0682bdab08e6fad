import { stepKey, type Declaration, type Step } from '../../../../parser/index.js';
import { slug } from '../../edit-builder.js';

const EMPTY_NAME = /^(main|this|default|primary|current|selected|self)$/;
const EMPTY_NOUN = /^(resource|data|source)$/;
const MOST_WORDS = 6;

const wordsOf = (text: string): string[] => slug(text).split('_').filter(Boolean);

/** The last two words of a type, after its provider: `security_group`. */
const nounOf = (type: string): string[] =>
  wordsOf(type)
    .slice(1)
    .filter((word) => !EMPTY_NOUN.test(word))
    .slice(-2);

/** Without the words that a later one says again, be it in the plural. */
const withoutRepeats = (words: readonly string[]): string[] =>
  words.filter(
    (word, i) => !words.slice(i + 1).some((later) => [word, `${word}s`].includes(later) || word === `${later}s`),
  );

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
  return all.map((words) => slug(words.join('_') + ending));
}

/** `module.database.db_instance_id` need not say "database" twice. */
export function namesInside(module: string, names: readonly string[]): string[] {
  const prefix = `${slug(module)}_`;
  const rest = names[0]?.startsWith(prefix) ? names[0].slice(prefix.length) : '';
  return /^\p{L}.*_/u.test(rest) ? [rest, ...names] : [...names];
}
