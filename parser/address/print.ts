import { KEYWORDS, type Address, type InstanceKey, type ModuleStep } from './address.js';

const NEEDS_ESCAPE = /["\\\p{Cc}]|[$%](?=\{)/gu;
const ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  $: '$$',
  '%': '%%',
};

function escape(character: string): string {
  return ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** `[0]` or `["a"]`, quoted as in HCL; empty for no key. */
export function printKey(key: InstanceKey | undefined): string {
  if (key === undefined) return '';
  if (typeof key === 'number') return `[${key}]`;
  return `["${key.replace(NEEDS_ESCAPE, escape)}"]`;
}

export function printModule(steps: readonly ModuleStep[]): string {
  return steps.map(({ name, key }) => `module.${name}${printKey(key)}`).join('.');
}

function printObject({ kind, type, name, key }: Address): string {
  if (kind !== 'provider') return [KEYWORDS[kind], type, name].filter(Boolean).join('.') + printKey(key);
  const provider = type.includes('/') ? `provider["${type}"]` : `provider.${type}`;
  return name ? `${provider}.${name}` : provider;
}

export function printAddress(address: Address): string {
  const object = [printModule(address.module), printObject(address)].filter(Boolean).join('.');
  return address.suffix ? `${object} (${address.suffix})` : object;
}
