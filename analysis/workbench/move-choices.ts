// What a selection in the page stands for in a move, and where it could go.
import {
  addToGroup,
  isWithinModule,
  joinPath,
  parseAddress,
  relativePath,
  withoutInstanceKeys,
  type Scope,
} from '../../parser/index.js';
import { ALL_ROOTS, rootChoices, type Analysis } from '../diagnosis/index.js';
import { categoryOf } from '../knowledge/index.js';
import { holderOf, isBlock, isCall, outermostAmong } from '../view/index.js';

export interface MoveChoices {
  /** Of the blocks that the selection stands for. What lies in a selected module call goes with that. */
  readonly addresses: readonly string[];
  /** What is selected, and is no resource, data source or module call. */
  readonly unmovable: readonly string[];
  /** Whether an instance was selected, for which its block stands. */
  readonly hasInstance: boolean;
  /** The modules that could take them, with the root module as an empty path. */
  readonly modules: readonly string[];
  /** The folders of the other roots, from this one's. */
  readonly roots: readonly string[];
  /** Named after what is selected. The module is new or among `modules`, and the folder is free. */
  readonly likelyModule: string;
  readonly likelyRoot: string;
}

const STOCK_NAME = 'extracted';

/** What most of them are for, such as `network`. */
function nameFor(addresses: readonly string[]): string {
  const byName = new Map<string, string[]>();
  for (const address of addresses) {
    const { kind, type, module } = parseAddress(address);
    const name = kind === 'module' ? module.at(-1)?.name : categoryOf(type);
    if (name && name !== 'utility') addToGroup(byName, name, address);
  }
  return [...byName].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? STOCK_NAME;
}

function numbered(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

/** Undefined where there is no source to move. */
export function moveChoicesOf(analysis: Analysis, ids: readonly string[]): MoveChoices | undefined {
  const configuration = analysis.subject.evaluated?.configuration;
  if (!configuration) return undefined;
  const { scopes, root } = configuration;
  const own = outermostAmong(ids);
  const addresses = own.filter(isBlock);
  const calls = addresses.filter(isCall);

  const holders = new Set(addresses.map((address) => scopes.get(holderOf(address))));
  const [home] = holders.size === 1 ? holders : [];
  const canTake = (scope: Scope): boolean =>
    !!scope.module && !scope.downloaded && scope !== home && !calls.some((call) => isWithinModule(scope.path, call));

  const folder = root.module?.folder ?? '.';
  const others = rootChoices(analysis.project, analysis.root)
    .map((choice) => choice.root)
    .filter((other) => other !== ALL_ROOTS && other !== folder && configuration.loader.folders.includes(other));
  const name = nameFor(addresses);
  const holdsFiles = (path: string): boolean =>
    [...analysis.files.keys()].some((file) => file.startsWith(`${joinPath(folder, path)}/`));
  const modules = [...scopes.values()].filter(canTake).map(({ path }) => path);
  const isUnfit = (path: string): boolean => scopes.has(path) && !modules.includes(path);
  return {
    addresses,
    unmovable: own.filter((each) => !isBlock(each)),
    hasInstance: ids.some((each) => isBlock(each) && each !== withoutInstanceKeys(each)),
    modules,
    roots: others.map((other) => relativePath(folder, other)),
    likelyModule: numbered(`${home?.prefix ?? ''}module.${name}`, isUnfit),
    // The page holds nothing above the folder that was opened.
    likelyRoot: numbered(folder === '.' ? name : `../${name}`, holdsFiles),
  };
}
