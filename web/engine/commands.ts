import type { FixReport, LinkReport, Place } from '../../analysis/index.js';
import { changeView, notify, select, simulate, useWorkspace } from '../workspace/index.js';
import { ask, useEngine } from './client.js';

/** Scrolls the editor to a place in the diagnosis, which during a simulation is a place in edited text. */
export async function revealPlace(place: Place | undefined): Promise<void> {
  const revealed =
    place && useWorkspace.getState().simulation.length ? await ask((api) => api.placeInSource(place)) : place;
  if (revealed) useWorkspace.setState({ revealed: { ...revealed }, activeFile: revealed.file });
}

/** With `pin`, the graph shows the node even if a fold or a filter would hide it. */
export async function selectNode(id: string, pin = false): Promise<void> {
  select({ kind: 'node', id });
  if (pin) changeView({ pinned: [id] });
  await revealPlace((await ask((api) => api.details(id)))?.location);
}

export async function selectEdge(path: readonly string[]): Promise<void> {
  select({ kind: 'edge', path });
  await revealPlace((await ask((api) => api.steps(path))).find(({ location }) => location)?.location);
}

export function showChain(chain: readonly LinkReport[], place: Place | undefined): void {
  const lit = chain.slice(0, 60).map(({ node }) => node);
  useWorkspace.setState({ lit, selection: undefined });
  changeView({ pinned: lit });
  void revealPlace(place);
}

export async function simulateFix({ id, title, kind, cut }: FixReport): Promise<void> {
  if (kind === 'manual') return simulate([{ title, edits: [], cuts: cut.map(({ from, to }) => ({ from, to })) }]);
  const { result } = useEngine.getState();
  const step = await ask((api) => api.stepFor(id));
  // A second click would otherwise put the same edits on text that already has them.
  if (useEngine.getState().result !== result || useEngine.getState().isBusy) return;
  if (step) simulate([step]);
  else
    notify('input', {
      tone: 'caution',
      text: 'On a closer look that fix does not apply: it would break something or tie a new knot.',
    });
}

export async function simulateFixAll(): Promise<void> {
  const { result } = useEngine.getState();
  useEngine.setState({ isBusy: true });
  const steps = await ask((api) => api.fixAll());
  if (useEngine.getState().result !== result) return;
  if (steps.length) simulate(steps);
  else useEngine.setState({ isBusy: false });
}
