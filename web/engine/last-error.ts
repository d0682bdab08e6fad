import { errorEntriesOf, type ErrorEntry, type Summary } from '../../analysis/index.js';
import { showAnswer, useWorkspace } from '../workspace/index.js';
import { ask } from './client.js';
import { revealPlace, showChain, showWaits } from './commands.js';
import { useEngine } from './state.js';

export const CHAIN_OF_ERROR = 'The chain behind the error';

/** An `Error: Cycle` has no entry, since its cycle is first anyway. */
function lastEntryOf(summary: Summary): ErrorEntry | undefined {
  const last = summary.reported?.findLast(({ kind, isMended }) => kind !== 'other' && !isMended);
  if (!last || last.cause === 'cycle') return undefined;
  const entries = errorEntriesOf([summary]);
  const isOfLast = ({ error }: ErrorEntry): boolean => error.finding === last.finding && error.cause === last.cause;
  return entries.findLast(isOfLast) ?? entries[0];
}

function show({ error, explaining }: ErrorEntry, { cycles }: Summary): void {
  const cycle = cycles.find(({ id }) => id === error.cycle);
  const { finding, members = [] } = explaining ?? {};
  const chain = finding?.chain ?? error.chain ?? [];
  if (cycle) showAnswer({ whole: false, cycleMember: cycle.members[0] });
  else if (finding?.needs?.length) showWaits(members);
  else if (chain.length > 1) showChain(CHAIN_OF_ERROR, chain, finding?.location ?? error.source);
  // Selecting the block would lay its details over the suspects.
  else void revealPlace(error.source);
}

/** Turns the picture and the editor to what explains the last error, unless the user has moved on. */
export async function showLastError(): Promise<void> {
  const { revision } = useWorkspace.getState();
  // It is answered only once the diagnosis is in.
  await ask(() => Promise.resolve());
  const { result } = useEngine.getState();
  const now = useWorkspace.getState();
  if (result.kind !== 'diagnosed' || now.revision !== revision || now.selection) return;
  const entry = lastEntryOf(result.summary);
  if (entry) show(entry, result.summary);
}
