import {
  fileName,
  joinPath,
  relativePath,
  type Configuration,
  type Declaration,
  type Module,
} from '../../../parser/index.js';
import type { Schemas } from '../../knowledge/index.js';
import { appendDeclaration } from '../declarations.js';
import { createEditBuilder } from '../edit-builder.js';
import { attributesIn } from '../syntax.js';
import { arrivalOf, type Arrival, type SecondRoot } from './arrival.js';
import { backendFor, isInCloud } from './backend.js';
import { dropLocals, piecesOf, takeOut, type Piece } from './carry.js';
import { cutReferences, type CutWait } from './cut-references.js';
import {
  clearRecords,
  mergeInto,
  NOTHING_STANDING,
  readsOfArrivals,
  reserveNames,
  standingAfter,
  variablesAmong,
  writeInto,
  type ExistingRoot,
  type Merge,
} from './existing-root/index.js';
import { outputText, variableText, type Exchange, type HandedValue } from './handovers.js';
import { newSettings, writeNewRoot } from './new-root.js';
import { hasDoubtfulPath, locatingArguments } from './paths.js';
import { recordsOf } from './records.js';
import { refuse, type Handover } from './relocation.js';
import type { CrossingValue, RootMove } from './root-move.js';
import { checkSameMeaning } from './same-meaning.js';
import { isManaged, namedIn, select, type Selection } from './selection.js';
import { allowsRemoved, dropRequirements, encryptionOf } from './settings.js';
import { isTyped } from './shape.js';
import { storedPathsIn } from './stored-paths.js';

/** What the first state holds, and must let go of. */
function leavingOf({ declarations }: Module, { first }: Selection): Declaration[] {
  return [...declarations.values()].filter((declaration) => {
    const unit = declaration.check ? declarations.get(`check.${declaration.check}`) : declaration;
    return (isManaged(declaration) || declaration.kind === 'data') && !!unit && !first.has(unit);
  });
}

/** Takes what goes out of the first root, and returns the waits that the rest had for it. */
function vacate(exchange: Exchange, going: readonly Piece[], isGuarded: boolean): CutWait[] {
  const { builder, first } = exchange;
  for (const piece of going) {
    if (piece.stays) dropLocals(builder, piece, first);
    else takeOut(builder, piece, isGuarded);
  }
  return [...first].flatMap((unit) => cutReferences(exchange, builder, unit, first, 'backward'));
}

/** Declares the first root's end of each value, and returns the second one's. */
function declareValues({ builder, module, values, standing }: Exchange, folder: string, back: string): Arrival[] {
  const ends: Arrival[] = [];
  for (const value of values.values()) {
    if (value.direction === 'forward') {
      if (!value.hasOutput) appendDeclaration(builder, module, 'output', outputText(value));
      if (!standing.has(value.variable)) ends.push({ type: 'variable', text: variableText(value, back) });
    } else {
      appendDeclaration(builder, module, 'variable', variableText(value, folder));
      if (!value.hasOutput) ends.push({ type: 'output', text: outputText(value) });
    }
  }
  return ends;
}

const handoverOf = ({ output, variable, direction }: Handover): Handover => ({ output, variable, direction });

function crossingValueOf(value: HandedValue): CrossingValue {
  const { code, shape, isDoubtful, reference } = value;
  return { ...handoverOf(value), code, reference, isTyped: isTyped(shape), mayBeSensitive: isDoubtful };
}

/**
 * Moves declarations of a root module to another, with a copy of what they use and what owns no object. A reference
 * between the two becomes an output and a variable. `to` is a root that exists, or a new one's folder. Throws `Immovable`.
 */
export function relocateIntoRoot(
  configuration: Configuration,
  schemas: Schemas,
  moved: ReadonlySet<Declaration>,
  to: ExistingRoot | string,
): RootMove {
  const { files, root: scope } = configuration;
  const module: Module = scope.module ?? refuse('the root module is missing');
  const [folder, existing] = typeof to === 'string' ? [to, undefined] : [to.folder, to];
  const root = joinPath(module.folder, folder);
  const back = relativePath(root, module.folder);
  const backend = existing ? undefined : backendFor(files, module, fileName(root), back);
  const settings = existing ? [] : [...encryptionOf(module), ...(backend ? [backend.original] : [])];
  const selection = select(configuration, module, moved, namedIn(module, settings.flatMap(attributesIn)));
  const { first, second } = selection;
  const sharesWorkspaces = !isInCloud(module) && !isInCloud(existing?.module ?? module);
  checkSameMeaning(configuration, schemas, second, !sharesWorkspaces);
  const leaving = leavingOf(module, selection);
  const records = recordsOf(files, module, leaving.filter(isManaged));
  const isGuarded = allowsRemoved(configuration);
  const going = piecesOf(files, module, selection, records.blocks, isGuarded).filter(({ goes }) => goes);

  const builder = createEditBuilder(files);
  const place = { schemas, scope, known: new Map(), depth: 0 };
  const standing = new Set(variablesAmong(existing?.takes));
  const exchange: Exchange = { builder, module, first, place, standing, values: new Map() };
  if (existing) reserveNames(exchange, existing);
  const waitsOfFirst = vacate(exchange, going, isGuarded);
  dropRequirements(configuration, builder, module, selection);

  const directReads = existing ? readsOfArrivals(exchange, existing, selection) : new Map();
  const secondRoot: SecondRoot = { exchange, second, root, back, directReads, waits: new Map() };
  const merge: Merge = existing
    ? mergeInto(configuration, secondRoot, existing, moved)
    : {
        written: second,
        shared: new Set(),
        removed: new Set(),
        settings: newSettings(configuration, module, selection, backend),
      };
  const { written, shared } = merge;
  const carried = going
    .filter(({ declarations }) => !declarations.length || declarations.some((each) => written.has(each)))
    .map((piece) => arrivalOf(secondRoot, piece, written));
  const arrivals = [...merge.settings, ...carried, ...declareValues(exchange, folder, back)];
  const objects = leaving.filter(isManaged).map(({ address }) => address);
  if (existing) clearRecords(builder, existing, objects, records.formerAddresses);
  if (existing) writeInto(exchange, existing, arrivals);
  else writeNewRoot(builder, root, arrivals);

  const values = [...exchange.values.values()].map(crossingValueOf);
  const waits = [...waitsOfFirst, ...[...secondRoot.waits.values()].flat()];
  const earlier = existing ? standingAfter(exchange, existing, merge.removed) : NOTHING_STANDING;
  const arrived = leaving.filter((unit) => unit.check !== undefined || written.has(unit) || shared.has(unit));
  return {
    first,
    second,
    builder,
    folder,
    back,
    existing,
    written,
    shared,
    relocation: {
      root,
      moved: new Map(arrived.map(({ address }) => [address, address])),
      handovers: values.map(handoverOf),
      standing: earlier.taken,
      rebased: [...written].flatMap(locatingArguments),
      respelt: leaving.flatMap((unit) => storedPathsIn(configuration, unit)).map(({ address }) => address),
    },
    values,
    earlierValues: earlier.values,
    idleOutputs: earlier.idleOutputs,
    directions: new Set([...values, ...waits].map(({ direction }) => direction).concat(earlier.directions)),
    formerAddresses: records.formerAddresses,
    waits,
    backend,
    sharesWorkspaces,
    isGuarded,
    doubtfulPaths: [...written].filter(hasDoubtfulPath).map(({ address }) => address),
  };
}
