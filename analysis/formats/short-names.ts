// How an address is shown where there is little room. Reports and what is stored keep it whole.
import {
  codeSpan,
  hasType,
  INSTANCE_KEY,
  KEYWORDS,
  parseAddress,
  printKey,
  printModule,
  splitCode,
  type Address,
} from '../../parser/index.js';
import { shortened } from '../view/index.js';

/** Names and keys with dots between them. Any other code, such as a command or a path, is never shortened. */
const TRAVERSAL = new RegExp(String.raw`^[\w-]+(?:\.[\w-]+|${INSTANCE_KEY}|\[[\w.*]+\])+(?: \([\w ]+\))?$`);
/** These say nothing without their type. */
const EMPTY_NAMES = ['this', 'main', 'default'];
/** As a type, these would read as another kind of address. */
const RESERVED = [...Object.values(KEYWORDS), 'module', 'provider', 'each', 'count', 'path', 'self'];
const SHORTEST_CUT = 10;
const WORDS = /[^\s._…-]*[\s›._…-]+|[^\s._…-]+/g;

type ModulePath = Address['module'];

interface Name {
  readonly modules: ModulePath;
  /** Ways to write the object without its modules, the fullest first. */
  readonly objects: readonly string[];
  /** The attribute that a reference reads, or a vertex's role. */
  readonly tail: string;
}

export interface ShortNames {
  /** The module call that holds all the ids, and that their names leave out. Whoever shows them must name it. */
  readonly module: string;
  /** The object takes `room` characters at most, unless it takes more to tell it apart. What is read of it stays. */
  readonly of: (code: string, room: number) => string;
  /** The same, but no name is cut, so that it can be searched for. */
  readonly uncut: (code: string, room: number) => string;
}

export const WHOLE_NAMES: ShortNames = { module: '', of: (code) => code, uncut: (code) => code };

function startsWith(path: ModulePath, start: ModulePath): boolean {
  return start.every(({ name, key }, i) => path[i]?.name === name && path[i].key === key);
}

/** A call's own vertices lie in the module around it. */
function sharedModule(ids: readonly string[]): ModulePath {
  const paths = ids.map(parseAddress).map(({ kind, module }) => (kind === 'module' ? module.slice(0, -1) : module));
  let shared = paths[0] ?? [];
  for (const path of paths) while (!startsWith(path, shared)) shared = shared.slice(0, -1);
  return shared;
}

