// Whether a new value differs from an old one, whatever the symbols in them stand for.
import { remembered } from '../../../parser/index.js';
import { argumentsIn, AT, CHOICE, EACH, isListed, partsOf, TEMPLATE, type Form } from './form.js';
import { textIn } from './templates.js';

export type Likeness = 'same' | 'maybe' | 'differs';

const DEEPEST = 100;

/** Calls whose result differs if an argument does. */
const FAITHFUL =
  /^(jsonencode|yamlencode|base64encode|base64gzip|urlencode|(base64)?(md5|sha\d+)|format|formatlist|join|to(set|list|map|string|number)|sort|cidr(subnet|host)|templatefile|concat|merge|flatten|zipmap|\{\}|[+*!-]|for \w+|<each>|<rendered>|<bytes>)$/;

/** Calls that tidy text, which a plain edit of it gets through. */
const TIDYING = /^(lower|upper|title|trimspace|chomp|compact|distinct)$/;

type Compare = (old: Form, current: Form) => Likeness;

export function worstLikeness(all: readonly Likeness[]): Likeness {
  return all.includes('differs') ? 'differs' : all.includes('maybe') ? 'maybe' : 'same';
}

function inTurn(compare: Compare, old: readonly Form[], current: readonly Form[]): Likeness[] {
  return current.map((part, i) => (old[i] ? compare(old[i], part) : 'differs'));
}

/** A character of text, or a part that is not spelled out. */
type Piece = string | Form;

const piecesOf = (form: Form): Piece[] =>
  (argumentsIn(form, TEMPLATE) ?? [form]).flatMap((part): Piece[] => textIn(part)?.split('') ?? [part]);

const keyOf = (piece: Piece | undefined): string | number | undefined =>
  typeof piece === 'object' ? piece.shape.id : piece;

const isText = (piece: Piece | undefined): piece is string => typeof piece === 'string';

/** What is left of two templates without their common start and end decides. */
function ofTemplates(compare: Compare, old: Form, current: Form): Likeness {
  const [wholeA, wholeB] = [piecesOf(old), piecesOf(current)];
  const most = Math.min(wholeA.length, wholeB.length);
  let [start, end] = [0, 0];
  while (start < most && keyOf(wholeA[start]) === keyOf(wholeB[start])) start++;
  while (start + end < most && keyOf(wholeA.at(-1 - end)) === keyOf(wholeB.at(-1 - end))) end++;
  const [a, b] = [wholeA.slice(start, wholeA.length - end), wholeB.slice(start, wholeB.length - end)];
  if ((isText(a[0]) && isText(b[0])) || (isText(a.at(-1)) && isText(b.at(-1)))) return 'differs';
  if (!a.length || !b.length) return [...a, ...b].some(isText) ? 'differs' : a.length || b.length ? 'maybe' : 'same';
  const [openA, openB] = [
    a.filter((piece) => typeof piece === 'object'),
    b.filter((piece) => typeof piece === 'object'),
  ];
  if (openA.length !== openB.length) return 'maybe';
  const ofOpen = worstLikeness(inTurn(compare, openA, openB));
  const isSameText =
    a.map((piece) => (isText(piece) ? piece : '\0')).join() === b.map((piece) => (isText(piece) ? piece : '\0')).join();
  return isSameText ? ofOpen : ofOpen === 'same' ? 'differs' : 'maybe';
}

/** For `merge` and `concat`: members that are written out beside the same symbols. */
function ofJoined(name: string, old: Form, current: Form): Likeness {
  const [a, b] = [argumentsIn(old, name) ?? [old], argumentsIn(current, name) ?? [current]];
  const open = (parts: readonly Form[]): string =>
    parts.flatMap((part) => (isListed(part) ? [] : part.shape.id)).join();
  const size = (parts: readonly Form[]): number => parts.filter(isListed).flatMap(partsOf).length;
  return open(a) === open(b) && size(a) !== size(b) ? 'differs' : 'maybe';
}

