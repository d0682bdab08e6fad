// The names in Terragrunt's own files that it cannot resolve.
import {
  addNode,
  connect,
  createGraph,
  gap,
  spanOf,
  stepKey,
  strongComponents,
  visitReferences,
  type Attribute,
  type Diagnostic,
  type NameReference,
} from '../../../parser/index.js';
import { attributesIn, listed } from '../../editing/index.js';
import { truthOf } from '../../evaluate/index.js';
import type { Include, UnitFile } from './model.js';
import { blocksOf, localsOf, settingOf } from './sections.js';
import { surePartsOf } from '../sure-parts.js';

const MOST_NAMED = 5;

const nameIn = ({ steps }: NameReference): string => String(stepKey(steps[0]) ?? '');

function referencesIn({ value }: Attribute, root: string): NameReference[] {
  const found: NameReference[] = [];
  visitReferences(value, (reference) => found.push(reference));
  return found.filter((reference) => reference.root === root);
}

/** Terragrunt goes by the names that a local holds, whichever branch they are in. */
function loopsOfLocals(locals: ReadonlyMap<string, Attribute>): Diagnostic[] {
  const graph = createGraph();
  const nodes = new Map(
    [...locals].map(([name, local]) => [name, addNode(graph, `local.${name}`, 'local', '', local)]),
  );
  for (const [name, local] of locals) {
    for (const reference of referencesIn(local, 'local')) {
      const [from, to] = [nodes.get(name), nodes.get(nameIn(reference))];
      const sites = [{ ...spanOf(local.file, reference), attribute: name }];
      if (from && to) connect(graph, from, to, 'implicit', { kind: 'unit', sites });
    }
  }
  return strongComponents(graph.nodes).flatMap((members) => {
    const inner = members.flatMap(({ needs }) => needs).find(({ to }) => members.includes(to));
    if (!inner) return [];
    const names = listed(members.map(({ id }) => id).sort(), MOST_NAMED);
    const message = `Terragrunt fails on a loop of locals, through ${names}. Define one of them without the loop.`;
    return [gap('error', message, inner.sites[0])];
  });
}

function dependenciesInLocals(locals: ReadonlyMap<string, Attribute>): Diagnostic[] {
  const message = 'Terragrunt works out `locals` before any `dependency`, so it fails here. Read this in `inputs`.';
  return [...locals.values()].flatMap((local) =>
    referencesIn(local, 'dependency').map((reference) => gap('error', message, spanOf(local.file, reference))),
  );
}

function isHidden(file: UnitFile, { block }: Include): boolean {
  const expose = settingOf(file, block, 'expose');
  return !expose || truthOf(expose.value) === false;
}

/** The names of a unit's `dependency` blocks. Undefined where a file that is out of sight may hold more. */
type DependencyNames = ReadonlySet<string> | undefined;

/** What is wrong with a reference, and what to do about it. */
function faultOf(file: UnitFile, reference: NameReference, dependencies: DependencyNames): string | undefined {
  const name = nameIn(reference);
  if (!name) return undefined;
  switch (reference.root) {
    case 'local': {
      const isDeclared = blocksOf(file.parsed, 'locals').some(({ attributes }) => attributes.has(name));
      return isDeclared ? undefined : 'is not declared in this file, so Terragrunt fails. Add it to `locals` here.';
    }
    case 'dependency':
      return !dependencies || dependencies.has(name)
        ? undefined
        : 'is not declared, so Terragrunt fails. Add that `dependency` block.';
    case 'include': {
      const include = file.includes().find(({ block }) => block.labels[0] === name);
      return include && isHidden(file, include)
        ? 'is not exposed, so Terragrunt fails. Set `expose = true` in that block.'
        : undefined;
    }
    default:
      return undefined;
  }
}

export function faultsInReferences(file: UnitFile, dependencies: DependencyNames): Diagnostic[] {
  // A syntax error may have cost a declaration.
  if (file.parsed.diagnostics.length) return [];
  const unresolved = attributesIn(file.parsed).flatMap((attribute) =>
    surePartsOf(attribute.value).flatMap((part) => {
      if (part.kind !== 'reference') return [];
      const fault = faultOf(file, part, dependencies);
      return fault ? [gap('error', `\`${part.root}.${nameIn(part)}\` ${fault}`, spanOf(attribute.file, part))] : [];
    }),
  );
  const locals = localsOf(file.parsed);
  return [...loopsOfLocals(locals), ...dependenciesInLocals(locals), ...unresolved];
}
