import { distinct, functionNameOf, type Call } from '../../../parser/index.js';
import type { FunctionRuntime } from '../environment.js';
import type { FunctionTable } from './signature.js';
import { isPattern } from './text.js';

/** The functions that need a library, which is loaded only for source that calls one. */
const LIBRARIES = [
  {
    names:
      /^((file)?(md5|sha1|(base64)?sha(256|512))|filebase64|text(en|de)codebase64|base64(encode|decode|gunzip)|url(en|de)code|uuidv5)$/,
    load: () => import('./libraries/bytes.js'),
  },
  { names: /^yaml(en|de)code$/, load: () => import('./libraries/yaml.js') },
  { names: /^csvdecode$/, load: () => import('./libraries/csv.js') },
  { names: /^cidr(host|netmask|subnets?|contains)$/, load: () => import('./libraries/networks.js') },
  { names: /^(regex(all)?|replace)$/, load: () => import('./libraries/patterns.js') },
  { names: /^fileset$/, load: () => import('./libraries/filesets.js') },
] satisfies { names: RegExp; load: () => Promise<{ FUNCTIONS: FunctionTable }> }[];

export type Library = (typeof LIBRARIES)[number];

export const isInLibrary = (name: string): boolean => LIBRARIES.some(({ names }) => names.test(name));

function replacesPlainText({ args: [, search], expandsLast }: Call): boolean {
  return !expandsLast && search?.kind === 'literal' && !isPattern(String(search.value));
}

/** What some calls of one function need. A template is parsed only when it is rendered, and may call anything. */
export function librariesFor(calls: readonly Call[]): readonly Library[] {
  const name = calls[0] ? functionNameOf(calls[0]) : '';
  if (name === 'templatefile' || name === 'templatestring') return LIBRARIES;
  if (name === 'replace' && calls.every(replacesPlainText)) return [];
  return LIBRARIES.filter(({ names }) => names.test(name));
}

export async function loadFunctions(libraries: Iterable<Library>): Promise<FunctionRuntime['functions']> {
  const loaded = await Promise.all(distinct(libraries).map(({ load }) => load()));
  return new Map(loaded.flatMap(({ FUNCTIONS }) => Object.entries(FUNCTIONS)));
}
