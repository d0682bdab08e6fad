// A root's resources and module calls, which a cut takes whole.
import { groupBy, type Configuration, type Declaration, type Module } from '../../../parser/index.js';
import {
  callsUnseen,
  declarationsIn,
  isGenerated,
  isManaged,
  storedPathsIn,
  tieToFolder,
} from '../../editing/index.js';
import { categoryOf, type Category, type Schemas } from '../../knowledge/index.js';
import { isEditable } from '../editable.js';
import type { Layer } from './split.js';

/** What a module whose source is missing counts as, in resources. */
const WEIGHT_OF_UNSEEN = 4;

export interface Part {
  readonly unit: Declaration;
  readonly resources: number;
  readonly isUnseen: boolean;
  readonly weight: number;
  /** That of most of its resources. */
  readonly category: Category | undefined;
  /** Whether it cannot leave, or would change if it did. */
  readonly mustStay: boolean;
}

function usualCategory(types: readonly string[]): Category | undefined {
  const byCategory = groupBy(types, categoryOf);
  byCategory.delete('utility');
  const total = [...byCategory.values()].flat().length;
  return [...byCategory].find(([, each]) => 2 * each.length > total)?.[0];
}

export function partsOf(configuration: Configuration, module: Module, schemas: Schemas): Part[] {
  const generated = new Set(module.files.filter(({ text }) => isGenerated(text)).map(({ path }) => path));
  const mustStay = (unit: Declaration): boolean =>
    generated.has(unit.span.file) ||
    !isEditable({ scope: configuration.root, declaration: unit }) ||
    storedPathsIn(configuration, unit).length > 0 ||
    !!tieToFolder(configuration, schemas, unit);
  return [...module.declarations.values()].filter(isManaged).map((unit) => {
    const types = declarationsIn(configuration, unit).flatMap(({ declaration: { kind, type } }) =>
      kind === 'resource' ? type : [],
    );
    const isUnseen = callsUnseen(configuration, unit);
    const weight = types.length + (isUnseen ? WEIGHT_OF_UNSEEN : 0);
    return {
      unit,
      resources: types.length,
      isUnseen,
      weight,
      category: usualCategory(types),
      mustStay: mustStay(unit),
    };
  });
}

export function weightOf(parts: Iterable<Part>): number {
  let sum = 0;
  for (const { weight } of parts) sum += weight;
  return sum;
}

export function layerOf(parts: readonly Part[]): Layer {
  return {
    addresses: parts.map(({ unit }) => unit.address),
    resources: parts.reduce((sum, { resources }) => sum + resources, 0),
    unseenModules: parts.filter(({ isUnseen }) => isUnseen).length,
  };
}

/** The same for the same parts. */
export const keyOf = (parts: readonly Part[]): string => parts.map(({ unit }) => unit.index).join();
