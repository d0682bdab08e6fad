import {
  addToGroup,
  fileName,
  isJsonPath,
  joinPath,
  relativePath,
  type Attribute,
  type Configuration,
  type Declaration,
  type Module,
  type Reference,
} from '../../../parser/index.js';
import { effectOfChange, isReplacing, type Schemas } from '../../knowledge/index.js';
import { appendDeclaration } from '../declarations.js';
import { removeFromList, removeWithComments } from '../removal.js';
import { createEditBuilder, replace, type EditBuilder } from '../edit-builder.js';
import { attributesIn, referencesIn } from '../syntax.js';
import { backendFor, type Backend } from './backend.js';
import { carriedText, dropLocals, piecesOf, takeOut, type Piece } from './carry.js';
import { handOver, outputText, variableText, type Exchange, type HandedValue } from './handovers.js';
import { hasDoubtfulPath, movedPaths, ownAttributes, simplifyPaths } from './paths.js';
import { recordsOf } from './records.js';
import { refuse, type Handover, type Relocation } from './relocation.js';
import { isManaged, namedIn, referencesOfUnit, select, type Selection } from './selection.js';
import { allowsRemoved, dropRequirements, encryptionOf, settingsText } from './settings.js';
import { isTyped } from './shape.js';
import { storedPathsIn, tiedToRootFolder } from './stored-paths.js';

/** The edits that take declarations to a new root module, and the facts that its costs and its script are made from. */
export interface RootMove extends Selection {
  readonly builder: EditBuilder;
  readonly relocation: Relocation;
  /** The new root's folder, from the first one's. */
  readonly folder: string;
  readonly values: readonly (Handover & { code: string; isTyped: boolean; mayBeSensitive: boolean })[];
  /** Addresses that a `moved` block leads from, which the state may still have. */
  readonly formerAddresses: readonly string[];
  /** The `depends_on` entries of the first root that named what left. */
  readonly lostWaits: readonly { waiter: string; targets: readonly string[] }[];
  readonly backend: Backend | undefined;
  /** Whether the first root has a `removed` block for each resource and module call that left. */
  readonly isGuarded: boolean;
  readonly doubtfulPaths: readonly string[];
}

function removeWaits(builder: EditBuilder, waits: readonly Reference[]): void {
  const byArgument = new Map<Attribute, Reference[]>();
  for (const wait of waits) addToGroup(byArgument, wait.holder, wait);
  for (const [argument, entries] of byArgument) {
    if (argument.value.kind !== 'tuple') return refuse('`depends_on` is not a list');
    if (argument.value.items.length === entries.length) removeWithComments(builder, argument);
    else removeFromList(builder, argument.file, argument.value.items, entries);
  }
}

/** Rewrites a declaration's references to what its root does not have. Returns what it waited for there. */
function cutReferences(
  exchange: Exchange,
  builder: EditBuilder,
  holder: Declaration,
  own: ReadonlySet<Declaration>,
  direction: Handover['direction'],
): string[] {
  const waits: Reference[] = [];
  for (const reference of referencesOfUnit(exchange.module, holder)) {
    const target = exchange.module.declarations.get(reference.target);
    if (!target || target.check || own.has(target)) continue;
    if (holder.overridden || isJsonPath(reference.file)) refuse('some of the code is overridden or in JSON');
    if (reference.role === 'depends_on') waits.push(reference);
    else
      for (const { start, end, text } of handOver(exchange, direction, holder, target, reference))
        replace(builder, { file: reference.file, start, end }, text);
  }
  removeWaits(builder, waits);
  return waits.map(({ target }) => target);
}

function checkSameMeaning(
  configuration: Configuration,
  schemas: Schemas,
  second: readonly Declaration[],
  backend: Backend | undefined,
): void {
  for (const unit of second) {
    const tied = unit.kind === 'module' ? tiedToRootFolder(configuration, unit) : undefined;
    if (tied) refuse(`\`${tied}\` finds its files from the folder of the root module`);
    const replaced = storedPathsIn(configuration, unit).find(({ holder, names }) =>
      isReplacing(effectOfChange(schemas, holder, names)),
    );
    if (replaced) refuse(`\`${replaced.address}\` holds a relative path, and another one would replace the object`);
    const names = ownAttributes(unit).flatMap(({ value }) => referencesIn(value));
    if (backend?.type === 'cloud' && names.some(({ root }) => root === 'terraform'))
      refuse(`\`${unit.address}\` reads the name of the workspace, which differs in another root`);
  }
}

function writeRoot(
  builder: EditBuilder,
  root: string,
  extension: string,
  blocks: Record<string, readonly string[]>,
): void {
  for (const [name, texts] of Object.entries(blocks)) {
    const file = joinPath(root, `${name}.${extension}`);
    if (texts.length) builder.edits.push({ file, start: 0, end: 0, text: `${texts.join('\n\n')}\n` });
  }
}

