import {
  derivedOf,
  headerSpan,
  isJsonPath,
  lacksSource,
  nodesOfKind,
  parseAddress,
  printModule,
  providerAddress,
  remembered,
  stepKey,
  type Attribute,
  type Block,
  type Configuration,
  type Declaration,
  type GraphNode,
  type Module,
  type Reference,
  type Span,
} from '../../../parser/index.js';
import { GENERATES_VALUES } from '../../knowledge/index.js';
import { attributesIn, referencesIn } from '../syntax.js';
import { ownAttributes } from './paths.js';
import { refuse } from './relocation.js';

/** Which of a root's declarations each root has afterwards. What owns no object may be in both. */
export interface Selection {
  readonly first: ReadonlySet<Declaration>;
  readonly second: ReadonlySet<Declaration>;
}

export const isManaged = ({ kind }: Declaration): boolean => kind === 'resource' || kind === 'module';

/** The root's declaration that a node goes with. A module call goes as a whole, and so does a check. */
export function unitOf({ root, declared }: Configuration, node: GraphNode): Declaration | undefined {
  const declarations = root.module?.declarations;
  if (node.module) return declarations?.get(printModule(parseAddress(node.module).module.slice(0, 1)));
  const own = declared[node.index]?.declaration;
  return own?.check ? declarations?.get(`check.${own.check}`) : own;
}

/** A declaration's references, with those of the data source inside a check. */
export function referencesOfUnit(module: Module, unit: Declaration): Reference[] {
  const scoped =
    unit.kind === 'check' ? [...module.declarations.values()].filter(({ check }) => check === unit.name) : [];
  return [unit, ...scoped].flatMap(({ references }) => references);
}

export const topBlocks = ({ files }: Module): Block[] => files.flatMap(({ parsed }) => parsed.blocks);

/** The provider configurations that each declaration uses, from inside its modules too. */
function providersByUnit(configuration: Configuration): Map<Declaration, Set<GraphNode>> {
  const providers = new Map<Declaration, Set<GraphNode>>();
  const calls = new Map<string, Declaration | undefined>();
  for (const provider of nodesOfKind(configuration.graph, 'provider')) {
    for (const { from } of provider.neededBy.filter(({ kind }) => kind === 'provider')) {
      const find = (): Declaration | undefined => unitOf(configuration, from);
      const unit = from.module ? remembered(calls, from.module, find) : find();
      if (unit) remembered(providers, unit, () => new Set()).add(provider);
    }
  }
  return providers;
}

export function providersOf(configuration: Configuration, unit: Declaration): GraphNode[] {
  return [...(derivedOf(configuration, providersByUnit).get(unit) ?? [])];
}

/** Whether it calls a module whose source is missing, which may use any provider that has no alias. */
export function callsUnseen({ root }: Configuration, { kind, name }: Declaration): boolean {
  const scope = kind === 'module' ? root.children.get(name) : undefined;
  return !!scope && lacksSource(scope);
}

/** Whether a declaration needs the provider that the root requires under this name. */
export function needsProvider(configuration: Configuration, unit: Declaration, name: string): boolean {
  if (unit.kind === 'provider' && unit.name === name) return true;
  const address = providerAddress(configuration.root.module, name);
  const used = providersOf(configuration, unit);
  if (used.some(({ index, id }) => id.includes(`["${address}"]`) && !configuration.declared[index]?.scope.caller))
    return true;
  const { file, start, end } = unit.span;
  const calls = configuration.root.module?.files.find(({ path }) => path === file)?.parsed.calls ?? [];
  return calls.some((call) => start <= call.start && call.end <= end && call.name.startsWith(`provider::${name}::`));
}

/** The variables, locals and actions in arguments that may make no edges, such as a backend's or a module's `source`. */
export function namedIn(module: Module, attributes: readonly Attribute[]): Declaration[] {
  const references = attributes.flatMap(({ value }) => referencesIn(value));
  return references.flatMap(({ root, steps }) => {
    if (!['var', 'local', 'action'].includes(root)) return [];
    const names = steps.slice(0, root === 'action' ? 2 : 1).map(stepKey);
    return module.declarations.get([root, ...names].join('.')) ?? [];
  });
}