function ofChoices(compare: Compare, old: Form, current: Form): Likeness {
  const [a, b] = [argumentsIn(old, CHOICE), argumentsIn(current, CHOICE)];
  const isSameTest = a?.[0] && b?.[0] && compare(a[0], b[0]) === 'same';
  const [olds, news] = [a?.slice(1) ?? [old], b?.slice(1) ?? [current]];
  const all = isSameTest ? inTurn(compare, olds, news) : olds.flatMap((x) => news.map((y) => compare(x, y)));
  return all.every((each) => each === all[0]) ? (all[0] ?? 'maybe') : 'maybe';
}

function ofCalls(compare: Compare, old: Form, current: Form): Likeness {
  const has = (name: string): boolean => !!(argumentsIn(old, name) ?? argumentsIn(current, name));
  const [a, b] = [old.shape.content, current.shape.content];
  if (has(CHOICE)) return ofChoices(compare, old, current);
  if (has(TEMPLATE)) return ofTemplates(compare, old, current);
  if (a.kind === 'call' && b.kind === 'call' && a.name === b.name && a.args.length === b.args.length) {
    const ofArguments = inTurn(compare, a.args, b.args);
    const whole = worstLikeness(ofArguments);
    // Other keys may select the same members, and what is tried first is what is there.
    const isFirstOnly = worstLikeness(ofArguments.slice(1)) === 'same' && (a.name === AT || a.name === 'try');
    const isTidied = TIDYING.test(a.name) && a.args.every((each) => argumentsIn(each, TEMPLATE) ?? isListed(each));
    if (a.name === EACH && ofArguments[0] !== 'same') return 'maybe';
    return whole === 'same' || isFirstOnly || isTidied || FAITHFUL.test(a.name) ? whole : 'maybe';
  }
  if (has(AT)) return compare(argumentsIn(old, AT)?.[0] ?? old, argumentsIn(current, AT)?.[0] ?? current);
  const joining = ['merge', 'concat'].find(has);
  return joining ? ofJoined(joining, old, current) : 'maybe';
}

function ofShapes(compare: Compare, old: Form, current: Form): Likeness {
  const [a, b] = [old.shape.content, current.shape.content];
  if (current.shape.isUnknown || (b.kind === 'symbol' && b.role === 'fresh')) return 'differs';
  if ([old, current].some((form) => form.shape.isOnCycle && !isListed(form))) return 'same';
  if (old.shape.fails || current.shape.fails) return 'maybe';
  if (a.kind === 'list' && b.kind === 'list')
    return a.items.length === b.items.length ? worstLikeness(inTurn(compare, a.items, b.items)) : 'differs';
  if (a.kind === 'map' && b.kind === 'map') {
    const ofField = ([name, field]: [string, Form]): Likeness => {
      const before = a.fields.get(name);
      return before ? compare(before, field) : 'differs';
    };
    return a.fields.size === b.fields.size ? worstLikeness([...b.fields].map(ofField)) : 'differs';
  }
  if (a.kind === 'call' || b.kind === 'call') return ofCalls(compare, old, current);
  // Two attributes of one object may hold the same, and a provider may take either.
  if (a.kind === 'symbol' && b.kind === 'symbol')
    return a.role === 'identity' && b.role === a.role && a.owner !== b.owner ? 'differs' : 'maybe';
  return [a.kind, b.kind].some((kind) => kind === 'symbol' || kind === 'object') ? 'maybe' : 'differs';
}

export function likenessOf(old: Form, current: Form): Likeness {
  if (old.shape.id === current.shape.id) return 'same';
  const answers = new Map<string, Likeness>();
  const within =
    (depth: number): Compare =>
    (a, b) => {
      if (a.shape.id === b.shape.id) return 'same';
      if (depth > DEEPEST) return 'maybe';
      return remembered(answers, `${a.shape.id} ${b.shape.id}`, () => ofShapes(within(depth + 1), a, b));
    };
  return within(0)(old, current);
}
