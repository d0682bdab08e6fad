// Code that the rest of the repository shares by a link, or calls from outside what was opened.
import {
  addToGroup,
  createModuleLoader,
  derivedOf,
  distinct,
  fileName,
  folderOf,
  isConfigurationPath,
  joinPath,
  localCalls,
} from '../../parser/index.js';
import { isSearched } from './file-names.js';
import { unlessUnreadable, type FileSource } from './file-source.js';
import type { Project } from './project.js';

const MOST_FOLDERS = 50_000;
const LARGEST_FILE = 1_000_000;

interface Listing {
  readonly paths: readonly string[];
  /** By the file that they lead to. */
  readonly links: ReadonlyMap<string, readonly string[]>;
}

const identityIn = ({ identityOf }: FileSource, path: string): string =>
  unlessUnreadable(() => identityOf?.(path)) ?? path;

/** Only a source on disk has links, or more than was opened. */
function listRepository({ source }: Project): Listing {
  const paths: string[] = [];
  const links = new Map<string, string[]>();
  const folders = source.identityOf ? [source.top] : [];
  for (const folder of folders) {
    for (const { name, kind } of unlessUnreadable(() => source.list(folder)) ?? []) {
      const path = joinPath(folder, name);
      if (kind === 'folder' && isSearched(name) && folders.length < MOST_FOLDERS) folders.push(path);
      if (kind === 'folder' || !isConfigurationPath(name) || (kind === 'link' && source.isOutside?.(path))) continue;
      paths.push(path);
      if (kind === 'link') addToGroup(links, identityIn(source, path), path);
    }
  }
  return { paths, links };
}

/** The paths under which other folders have the very same file. */
export function namesElsewhere(project: Project, file: string): string[] {
  const { source } = project;
  const { paths, links } = derivedOf(project, listRepository);
  const identity = identityIn(source, file);
  const linked = links.get(identity);
  if (!linked) return [];
  const original = paths.filter((path) => identity.endsWith(fileName(path)) && identityIn(source, path) === identity);
  const own = identityIn(source, folderOf(file));
  return distinct([...linked, ...original]).filter((path) => identityIn(source, folderOf(path)) !== own);
}

/** The folders that call a module, by whichever path, other than `known`. */
export function callersBeside(project: Project, folder: string, known: string): string[] {
  const { source } = project;
  const [identity, knownIdentity] = [identityIn(source, folder), identityIn(source, known)];
  const names = [folder, identity].map((path) => path.split(/[/\\]/).at(-1));
  const endings = names.flatMap((name) => [`/${name}"`, `/${name}/"`]);
  const mentioning = new Map<string, string>();
  for (const path of derivedOf(project, listRepository).paths) {
    const isSmall = (): boolean => (source.sizeOf(path) ?? Infinity) < LARGEST_FILE;
    const text = project.files.get(path) ?? unlessUnreadable(() => (isSmall() ? source.read(path) : undefined));
    if (text && endings.some((ending) => text.includes(ending))) mentioning.set(path, text);
  }
  const loader = createModuleLoader(mentioning);
  const calls = localCalls(loader, loader.folders, []).filter((each) => identityIn(source, each.folder) === identity);
  const callers = distinct(calls.map(({ call }) => folderOf(call.span.file)));
  return callers.filter((caller) => identityIn(source, caller) !== knownIdentity);
}