/** The providers that a call passes on, whether or not its module uses them. */
function passedProviders(module: Module, { block }: Declaration): Declaration[] {
  const passed = block.attributes.get('providers');
  return (passed?.value.kind === 'object' ? passed.value.items : []).flatMap(({ value }) =>
    referencesIn(value).flatMap(({ root, steps }) => {
      const alias = steps[0]?.kind === 'attribute' ? `.${steps[0].name}` : '';
      return module.declarations.get(`provider.${root}${alias}`) ?? [];
    }),
  );
}

function usedBy(configuration: Configuration, module: Module, unit: Declaration): Declaration[] {
  const named = referencesOfUnit(module, unit).flatMap(({ target }) => module.declarations.get(target) ?? []);
  const providers = providersOf(configuration, unit);
  const inherited = callsUnseen(configuration, unit)
    ? [...module.declarations.values()].filter(
        ({ kind, block }) => kind === 'provider' && !block.attributes.has('alias'),
      )
    : [];
  return [
    ...named.filter(({ check }) => !check),
    ...providers.flatMap((node) => (node.module ? [] : (unitOf(configuration, node) ?? []))),
    ...inherited,
    ...namedIn(module, ownAttributes(unit)),
    ...(unit.kind === 'module' ? passedProviders(module, unit) : []),
  ];
}

function findUses(configuration: Configuration): Map<Declaration, Declaration[]> {
  const { module } = configuration.root;
  const units = [...(module?.declarations.values() ?? [])].filter(({ check }) => !check);
  return new Map(module && units.map((unit) => [unit, [...new Set(usedBy(configuration, module, unit))]]));
}

/** For each declaration of the root, in their order, those that it names or is configured by. */
export const usesOfUnits = (configuration: Configuration): ReadonlyMap<Declaration, readonly Declaration[]> =>
  derivedOf(configuration, findUses);

/** `start`, and all that `next` leads to from there. */
export function closureOf<T>(start: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(start);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** The line to show for a declaration. */
export const lineOf = ({ kind, span, block }: Declaration): Span => (kind === 'local' ? span : headerSpan(block));

export function checkEditable(unit: Declaration): void {
  if (unit.overridden) refuse(`\`${unit.address}\` is changed by an override file`, lineOf(unit));
  if (isJsonPath(unit.span.file)) refuse(`\`${unit.address}\` is written in JSON`, lineOf(unit));
}

/** What the root's `terraform`, `import` and `removed` blocks name. */
export function namedBySettings(module: Module): Declaration[] {
  const undeclaring = topBlocks(module).filter(({ type }) => ['terraform', 'import', 'removed'].includes(type));
  return namedIn(module, undeclaring.flatMap(attributesIn));
}

/** Each root gets its own copy of what it uses and what owns no object. `settings` are what the second's `terraform` block names. */
export function select(
  configuration: Configuration,
  module: Module,
  moved: ReadonlySet<Declaration>,
  settings: readonly Declaration[],
): Selection {
  const uses = usesOfUnits(configuration);
  const withUsed = (start: readonly Declaration[], isOpen: (used: Declaration) => boolean): Set<Declaration> =>
    new Set([...closureOf(start, (unit) => uses.get(unit)?.filter(isOpen) ?? [])].sort((a, b) => a.index - b.index));
  const second = withUsed([...moved, ...settings], (used) => !isManaged(used));
  const others = [...uses.keys()].filter((unit) => !second.has(unit));
  const first = withUsed(
    [...others, ...namedBySettings(module)],
    (used) => !moved.has(used) || used.kind === 'variable' || used.kind === 'provider',
  );

  for (const unit of second) {
    checkEditable(unit);
    if (first.has(unit) && unit.kind === 'ephemeral' && GENERATES_VALUES.test(unit.type))
      refuse(`each root would get a value of its own from \`${unit.address}\``, lineOf(unit));
  }
  return { first, second };
}
