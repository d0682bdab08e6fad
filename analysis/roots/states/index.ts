// Which root's state each data source reads.
import { gap, type Diagnostic, type ModuleLoader, type Site } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import { BACKEND_SETTINGS, STATE_READERS } from '../../knowledge/index.js';
import type { Given, Supplies } from '../../predict/index.js';
import type { OutputRead } from '../output-read.js';
import { writtenAt, type RootSource } from '../root-source.js';
import type { Survey } from '../survey.js';
import { hasUnseenFiles } from '../unseen-files.js';
import { identityOf, type BackendSettings, type StateIdentity } from './identity.js';
import { matchState, stateRead } from './match.js';
import { ownBackendOf } from './own-backend.js';
import { lookupsIn, lookupsWith, type Lookup } from './reads.js';

export { compareStates, ownStateOf } from './own-state.js';
export type { StateIdentity } from './identity.js';
export { readsState } from './reads.js';

export interface StateWait {
  readonly from: string;
  readonly to: string;
  readonly site: Site;
  readonly isDoubtful: boolean;
  /** The workspace of `to` that is read. Undefined where it cannot be told. */
  readonly workspace: string | undefined;
}

export interface StateWaits {
  readonly waits: StateWait[];
  readonly reads: OutputRead[];
  readonly diagnostics: Diagnostic[];
}

interface Owner {
  readonly root: string;
  readonly identity: StateIdentity;
}

function unknownBackend({ type, backend }: StateIdentity, span: Diagnostic['span']): Diagnostic[] {
  const message = `The backend \`${type ?? ''}\` is not known to Unknot, so no root is matched by it.`;
  return type && !backend ? [gap('warning', message, span)] : [];
}

function unknownSettings({ type = '', names }: BackendSettings, span: Diagnostic['span']): Diagnostic[] {
  const known = BACKEND_SETTINGS.get(type);
  const strange = names.filter((name) => known && !known.has(name));
  return strange.map((name) => {
    const message = `The setting \`${name}\` of the backend \`${type}\` is not known to Unknot, and may change which state is meant. Check its spelling.`;
    return gap('warning', message, span);
  });
}

function ownerOf(survey: Survey, source: RootSource, { diagnostics }: StateWaits): Owner {
  const { root, loader, unit } = source;
  const settings = ownBackendOf(source, hasUnseenFiles(loader, survey, root));
  const identity = identityOf(settings, survey.disk, root);
  const span = settings.span && writtenAt(source, settings.span);
  diagnostics.push(...unknownBackend(identity, span), ...unknownSettings(settings, span));
  return { root, identity: unit?.restsOnGuess ? { ...identity, mayBeRenamed: true } : identity };
}

function resolve({ disk }: Survey, owners: readonly Owner[], from: string, lookup: Lookup, result: StateWaits): void {
  const { site, settings, workspace, surelyExists, id, address, uses } = lookup;
  const read = stateRead(identityOf(settings, disk, from), workspace);
  result.diagnostics.push(...unknownSettings(settings, site));
  const unknown = unknownBackend(read.identity, site);
  if (unknown.length) return void result.diagnostics.push(...unknown);
  const noSuchWorkspace = `\`${site.attribute}\` asks for a workspace that its backend's settings do not allow. Correct its \`workspace\`.`;
  if (!read.places.size) return void result.diagnostics.push(gap('warning', noSuchWorkspace, site));

  const matches = owners.map(({ root, identity }) => ({ root, match: matchState(identity, read) }));
  const found = matches.flatMap(({ root, match }) => (match.kind === 'found' ? [{ ...match, root }] : []));
  const proven = found.filter(({ isSure, isDirect }) => isSure && isDirect);
  const candidates = proven.length ? proven : found;
  // A root that reads its own backend is reading another workspace.
  for (const { root: to, isSure, workspace } of candidates.filter(({ root }) => root !== from)) {
    const link = { from, to, isDoubtful: !isSure || !surelyExists || candidates.length > 1 };
    result.waits.push({ ...link, site, workspace });
    result.reads.push({ ...link, kind: 'state', lookup: id, instance: address, uses });
  }

  const untold = matches.filter(({ root, match }) => match.kind === 'untold' && root !== from).map(({ root }) => root);
  if (!untold.length || found.some(({ isSure }) => isSure)) return;
  const isReadUntold = !settings.type || [...read.places.values()].includes(null);
  const reason = isReadUntold
    ? 'Its settings rest on a value that is not here. If that is a variable, give it with `--var` or a variable file.'
    : 'Too little of that backend is written in the source.';
  const message = `It cannot be told whether \`${site.attribute}\` in \`${from}\` reads the state of ${listed(untold, 3)}. ${reason}`;
  result.diagnostics.push({ ...gap('warning', message, site), code: 'untold-state' });
}

/** Most repositories of units have no such data source, and are spared a copy of each module. */
function mayReadState({ files }: ModuleLoader, { units }: Survey): boolean {
  const generated = [...units.values()].flatMap((unit) => unit.generated.map(({ text }) => text));
  return [...files.values(), ...generated].some((text) => STATE_READERS.test(text));
}

/** A read that surely matches no root is of a state that is kept elsewhere, and no gap. */
export async function stateWaits(
  loader: ModuleLoader,
  survey: Survey,
  sourceOf: (root: string) => RootSource,
  supplies: Supplies,
): Promise<StateWaits> {
  const result: StateWaits = { waits: [], reads: [], diagnostics: [] };
  if (survey.roots.length < 2 || !mayReadState(loader, survey)) return result;
  let owners: Owner[] | undefined;
  for (const root of survey.roots) {
    const lookups = await lookupsIn(sourceOf(root), supplies);
    if (!lookups)
      result.diagnostics.push(
        gap('warning', `\`${root}\` is past a limit, so the states that it reads are not known.`),
      );
    for (const lookup of lookups ?? []) {
      owners ??= survey.roots.map((each) => ownerOf(survey, sourceOf(each), result));
      resolve(survey, owners, root, lookup, result);
    }
  }
  return result;
}

/** The reads alone, for a caller that cannot wait for each root's own runtime. */
export function stateReads(
  loader: ModuleLoader,
  survey: Survey,
  sourceOf: (root: string) => RootSource,
  runtime: Given['runtime'],
): OutputRead[] {
  const result: StateWaits = { waits: [], reads: [], diagnostics: [] };
  if (survey.roots.length < 2 || !mayReadState(loader, survey)) return [];
  const owners = survey.roots.map((root) => ownerOf(survey, sourceOf(root), result));
  for (const root of survey.roots)
    for (const lookup of lookupsWith(sourceOf(root), runtime)) resolve(survey, owners, root, lookup, result);
  return result.reads;
}
