import { chainOfWaits, type FindingReport, type LinkReport, type Place } from '../../analysis/index.js';
import type { EdgeKind } from '../../parser/index.js';
import { changeView, select, showAnswer, showNode, useWorkspace } from '../workspace/index.js';
import { ask } from './client.js';
import { useEngine } from './state.js';

/** Scrolls the editor to a place in the diagnosis, which during a simulation is a place in edited text. */
export async function revealPlace(place: Place | undefined): Promise<void> {
  const revealed =
    place && useWorkspace.getState().simulation.length ? await ask((api) => api.placeInSource(place)) : place;
  if (revealed) useWorkspace.setState({ revealed: { ...revealed }, activeFile: revealed.file });
}

/** With `pin`, the graph shows the node even if a fold or a filter would hide it, and turns to it. */
export async function selectNode(id: string, pin = false): Promise<void> {
  select({ kind: 'node', id });
  const details = await ask((api) => api.details(id));
  const { selection } = useWorkspace.getState();
  if (selection?.kind !== 'node' || selection.id !== id || selection.others) return;
  if (details && details.id !== id) select({ kind: 'node', id: details.id });
  if (pin) showNode(details?.id ?? id);
  await revealPlace(details?.location);
}

export async function selectEdge(path: readonly string[], pin = false, edgeKind?: EdgeKind): Promise<void> {
  select({ kind: 'edge', path, edgeKind });
  if (pin) changeView({ chosenEdge: path, pinned: [path[0] ?? '', path.at(-1) ?? ''] });
  const steps = (await ask((api) => api.steps(path, edgeKind))) ?? [];
  const written = steps.filter(({ location }) => location);
  // Two ways may begin with the same reference, so the step that gives this one its kind tells them apart.
  const telling = written.find(({ kind }) => kind === edgeKind) ?? written[0];
  await revealPlace(telling?.location);
}

/** Whether the finding asks for the edge between these two nodes. */
export const asksFor = ({ node, needs }: FindingReport, [from, to = '']: readonly string[]): boolean =>
  node === from && !!needs?.includes(to);

/** The list of findings follows the selection, and so turns to the one that asks for it. */
export function selectMissingEdge(path: readonly string[]): void {
  select({ kind: 'edge', path });
  const { result } = useEngine.getState();
  const findings = result.kind === 'diagnosed' ? result.summary.findings : [];
  void revealPlace(findings.find((finding) => asksFor(finding, path))?.location);
}

/** Draws what a finding, or a group of them, must wait for. */
export function showWaits(members: readonly FindingReport[]): void {
  showAnswer({ chain: chainOfWaits(members) });
  select(undefined);
  void revealPlace(members[0]?.location);
}

export function showChain(title: string, links: readonly LinkReport[], place?: Place): void {
  const [first, second] = links;
  if (first && !second) return void selectNode(first.node, true);
  showAnswer({ chain: { title, ids: links.map(({ node }) => node) } });
  select(undefined);
  void revealPlace(place);
}
