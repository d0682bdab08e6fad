// What `terragrunt stack generate` would write, worked out without writing it.
import { isAbsolute } from 'pathe';
import {
  addToGroup,
  distinct,
  fileName,
  folderOf,
  gap,
  headerSpan,
  isTerragruntEntry,
  isWithinFolder,
  joinPath,
  STACK_FILE,
  STACK_FOLDER,
  UNIT_FILES,
  type Block,
  type Diagnostic,
} from '../../../parser/index.js';
import { truthOf } from '../../evaluate/index.js';
import { pathInWorkspace } from '../place.js';
import type { Repository, Section, UnitContext, UnitFile } from './model.js';
import { isRemote } from './module.js';
import { faultsIn, STACK_SHAPE } from './schema.js';
import { blockSection, blocksOf, repeatsIn, textIn } from './sections.js';
import { foldersAround, type Copy, type StackedFiles } from './stacked-files.js';
import { contextOf, openUnitFile } from './unit-file.js';

const DEEPEST_STACK = 10;
const MOST_COPIES = 5000;

export interface Expansion {
  /** By the folder that each fills. */
  readonly copies: Map<string, Copy>;
  readonly units: string[];
  /** By folder, why a stack or a part of one cannot be read. */
  readonly unread: Map<string, Diagnostic[]>;
}

type RepositoryWith = (copies: ReadonlyMap<string, Copy>) => Repository;

const emptyExpansion = (): Expansion => ({ copies: new Map(), units: [], unread: new Map() });

function destinationOf(stack: string, block: Section): string | undefined {
  const path = textIn(block, 'path');
  const flag = block.get('no_dot_terragrunt_stack');
  const isBeside = flag ? truthOf(flag.value) : false;
  if (path === undefined || isBeside === undefined || isAbsolute(path) || !isWithinFolder(joinPath(path), '.'))
    return undefined;
  return joinPath(stack, isBeside ? '.' : STACK_FOLDER, path);
}

/** The files of units and stacks at or below a folder, each by its path from there. */
function entriesIn(files: StackedFiles, folder: string): string[] {
  const own = [...UNIT_FILES, STACK_FILE].filter((name) => files.text(joinPath(folder, name)) !== undefined);
  return distinct([...own, ...files.inputsBelow(folder).filter(isTerragruntEntry)]);
}

function localSourceOf({ disk, files, unit }: UnitContext, block: Section): string | undefined {
  const written = textIn(block, 'source');
  if (written === undefined || isRemote(written)) return undefined;
  const folder = pathInWorkspace(disk, unit, written);
  return entriesIn(files, folder).length ? files.originalFolderOf(folder) : undefined;
}

/** Terragrunt generates nothing where two units, or two stacks, share a name or a folder. */
function clashesAmong(file: UnitFile, stack: string, blocks: readonly Block[]): Diagnostic[] {
  const clashesIn = (what: string, keyOf: (block: Block) => string | undefined): Diagnostic[] =>
    repeatsIn(blocks.map((block) => [keyOf(block) ?? '', block])).map(([, block]) =>
      gap(
        'error',
        `An earlier block of this stack has the same ${what}, so Terragrunt fails. Change one.`,
        headerSpan(block),
      ),
    );
  return [
    ...clashesIn('name', ({ labels }) => labels[0]),
    ...clashesIn('`path`', (block) => destinationOf(stack, blockSection(file, block))),
  ];
}

/** Generating helps only with a source that has to be downloaded. */
function missingSourceGap(block: Section): Diagnostic {
  const written = textIn(block, 'source');
  const isLocal = written !== undefined && !isRemote(written);
  const remedy = isLocal
    ? 'Correct its path, or open a folder that holds it too.'
    : 'Run `terragrunt stack generate`, and check again.';
  return gap('warning', `${NO_SOURCE} ${remedy}`, block.span);
}

const NO_PATH = 'Only Terragrunt can work out the `path` of this block, so its units are left out.';
const NO_SOURCE = 'The `source` of this block is not among these files, so what it waits for is not known.';
const ENDLESS = `This stack is more than ${DEEPEST_STACK} deep or has more than ${MOST_COPIES} parts, so the rest is left out.`;

/** Returns the folders of the stacks that this one makes. */
function expandStack(repository: Repository, expansion: Expansion, stack: string, depth: number): string[] {
  const { copies, units, unread } = expansion;
  const context = contextOf(repository, stack);
  const { files } = context;
  const file = openUnitFile(context, joinPath(stack, STACK_FILE));
  if (!file) return [];
  for (const fault of faultsIn(files.originalOf(file.path), file.parsed, STACK_SHAPE)) addToGroup(unread, stack, fault);

  const byType = ['unit', 'stack'].map((type) => blocksOf(file.parsed, type));
  for (const fault of byType.flatMap((blocks) => clashesAmong(file, stack, blocks))) addToGroup(unread, stack, fault);

  const blocks = byType.flat().map((block) => blockSection(file, block));
  const parts = blocks.map((block) => ({
    block,
    source: localSourceOf(context, block),
    values: block.get('values')?.value,
  }));
  const inner: string[] = [];
  for (const { block, source, values } of parts) {
    const folder = destinationOf(stack, block);
    if (folder === undefined || depth > DEEPEST_STACK || copies.size > MOST_COPIES) {
      addToGroup(unread, stack, gap('warning', folder === undefined ? NO_PATH : ENDLESS, block.span));
      continue;
    }
    copies.set(folder, { source, values });
    // Without its source, what was generated earlier stands for it.
    const entries = entriesIn(files, source ?? folder);
    if (!entries.length) addToGroup(unread, folder, missingSourceGap(block));
    for (const entry of entries)
      (fileName(entry) === STACK_FILE ? inner : units).push(joinPath(folder, folderOf(entry)));
  }
  return inner;
}

function expandWithInner(repositoryWith: RepositoryWith, top: string): Expansion {
  const expansion = emptyExpansion();
  const repository = repositoryWith(expansion.copies);
  const depths = new Map([[top, 0]]);
  for (const [stack, depth] of depths) {
    for (const inner of expandStack(repository, expansion, stack, depth))
      if (!depths.has(inner)) depths.set(inner, depth + 1);
  }
  return expansion;
}

export const sourcesOf = ({ copies }: Expansion): Set<string> =>
  new Set([...copies.values()].flatMap(({ source }) => source ?? []));

/** A stack that another copies, or has generated, counts only as a part of that one. */
export function expandStacks(repositoryWith: RepositoryWith, folders: readonly string[]): Expansion {
  const expansions = new Map(folders.map((folder) => [folder, expandWithInner(repositoryWith, folder)]));
  const owners = new Map<string, string[]>();
  for (const [top, expansion] of expansions)
    for (const folder of [...expansion.copies.keys(), ...sourcesOf(expansion)]) addToGroup(owners, folder, top);
  const ownersOf = (stack: string): string[] => foldersAround(stack).flatMap((folder) => owners.get(folder) ?? []);
  // Stacks that copy each other are all kept, so that the limit names them.
  const isPart = (stack: string): boolean =>
    ownersOf(stack).some((owner) => !ownersOf(owner).includes(stack) && owner !== stack);

  const whole = emptyExpansion();
  for (const [top, { copies, units, unread }] of expansions) {
    if (isPart(top)) continue;
    for (const [folder, copy] of copies) whole.copies.set(folder, copy);
    for (const [folder, diagnostics] of unread) whole.unread.set(folder, diagnostics);
    whole.units.push(...units);
  }
  return whole;
}
