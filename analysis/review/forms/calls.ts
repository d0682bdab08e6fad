// Function calls.
import { functionNameOf, parseTemplateText, type Call } from '../../../parser/index.js';
import { numberOf, workspacePathOf } from '../../evaluate/index.js';
import { FILE_FUNCTION } from '../../knowledge/index.js';
import { callOf, folded } from './folding.js';
import {
  argumentsIn,
  call,
  constantIn,
  EACH,
  isListed,
  isNullForm,
  literal,
  partsOf,
  withOrigin,
  type Form,
} from './form.js';
import { isWhollyUnknown, keysOf, memberOf } from './members.js';
import { binding, type FormOf, type Place } from './place.js';
import { formatted, separated, textIn } from './templates.js';

/** These pass members on without looking into them. */
const REARRANGING = /^(merge|concat|keys|values|flatten|zipmap|slice|reverse|chunklist|coalescelist|setproduct)$/;
/** These may leave out the part of their first argument that is unknown. */
const SELECTING = /^(lookup|element|length|keys|slice|contains)$/;
/** Each run gives these a new result, which is no branch's doing. */
const OF_THE_RUN = /^(timestamp|plantimestamp|uuid|bcrypt)$/;
const DEEPEST_TEMPLATE = 200;

const mayFail = (form: Form): boolean => form.shape.content.kind === 'call';

function attempted({ forms }: Place, args: readonly Form[]): Form | undefined {
  const left = args.filter(({ shape }) => !shape.fails);
  const sure = left.findIndex((form) => !mayFail(form));
  const [first, ...others] = sure < 0 ? left : left.slice(0, sure + 1);
  if (!first || !others.length) return first;
  return call(forms, 'try', [first, ...others], { isUnknown: first.shape.isUnknown });
}

function lookedUp({ forms }: Place, [source, key, fallback]: readonly Form[]): Form | undefined {
  const kind = source?.shape.content.kind;
  if (!source || !key || !constantIn(key) || (kind !== 'map' && kind !== 'object')) return undefined;
  const member = memberOf(forms, source, key);
  return member.shape.fails ? fallback : member;
}

function elementOf({ forms }: Place, [source, index]: readonly Form[]): Form | undefined {
  if (!source || !index) return undefined;
  if (argumentsIn(source, EACH)) return memberOf(forms, source, index);
  const [{ content }, at] = [source.shape, numberOf(constantIn(index))];
  if (content.kind !== 'list' || at === undefined || at < 0) return undefined;
  return memberOf(forms, source, literal(forms, at % (content.items.length || 1)));
}

function firstSet(args: readonly Form[]): Form | undefined {
  const first = args.find((form) => !isNullForm(form) && textIn(form) !== '');
  return first && (constantIn(first) || isListed(first)) ? first : undefined;
}

/** What follows from the forms alone. */
function byRule(place: Place, name: string, args: readonly Form[]): Form | undefined {
  const { forms } = place;
  const [first] = args;
  if (!first) return undefined;
  const { content, fails } = first.shape;
  switch (name) {
    case 'try':
      return attempted(place, args);
    case 'can':
      return mayFail(first) && !fails ? call(forms, name, args) : literal(forms, !fails);
    case 'sensitive':
    case 'nonsensitive':
      return { ...first, isSensitive: name === 'sensitive' };
    case 'tolist':
    case 'tomap':
    case 'tostring':
      return content.kind === 'symbol' || (content.kind === 'call' && !argumentsIn(first, 'toset')) ? first : undefined;
    case 'lookup':
      return lookedUp(place, args);
    case 'element':
      return elementOf(place, args);
    case 'one':
      return content.kind === 'list' && content.items.length === 1 ? content.items[0] : undefined;
    case 'coalesce':
      return firstSet(args);
    case 'length':
      if (isListed(first)) return literal(forms, partsOf(first).length);
      return argumentsIn(first, EACH) && call(forms, name, [keysOf(first)]);
    case 'format':
      return formatted(forms, args);
    case 'join':
      return separated(forms, args);
    default:
      return undefined;
  }
}

/** A file's text, or what stands for it where it is binary, large, secret or missing. */
export function fileForm(place: Place, path: Form, name = 'file'): Form {
  const { forms, surroundings } = place;
  const written = textIn(path);
  if (written === undefined) return call(forms, name, [path]);
  const origin = { kind: 'file', path: workspacePathOf(written, { surroundings }) } as const;
  const read = folded(forms, surroundings, callOf(name), [path]);
  if (read) return withOrigin(read, origin);
  const digest = surroundings.runtime.dataFiles.digest?.(origin.path);
  if (digest === undefined) return call(forms, name, [path]);
  return withOrigin(call(forms, '<bytes>', [literal(forms, name), literal(forms, digest)]), origin);
}

/** The template is gone through here, so that its variables may be symbols. */
function rendered(formOf: FormOf, outer: Place, [path, variables]: readonly Form[]): Form | undefined {
  if (!path || !variables) return undefined;
  const source = fileForm(outer, path);
  const [text, { content }] = [textIn(source), variables.shape];
  const isReadable = text !== undefined && outer.forms.memo.depth < DEEPEST_TEMPLATE;
  const template = isReadable ? parseTemplateText(text) : undefined;
  if (!template || content.kind !== 'map') return call(outer.forms, 'templatefile', [source, variables]);
  let place: Place = { ...outer, names: undefined };
  for (const [name, field] of content.fields) place = binding(place, name, field);
  return withOrigin(formOf(template, place), { kind: 'written', span: undefined, inputs: [source, variables] });
}

function applied(formOf: FormOf, place: Place, name: string, args: readonly Form[]): Form {
  const { forms, surroundings } = place;
  const [first] = args;
  if (OF_THE_RUN.test(name)) return call(forms, name, args, { isOfTheRun: true });
  if (name === 'templatefile') return rendered(formOf, place, args) ?? call(forms, name, args);
  if (first && args.length === 1 && FILE_FUNCTION.test(name)) return fileForm(place, first, name);
  const rearranges = REARRANGING.test(name) || name === 'tolist' || name === 'tomap';
  const result = byRule(place, name, args) ?? folded(forms, surroundings, callOf(name), args, rearranges);
  return result ?? call(forms, name, args, first && SELECTING.test(name) ? { isUnknown: isWhollyUnknown(first) } : {});
}

export function callForm(formOf: FormOf, written: Call, place: Place): Form {
  const name = functionNameOf(written);
  const given = written.args.map((argument) => formOf(argument, place));
  const last = written.expandsLast ? given.at(-1)?.shape.content : undefined;
  const args = last?.kind === 'list' ? [...given.slice(0, -1), ...last.items] : given;
  const isOpen = last && last.kind !== 'list';
  const result = isOpen ? call(place.forms, `${name}...`, args) : applied(formOf, place, name, args);
  const span = { file: place.file, start: written.start, end: written.end };
  const readsFile = FILE_FUNCTION.test(name) && name !== 'fileset';
  return withOrigin(result, { kind: 'written', span, inputs: readsFile ? [result] : given });
}
