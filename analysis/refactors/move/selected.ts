// What a request names, as declarations. A name that is wrong is bad input, and no refusal.
import {
  distinct,
  InputError,
  parseAddress,
  printAddress,
  printModule,
  withoutInstanceKeys,
  type Configuration,
  type Declaration,
  type Declared,
} from '../../../parser/index.js';
import { refuse } from '../../editing/index.js';
import { nearestName } from '../correct-name.js';
import type { MoveRequest } from './request.js';

/** A module's path, which may not exist yet, and an address inside it. */
export interface Destination {
  readonly path: string;
  readonly address: string;
}

export interface Departure extends Declared {
  readonly to: Destination;
}

const NAME = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

export const isMovable = ({ kind, check }: Declaration): boolean =>
  !check && (kind === 'resource' || kind === 'data' || kind === 'module');

export const wholeAddress = ({ scope, declaration }: Declared): string => scope.prefix + declaration.address;

export const printDestination = ({ path, address }: Destination): string => (path ? `${path}.${address}` : address);

function checkNames(written: string, names: readonly string[]): void {
  if (withoutInstanceKeys(written) !== written)
    throw new InputError(`A block moves with all its instances. Write \`${withoutInstanceKeys(written)}\`.`);
  const bad = names.find((name) => !NAME.test(name));
  if (bad !== undefined)
    throw new InputError(`\`${bad}\` is no name: start with a letter, and use only letters, digits, \`_\` and \`-\`.`);
}

function placeOf(written: string): Destination {
  const parsed = parseAddress(written);
  const calls = parsed.module.map(({ name }) => name);
  if (!['resource', 'data', 'module'].includes(parsed.kind) || parsed.suffix)
    throw new InputError(`\`${written}\` is not the address of a resource, a data source or a module call.`);
  checkNames(written, parsed.kind === 'module' ? calls : [...calls, parsed.type, parsed.name]);
  if (parsed.kind === 'module')
    return { path: printModule(parsed.module.slice(0, -1)), address: printModule(parsed.module.slice(-1)) };
  return { path: printModule(parsed.module), address: printAddress({ ...parsed, module: [] }) };
}

function declaredAt({ scopes }: Configuration, written: string): Declared {
  const { path, address } = placeOf(written);
  const scope = scopes.get(path);
  const declaration = scope?.module?.declarations.get(address);
  if (scope && declaration) {
    if (declaration.check) refuse(`\`${written}\` belongs to \`check.${declaration.check}\``, declaration.span);
    return { scope, declaration };
  }
  const unseen = [...scopes.values()].find(({ module, prefix }) => !module && written.startsWith(prefix));
  if (unseen) refuse(`the source of \`${unseen.path}\` is not here to edit`, unseen.caller?.call.span);
  const known = [...scopes.values()].flatMap(({ module, prefix }) =>
    [...(module?.declarations.values() ?? [])].filter(isMovable).map((each) => prefix + each.address),
  );
  const nearest = nearestName(written, known);
  throw new InputError(`There is no \`${written}\` in this root.${nearest ? ` Did you mean \`${nearest}\`?` : ''}`);
}

/** What lies in a module call that is selected too goes along with that. */
export function selectedIn(configuration: Configuration, addresses: readonly string[]): Declared[] {
  if (!addresses.length) throw new InputError('Name at least one address to move.');
  const all = distinct(addresses).map((address) => declaredAt(configuration, address));
  const calls = all.filter(({ declaration }) => declaration.kind === 'module').map(wholeAddress);
  return all.filter(({ scope }) => !calls.some((call) => scope.prefix.startsWith(`${call}.`)));
}

function renamed(configuration: Configuration, address: string, wanted: string): Departure {
  const declared = declaredAt(configuration, address);
  const [old, to] = [parseAddress(address), placeOf(wanted)];
  const { kind, type } = parseAddress(wanted);
  if (kind !== old.kind || type !== old.type) {
    const example = declared.declaration.address.replace(/[^.]+$/, 'NAME');
    const hint = kind === 'module' ? ' To put it in that module, move it into it.' : '';
    throw new InputError(`A move keeps the type, so the new address must end in \`${example}\`.${hint}`);
  }
  return { ...declared, to };
}

function modulePath(written: string): string {
  if (!written) return '';
  if (parseAddress(written).kind !== 'module')
    throw new InputError(`\`${written}\` is not the address of a module, such as \`module.network\`.`);
  return printDestination(placeOf(written));
}

/** For a move inside one state. */
export function departuresOf(
  configuration: Configuration,
  request: Exclude<MoveRequest, { intoRoot: string }>,
): Departure[] {
  const into = (declared: Declared, path: string): Departure => ({
    ...declared,
    to: { path, address: declared.declaration.address },
  });
  const all =
    'to' in request
      ? [renamed(configuration, request.address, request.to)]
      : selectedIn(configuration, request.addresses).map((each) => into(each, modulePath(request.into)));
  const moving = all.filter((each) => wholeAddress(each) !== printDestination(each.to));
  if (!moving.length) throw new InputError('That is where it is already.');
  return moving;
}
