// The values of the root's variables under which two revisions are evaluated.
import {
  childrenOf,
  createModuleLoader,
  parseExpression,
  reachable,
  referencesOf,
  readVariableValues,
  spanOf,
  type Attribute,
  type Declaration,
  type Files,
  type GraphNode,
  type Reference,
} from '../../parser/index.js';
import { isNullLiteral, rootName, sourceText, surroundings } from '../editing/index.js';
import { createRun, type Run } from '../predict/index.js';
import type { Setting } from './difference.js';
import { edgesUsing } from './uses.js';

const MOST_VARIABLES = 64;
const MOST_PROBES = 16;
const MOST_FILES = 16;

export interface Variation {
  readonly setting: Setting;
  readonly values: ReadonlyMap<string, Attribute>;
}

const AS_GIVEN: Variation = { setting: { kind: 'as-given' }, values: new Map() };

export function runUnder(run: Run, { values }: Variation): Run {
  return values.size ? createRun(run.configuration, run.scenario, run.given, values) : run;
}

/** The root's variables that the nodes' values or instances depend on, the nearest first. */
export function variablesBehind({ configuration }: Run, nodes: Iterable<GraphNode>): Declaration[] {
  const upstream = reachable(
    nodes,
    'needs',
    ({ kind, from }) => kind !== 'provider' && kind !== 'explicit' && from.role !== 'close',
  );
  const variables = [...upstream].filter(
    ({ kind, role, module }) => kind === 'variable' && role === 'object' && !module,
  );
  return variables.flatMap(({ index }) => configuration.declared[index]?.declaration ?? []);
}

function typeOf(run: Run, { name, block }: Declaration): string | undefined {
  const type = block.attributes.get('type')?.value;
  const declared = type?.kind === 'call' ? type.name : rootName(type);
  if (declared !== undefined && declared !== 'any') return declared;
  const value = (run.variableValues.get(name) ?? block.attributes.get('default'))?.value;
  if (value?.kind === 'literal') return /^(true|false)$/.test(String(value.value)) ? 'bool' : typeof value.value;
  return value && { tuple: 'list', object: 'map' }[value.kind as string];
}

const EMPTY: Readonly<Record<string, string>> = { list: '[]', set: '[]', map: '{}', string: '""', number: '0' };

function usesOf({ configuration: { graph } }: Run, { address }: Declaration): Reference[] {
  const variable = graph.byId.get(address);
  return edgesUsing(variable ? [variable] : []).flatMap(referencesOf);
}

/** The code of the literals that a reference is compared with, as in `var.env == "prod"`. */
function comparedLiterals(files: Files, reference: Reference): string[] {
  const [outer] = surroundings(reference);
  if (outer?.kind !== 'operation' || !outer.rest.every(({ operator }) => /^[=!]=$/.test(operator))) return [];
  const literals = childrenOf(outer).filter((each) => each.kind === 'literal' && !isNullLiteral(each));
  return literals.map((literal) => sourceText(files, spanOf(reference.file, literal)));
}

/**
 * A boolean both ways, a collection empty, and null where that is the default. Text or a number is empty where it is a
 * switch, and each literal that it is compared with.
 */
function probeValues(run: Run, variable: Declaration): string[] {
  const type = typeOf(run, variable) ?? '';
  const asDefault = isNullLiteral(variable.block.attributes.get('default')?.value) ? ['null'] : [];
  const empty = [EMPTY[type] ?? []].flat();
  if (type === 'bool') return ['true', 'false', ...asDefault];
  if (type !== 'string' && type !== 'number') return [...empty, ...asDefault];
  const uses = usesOf(run, variable);
  const isSwitch = uses.some(({ role }) => role === 'repetition');
  const compared = uses.flatMap((reference) => comparedLiterals(run.configuration.files, reference));
  return [...new Set([...(isSwitch ? empty : []), ...asDefault, ...compared])];
}

function probing(codes: ReadonlyMap<Declaration, string>, base = AS_GIVEN): Variation {
  const values = new Map(base.values);
  const shown = new Map(base.setting.kind === 'probe' ? base.setting.values : []);
  for (const [{ name, span }, code] of codes) {
    const value = parseExpression(code);
    if (!value || values.has(name)) continue;
    values.set(name, { ...span, name, value });
    shown.set(name, code);
  }
  return { setting: { kind: 'probe', values: shown }, values };
}

function fromFile(path: string, text: string): Variation {
  const { values } = readVariableValues(createModuleLoader(new Map([[path, text]])), undefined, [{ file: path }]);
  return { setting: { kind: 'file', path }, values };
}

export function variationsOf(run: Run, variables: readonly Declaration[], variableFiles: () => Files): Variation[] {
  if (!variables.length) return [AS_GIVEN];
  const setsAny = ({ values }: Variation): boolean => variables.some(({ name }) => values.has(name));
  const files = [...variableFiles()].map(([path, text]) => fromFile(path, text)).filter(setsAny);
  const probes = variables
    .slice(0, MOST_VARIABLES)
    .flatMap((variable) => probeValues(run, variable).map((code) => probing(new Map([[variable, code]]))));
  return [AS_GIVEN, ...files.slice(0, MOST_FILES), ...probes.slice(0, MOST_PROBES)];
}

/** The same with `variables` null, and then empty, as a caller leaves those of something that is switched off. */
export function withUnset(run: Run, base: Variation, variables: readonly Declaration[]): Variation[] {
  const unset = (code: (variable: Declaration) => string): Variation =>
    probing(new Map(variables.map((variable) => [variable, code(variable)])), base);
  return [unset(() => 'null'), unset((variable) => EMPTY[typeOf(run, variable) ?? ''] ?? 'null')];
}