function secondRootText(exchange: Exchange, piece: Piece, { second }: Selection, back: string): string {
  const text = carriedText(exchange.builder.files, piece, (builder) => {
    dropLocals(builder, piece, second);
    for (const declaration of piece.declarations.filter((each) => second.has(each))) {
      cutReferences(exchange, builder, declaration, second, 'forward');
      for (const { start, end, text: path } of movedPaths(declaration, back))
        replace(builder, { file: piece.span.file, start, end }, path);
    }
  });
  return simplifyPaths(text);
}

/**
 * Moves declarations of a root module to a new one in `folder`, with a copy of what they use and what owns no object.
 * A reference between the two becomes an output and a variable. Throws `Immovable`.
 */
export function relocateIntoRoot(
  configuration: Configuration,
  schemas: Schemas,
  moved: ReadonlySet<Declaration>,
  folder: string,
): RootMove {
  const { files, root: scope } = configuration;
  const module: Module = scope.module ?? refuse('the root module is missing');
  const root = joinPath(module.folder, folder);
  const back = relativePath(root, module.folder);
  const backend = backendFor(files, module, fileName(root), back);
  const settings = [...encryptionOf(module), ...(backend ? [backend.original] : [])];
  const selection = select(configuration, module, moved, namedIn(module, settings.flatMap(attributesIn)));
  const inOrder = (units: ReadonlySet<Declaration>): Set<Declaration> =>
    new Set([...units].sort((a, b) => a.index - b.index));
  const [first, second] = [inOrder(selection.first), inOrder(selection.second)];
  checkSameMeaning(configuration, schemas, [...second], backend);
  const leaving = [...module.declarations.values()].filter((declaration) => {
    const unit = declaration.check ? module.declarations.get(`check.${declaration.check}`) : declaration;
    return (isManaged(declaration) || declaration.kind === 'data') && !!unit && !first.has(unit);
  });
  const records = recordsOf(files, module, leaving.filter(isManaged));
  const isGuarded = allowsRemoved(configuration);
  const pieces = piecesOf(files, module, selection, records.blocks, isGuarded);

  const builder = createEditBuilder(files);
  const exchange: Exchange = {
    builder,
    module,
    first,
    place: { schemas, scope, known: new Map(), depth: 0 },
    values: new Map(),
  };
  for (const piece of pieces.filter(({ goes }) => goes)) {
    if (piece.stays) dropLocals(builder, piece, first);
    else takeOut(builder, piece, isGuarded);
  }
  dropRequirements(configuration, builder, module, selection);
  const lostWaits = [...first]
    .map((unit) => ({ waiter: unit.address, targets: cutReferences(exchange, builder, unit, first, 'backward') }))
    .filter(({ targets }) => targets.length);

  const carried = pieces
    .filter(({ goes }) => goes)
    .map((piece) => ({ type: piece.block.type, text: secondRootText(exchange, piece, selection, back) }));
  const texts = (test: (type: string) => boolean): string[] =>
    carried.filter(({ type }) => test(type)).map(({ text }) => text);
  const values = [...exchange.values.values()];
  const flowing = (wanted: Handover['direction']): HandedValue[] =>
    values.filter(({ direction }) => direction === wanted);
  const newOutputs = (direction: Handover['direction']): string[] =>
    flowing(direction)
      .filter(({ hasOutput }) => !hasOutput)
      .map(outputText);
  for (const value of flowing('backward')) appendDeclaration(builder, module, 'variable', variableText(value, folder));
  for (const text of newOutputs('forward')) appendDeclaration(builder, module, 'output', text);
  writeRoot(builder, root, [...second].some(({ span }) => span.file.endsWith('.tofu')) ? 'tofu' : 'tf', {
    main: [
      ...settingsText(configuration, module, selection, backend),
      ...texts((type) => type === 'provider'),
      ...texts((type) => !['provider', 'variable', 'output'].includes(type)),
    ],
    variables: [
      ...texts((type) => type === 'variable'),
      ...flowing('forward').map((value) => variableText(value, back)),
    ],
    outputs: [...texts((type) => type === 'output'), ...newOutputs('backward')],
  });

  const storedPaths = leaving.flatMap((unit) => storedPathsIn(configuration, unit));
  const handoverOf = ({ output, variable, direction }: Handover): Handover => ({ output, variable, direction });
  return {
    first,
    second,
    builder,
    folder,
    relocation: {
      root,
      moved: new Map(leaving.map(({ address }) => [address, address])),
      handovers: values.map(handoverOf),
      respelt: storedPaths.map(({ address }) => address),
    },
    values: values.map((value) => ({
      ...handoverOf(value),
      code: value.code,
      isTyped: isTyped(value.shape),
      mayBeSensitive: value.isDoubtful,
    })),
    formerAddresses: records.formerAddresses,
    lostWaits,
    backend,
    isGuarded,
    doubtfulPaths: [...second].filter(hasDoubtfulPath).map(({ address }) => address),
  };
}