function nameOf(code: string, shared: ModulePath): Name {
  const { module, kind, type, name: written, key, suffix } = parseAddress(code);
  const role = suffix && ` (${suffix})`;
  const call = module.at(-1);
  const inside = (path: ModulePath): ModulePath => (startsWith(path, shared) ? path.slice(shared.length) : path);
  if (call && (kind === 'module' || kind === 'other')) {
    const objects = [printModule([{ name: call.name }]), call.name];
    return {
      modules: inside(module.slice(0, -1)),
      objects,
      tail: printKey(call.key) + (written && `.${written}`) + role,
    };
  }
  const [name = ''] = written.split(/[.[]/);
  const tail = written.slice(name.length) + printKey(key) + role;
  const dotted = (...words: (string | undefined)[]): string => words.filter(Boolean).join('.');
  const keyword = KEYWORDS[kind];
  const whole = dotted(keyword ?? (kind === 'provider' ? kind : ''), type, name);
  if (!hasType(kind)) return { modules: inside(module), objects: [whole], tail };
  const start = keyword ? `${keyword}…` : '';
  const shortType = type.slice(type.indexOf('_') + 1);
  const withoutProvider = RESERVED.includes(shortType) ? [] : [start + dotted(shortType, name)];
  const bare = EMPTY_NAMES.includes(name) ? [] : [start + name];
  return { modules: inside(module), objects: [whole, ...withoutProvider, ...bare], tail };
}

/** Every way to write a name, the most telling first. */
function formsOf({ modules, objects }: Name): string[] {
  if (!modules.length) return [...objects];
  const calls = modules.map(({ name, key }) => `${name}${printKey(key)} › `);
  const places = [calls.join(''), ...calls.toReversed(), '…'];
  return [
    `${printModule(modules)}.${objects[0] ?? ''}`,
    ...objects.flatMap((object) => places.map((place) => place + object)),
  ];
}

/** Names differ at their ends more often than in the middle, so whole words are kept from both, the last first. */
function cut(text: string, room: number): string {
  if (text.length <= Math.max(room, SHORTEST_CUT)) return text;
  const words: string[] = text.match(WORDS) ?? [];
  let head = words.shift() ?? '';
  let tail = words.pop() ?? '';
  if (!tail || head.length + tail.length > room) return shortened(text, room);
  const fits = (word: string | undefined): boolean => !!word && head.length + word.length + tail.length <= room;
  while (fits(words.at(-1)) || fits(words[0])) {
    if (fits(words.at(-1))) tail = (words.pop() ?? '') + tail;
    if (fits(words[0])) head += words.shift() ?? '';
  }
  return `${head.replace(/[\s›._…-]+$/, '')}…${tail}`;
}

const unmarked = (form: string): string => form.replace(/^…/, '');

/** Whether a reader who knows a form would take a name that was cut for it. */
function mayMean(shown: string, form: string): boolean {
  const pieces = shown.split('…');
  return form.startsWith(pieces[0] ?? '') && form.endsWith(pieces.at(-1) ?? '');
}

/** Tells whether a form, cut to some room, can mean only one object. Each object comes as the list of its forms. */
function uniquenessAmong(objects: readonly (readonly string[])[]): (form: string, room: number) => boolean {
  const distinct = [...new Map(objects.map((forms) => [forms[0], forms.map(unmarked)])).values()];
  const counts = new Map<string, number>();
  for (const forms of distinct) for (const form of new Set(forms)) counts.set(form, (counts.get(form) ?? 0) + 1);
  return (form, room) => {
    const shown = cut(form, room);
    if (shown === form) return (counts.get(form) ?? 0) <= 1;
    return distinct.filter((forms) => forms.some((each) => mayMean(shown, each))).length <= 1;
  };
}

interface Glossary {
  readonly names: ReadonlyMap<string, Name>;
  readonly isUnique: (form: string, room: number) => boolean;
}

function glossaryOf(ids: readonly string[], texts: readonly string[], shared: ModulePath): Glossary {
  const nodes = new Set(ids);
  const codes = new Set([...nodes, ...texts.flatMap((text) => splitCode(text).filter((_, i) => i % 2))]);
  const names = new Map([...codes].filter((code) => TRAVERSAL.test(code)).map((code) => [code, nameOf(code, shared)]));
  const objectsOfNodes = new Set(ids.map((id) => names.get(id)?.objects[0]));
  // A reference leaves out the module that it is written in, so it is no rival of the node that it may mean.
  const rivals = [...names].filter(
    ([code, { modules, objects }]) => nodes.has(code) || modules.length > 0 || !objectsOfNodes.has(objects[0]),
  );
  return { names, isUnique: uniquenessAmong(rivals.map(([, name]) => formsOf(name))) };
}

function shorten({ names, isUnique }: Glossary, code: string, room: number, mayCut: boolean): string {
  const name = names.get(code);
  if (!name) return code;
  const forms = formsOf(name).filter((form, i) => i === 0 || isUnique(unmarked(form), Infinity));
  const fitting = forms.find((form) => form.length <= room);
  if (fitting) return fitting + name.tail;
  const shortest = unmarked(forms.reduce((best, form) => (form.length < best.length ? form : best)));
  let length = mayCut ? Math.max(SHORTEST_CUT, room) : Infinity;
  while (length < shortest.length && !isUnique(shortest, length)) length++;
  return cut(shortest, length) + name.tail;
}

/**
 * Short names for what is shown together: the nodes `ids`, and the code in `texts`. No two objects get the same one.
 * Once an id is longer than `usualRoom`, the module that they all share is left out.
 */
export function shortNames(ids: readonly string[], texts: readonly string[] = [], usualRoom = Infinity): ShortNames {
  const shared = ids.some((id) => id.length > usualRoom) ? sharedModule(ids) : [];
  // A list of thousands costs nothing until one of its names is too long.
  let glossary: Glossary | undefined;
  const within = (code: string, room: number, mayCut: boolean): string => {
    if (!shared.length && code.length <= room) return code;
    glossary ??= glossaryOf(ids, texts, shared);
    return shorten(glossary, code, room, mayCut);
  };
  return {
    module: printModule(shared),
    of: (code, room) => within(code, room, true),
    uncut: (code, room) => within(code, room, false),
  };
}

/** For plain text, where no pointer can ask for the rest of a name. */
export function withShortNames(text: string, names: ShortNames, room: number): string {
  return splitCode(text)
    .map((part, i) => (i % 2 ? codeSpan(names.uncut(part, room)) : part))
    .join('');
}
