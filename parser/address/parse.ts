import {
  hasType,
  KEYWORDS,
  type Address,
  type InstanceKey,
  type ModuleStep,
  type NodeKind,
  type Role,
} from './address.js';

/** As a pattern, to build others from. */
export const INSTANCE_KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;

const MODULE_STEP = new RegExp(String.raw`^module\.([^.[ ]+)(${INSTANCE_KEY})?(?:\.|$)`);
const PROVIDER = /^provider(?:\["([^"]*)"\]|\.([^.[]+))(?:\.([^.[]+))?$/;
const OBJECT = new RegExp(String.raw`^([^.[]+)\.(.+?)(${INSTANCE_KEY})?$`);
const SUFFIX = / \(([^()"]*)\)$/;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.))|([$%])\4\{/g;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

const KINDS = new Map(Object.entries(KEYWORDS).map(([kind, word]) => [word, kind as NodeKind]));
const ROLES: readonly Role[] = [
  'expand',
  'close',
  'validation',
  'report',
  'destroy',
  'orphan',
  'forget',
  'prepare state',
  'clean up state',
];

function unescape(whole: string, short?: string, long?: string, letter?: string, sigil?: string): string {
  if (sigil) return `${sigil}{`;
  if (letter) return ESCAPED[letter] ?? letter;
  const code = parseInt(short ?? long ?? '', 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
}

function readKey(bracketed: string | undefined): InstanceKey | undefined {
  if (bracketed === undefined) return undefined;
  const isText = bracketed.startsWith('["');
  return isText ? bracketed.slice(2, -2).replace(ESCAPE, unescape) : Number(bracketed.slice(1, -1));
}

function suffixOf(id: string): string {
  return id.endsWith(')') ? (SUFFIX.exec(id)?.[1] ?? '') : '';
}

/** The same as `parseAddress(id).role`, and cheap enough for every node of a graph. */
export function roleOf(id: string): Role {
  const suffix = suffixOf(id);
  if (!suffix) return 'object';
  if (/^(destroy )?deposed/.test(suffix)) return 'deposed';
  return ROLES.find((role) => suffix.startsWith(role)) ?? 'other';
}

function readObject(text: string): Pick<Address, 'kind' | 'type' | 'name' | 'key'> {
  const provider = PROVIDER.exec(text);
  if (provider) return { kind: 'provider', type: provider[1] ?? provider[2] ?? '', name: provider[3] ?? '' };
  const [, firstWord, rest, bracketed] = OBJECT.exec(text) ?? [];
  if (!firstWord || !rest || firstWord === 'meta' || firstWord === 'moved')
    return { kind: 'other', type: '', name: text };
  const key = readKey(bracketed);
  const kind = KINDS.get(firstWord);
  if (!kind) return { kind: 'resource', type: firstWord, name: rest, key };
  const dot = hasType(kind) ? rest.indexOf('.') : -1;
  return { kind, type: rest.slice(0, Math.max(0, dot)), name: rest.slice(dot + 1), key };
}

/** Any text is an address: what has no known form is of the kind `other`. */
export function parseAddress(id: string): Address {
  const suffix = suffixOf(id);
  const role = roleOf(id);
  const module: ModuleStep[] = [];
  let rest = suffix ? id.replace(SUFFIX, '') : id;
  for (let step = MODULE_STEP.exec(rest); step; step = MODULE_STEP.exec(rest)) {
    module.push({ name: step[1] ?? '', key: readKey(step[2]) });
    rest = rest.slice(step[0].length);
  }
  if (module.length && !rest) return { module, kind: 'module', type: '', name: '', role, suffix };
  return { module, ...readObject(rest), role, suffix };
}
