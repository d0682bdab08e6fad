// Moves blocks into a module, out of one, or between two.
import { fileName, folderOf, type Declared } from '../../../parser/index.js';
import { fixedKeys } from '../../compare/index.js';
import {
  counted,
  listed,
  refuse,
  relocateAcrossModules,
  repetitionArgument,
  type Home,
  type ModuleMove,
  type Surroundings,
} from '../../editing/index.js';
import { folderOfRoot, type Original } from '../other-roots.js';
import { assuming, RISK, type Migration } from '../proposal.js';
import { scopesOf } from '../editable.js';
import { costsOf } from './modules/costs.js';
import { checkReads } from './modules/reads.js';
import type { MoveProposal } from './request.js';
import { printDestination, wholeAddress, type Departure } from './selected.js';

/** An edit to a module reaches each of its calls, of which the move is about one. */
function checkCalledOnce({ configuration, repository }: Original, { path, scope, module }: Home): void {
  const call = scope?.caller?.call;
  if (!call) return;
  const twin = scopesOf(configuration, module).find((other) => other !== scope);
  if (twin)
    refuse(
      `\`${path}\` shares its source with \`${twin.path}\`, which the move would change too`,
      twin.caller?.call.span,
    );
  const roots = repository.rootsReaching([module.folder]).filter((root) => root !== folderOfRoot(configuration));
  if (roots.includes(module.folder))
    refuse(`\`${module.folder}\` is also the module of a Terragrunt unit, which the move would change too`, call.span);
  const others = roots.length ? roots : repository.callersBeside(module.folder, folderOf(call.span.file));
  if (others.length)
    refuse(`\`${module.folder}\` is also used by ${listed(others, 3)}, which the move would change too`, call.span);
}

function surroundingsOf(before: Original, loosened: Surroundings['loosened']): Surroundings {
  const { configuration, repository } = before;
  const { runtime } = before.run.given;
  const hasInstance = ({ scope, declaration }: Declared, key: string | number): boolean => {
    const repetition = repetitionArgument(declaration.block);
    const fixed = repetition && scope.module && fixedKeys(runtime, scope.module, repetition);
    return fixed?.kind === 'listed' && fixed.keys.includes(key);
  };
  const isFreeFolder = (folder: string): boolean => {
    const inside = `${folder.toLowerCase()}/`;
    const paths = [...configuration.files.keys(), ...repository.loader().files.keys()];
    if (paths.some((path) => `${path.toLowerCase()}/`.startsWith(inside))) return false;
    const isItself = (path: string): boolean => fileName(path) === fileName(folder);
    const asFile = runtime.dataFiles.find(folderOf(folder), false, isItself);
    return !asFile.length && !runtime.dataFiles.find(folder, true, () => true).length;
  };
  return {
    schemas: runtime.schemas,
    seesCallersOf: repository.seesCallersOf,
    checkShared: (home) => checkCalledOnce(before, home),
    hasInstance,
    loosened,
    isFreeFolder,
  };
}

function titleOf(departures: readonly Departure[], { destination }: ModuleMove): string {
  const [first] = departures;
  const names = listed(departures.map(wholeAddress), 2);
  if (first && first.to.address !== first.declaration.address)
    return `Move ${names} to \`${printDestination(first.to)}\``;
  if (!destination.path) return `Move ${names} to the root module`;
  return `Move ${names} into ${destination.scope ? '' : 'a new module, '}\`${destination.path}\``;
}

function summaryOf(departures: readonly Departure[], { destination, added, removed, abandoned }: ModuleMove): string {
  const gained = [
    ['variable', added.variables],
    ['output', added.outputs],
  ] as const;
  const ports = gained.flatMap(([noun, count]) => (count ? counted(count, `new ${noun}`) : [])).join(' and ');
  const isOne = removed.length === 1;
  return [
    destination.scope ? '' : `The module is in \`${destination.module.folder}\`.`,
    ports ? `What crosses the border takes ${ports}.` : '',
    removed.length
      ? `${listed(removed, 3)} ${isOne ? 'has no reader left, and goes' : 'have no reader left, and go'}.`
      : '',
    ...abandoned.map(({ path }) => `Nothing is left in \`${path}\`, so it goes.`),
    departures.some(({ declaration }) => declaration.kind !== 'data')
      ? '`moved` blocks keep what exists.'
      : 'A data source needs no `moved` block.',
  ]
    .filter(Boolean)
    .join(' ');
}

function migrationOf(departures: readonly Departure[], { destination }: ModuleMove): Migration {
  const hasNewCall = !destination.scope || departures.some(({ declaration }) => declaration.kind === 'module');
  return {
    steps: hasNewCall ? ['Run `terraform init`, which installs a module by the address of its call.'] : [],
    plan: 'The next plan must show only that objects have moved.',
  };
}

/** Throws `Immovable`. The configuration may have cycles. */
export function acrossModules(
  before: Original,
  departures: readonly Departure[],
  loosened: Surroundings['loosened'] = new Set(),
): MoveProposal {
  const move = relocateAcrossModules(before.configuration, departures, surroundingsOf(before, loosened));
  checkReads(before, move);
  const addressMoves = departures.map((each) => ({ from: wholeAddress(each), to: printDestination(each.to) }));
  const proposal: MoveProposal = {
    kind: 'move',
    subject: addressMoves.map(({ to }) => to)[0] ?? '',
    title: titleOf(departures, move),
    summary: summaryOf(departures, move),
    costs: costsOf(departures, move),
    migration: migrationOf(departures, move),
    risk: RISK.sameValues,
    safety: 'safe',
    builder: move.builder,
    abandonedFolders: move.abandoned.map(({ module }) => module.folder),
    readdresses: new Map(addressMoves.map(({ from, to }) => [from, to])),
    addressMoves,
  };
  const unseen = move.homes
    .slice(1)
    .filter(({ scope, module }) => scope && !before.repository.seesCallersOf(module.folder));
  const assumptions = unseen.map(
    ({ module }) => `It assumes that nothing outside what was opened calls \`${module.folder}\`.`,
  );
  return { ...assuming(proposal, assumptions), addressMoves };
}
