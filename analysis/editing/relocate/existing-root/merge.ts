// Adds what moves to a root that is there already.
import {
  fileName,
  isJsonPath,
  isOverridePath,
  type Configuration,
  type Declaration,
} from '../../../../parser/index.js';
import { takeAddress } from '../../edit-builder.js';
import { isGenerated } from '../../generated.js';
import { appendToFiles, fileFor, usesTofuFiles, type Arrival, type SecondRoot } from '../arrival.js';
import type { Exchange } from '../handovers.js';
import { closureOf, isManaged, usesOfUnits } from '../selection.js';
import { readArrivals } from './direct-reads.js';
import type { ExistingRoot } from './existing-root.js';
import { sharedWith } from './namesakes.js';
import { addRequirements, checkProviders } from './providers.js';

export interface Merge {
  /** The declarations that the second root gets. */
  readonly written: ReadonlySet<Declaration>;
  /** Those that it has already. */
  readonly shared: ReadonlySet<Declaration>;
  /** Its own that are no longer needed. */
  readonly removed: ReadonlySet<Declaration>;
  /** A `terraform` block, if it needs one. */
  readonly settings: readonly Arrival[];
}

/** Keeps new values from the names that the second root has. */
export function reserveNames({ builder, module, standing }: Exchange, existing: ExistingRoot): void {
  for (const { kind, name } of existing.module.declarations.values()) {
    if (kind !== 'variable' && kind !== 'output') continue;
    takeAddress(builder, module, `output.${name}`);
    if (kind === 'variable' && !standing.has(name)) takeAddress(builder, module, `var.${name}`);
  }
}

export function mergeInto(
  configuration: Configuration,
  secondRoot: SecondRoot,
  existing: ExistingRoot,
  moved: ReadonlySet<Declaration>,
): Merge {
  const { builder, module } = secondRoot.exchange;
  const uses = usesOfUnits(configuration);
  const intakes = new Set(existing.gives.map(({ source }) => source));
  const isBrought = (unit: Declaration): boolean => !isManaged(unit) && !intakes.has(unit);
  const start = [...moved].filter((unit) => !intakes.has(unit));
  const arriving = closureOf(start, (unit) => uses.get(unit)?.filter(isBrought) ?? []);

  checkProviders(configuration, module, existing, arriving);
  const removed = readArrivals(secondRoot, existing);
  const shared = sharedWith(secondRoot, existing, arriving, removed);
  const written = new Set([...arriving].filter((unit) => !shared.has(unit)));
  return { written, shared, removed, settings: addRequirements(builder, configuration, module, existing, arriving) };
}

/** Variables, outputs and providers go where the root keeps its own. */
export function writeInto({ builder }: Exchange, { module }: ExistingRoot, arrivals: readonly Arrival[]): void {
  const open = module.files.filter(
    ({ path, text }) => !isJsonPath(path) && !isOverridePath(path) && !isGenerated(text),
  );
  const [only] = open.length === 1 ? open : [];
  appendToFiles(builder, arrivals, (arrival) => {
    const isGrouped = ['variable', 'output', 'provider'].includes(arrival.type);
    const usual = open.findLast(({ parsed }) => isGrouped && parsed.blocks.some(({ type }) => type === arrival.type));
    const wanted = fileFor(arrival, module.folder, false);
    const namesake = open.find(({ path }) => fileName(path).replace(/\.tofu$/, '.tf') === fileName(wanted));
    return (usual ?? namesake ?? only)?.path ?? fileFor(arrival, module.folder, usesTofuFiles(module));
  });
}
