import { chooseRoot, useWorkspace, type WorkspaceState } from '../workspace/index.js';
import { ask, updateAfter, updateNow } from './client.js';
import { showLastError } from './last-error.js';

const TYPING_PAUSE = 120;

let lastChange = -Infinity;

/** The first key after a pause is diagnosed at once, and a burst when it ends. */
function follow(state: WorkspaceState, previous: WorkspaceState): void {
  if (state.revision === previous.revision) return;
  const isTyping = state.files !== previous.files && state.past.at(-1)?.action === 'type';
  const isInBurst = performance.now() - lastChange <= 2 * TYPING_PAUSE;
  lastChange = performance.now();
  if (isTyping && isInBurst) updateAfter(TYPING_PAUSE);
  else updateNow();
}

/** The root is then kept as chosen, so that mending its cycle does not turn the page to another. */
async function turnToRootOfError(): Promise<void> {
  const { revision } = useWorkspace.getState();
  const root = await ask((api) => api.rootOfError());
  const now = useWorkspace.getState();
  if (root !== undefined && root !== now.root && revision === now.revision) chooseRoot(root);
  await showLastError();
}

export function startEngine(): void {
  updateNow();
  useWorkspace.subscribe(follow);
  useWorkspace.subscribe(({ errorsGiven }, before) => {
    if (errorsGiven !== before.errorsGiven) void turnToRootOfError();
  });
}
