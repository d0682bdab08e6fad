import { fromSavedText, type Inputs } from '../../analysis/sharing/index.js';
import type { ChangedFile } from '../../analysis/workbench/index.js';

/** `unknot PATH` prints this fragment. Without the secret, the folder can be read but not written. */
const SERVED_ADDRESS = /^#workspace(?:=(\w+))?$/;
const STOPPED = 'The `unknot` command that served this folder has stopped. Run it again.';
const SUBJECT = 'The served folder';

/** What `unknot PATH` serves. */
export interface Disk {
  readonly name: string;
  /** The same in every run on this PATH. */
  readonly id: string;
  readonly inputs: Inputs;
  /** A sentence for each file or folder that was left out. */
  readonly notServed: readonly string[];
  readonly canSave: boolean;
}

interface FolderAnswer extends Pick<Disk, 'name' | 'id'> {
  readonly inputs: string;
  readonly notServed: readonly { readonly path: string; readonly reason: string }[];
  readonly isWritable: boolean;
}

export const isServedAddress = (hash: string): boolean => SERVED_ADDRESS.test(hash);
const secret = (): string | undefined => SERVED_ADDRESS.exec(location.hash)?.[1];

async function request(route: string, init?: RequestInit): Promise<string> {
  const response = await fetch(route, init).catch(() => Promise.reject(new Error(STOPPED)));
  const text = await response.text();
  if (response.ok) return text;
  throw new Error([403, 422].includes(response.status) ? text : 'No folder is being served here. Run `unknot PATH`.');
}

/** To `open`, the inputs' root is the one with the worst problem, which takes the server a while to find. */
export async function readDisk(purpose: 'open' | 'follow'): Promise<Disk> {
  const answer = JSON.parse(await request('folder.json')) as FolderAnswer | { readonly problem: string };
  if ('problem' in answer) throw new Error(answer.problem);
  const { name, id, inputs, notServed, isWritable } = answer;
  return {
    name,
    id,
    inputs: fromSavedText(purpose === 'open' ? await request('workspace.json') : inputs, SUBJECT),
    notServed: notServed.map(({ path, reason }) => `\`${path}\` ${reason}.`),
    canSave: isWritable && secret() !== undefined,
  };
}

/** Calls `onChange` whenever the disk may have changed, and so also on each new connection. Returns how to stop. */
export function watchDisk(onChange: () => void, onLost: () => void): () => void {
  let events: EventSource | undefined;
  // A browser allows six connections to one server, so a hidden tab gives its own back.
  const listenIfVisible = (): void => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource('changes');
    events.onopen = events.onmessage = () => onChange();
    events.onerror = () => onLost();
  };
  listenIfVisible();
  document.addEventListener('visibilitychange', listenIfVisible);
  return () => {
    document.removeEventListener('visibilitychange', listenIfVisible);
    events?.close();
  };
}

/** Writes all the changes or none. Throws an error with a sentence for the user. */
export async function writeDisk(changes: readonly ChangedFile[]): Promise<void> {
  const headers = { Authorization: `Bearer ${secret() ?? ''}`, 'Content-Type': 'application/json' };
  await request('save', { method: 'POST', headers, body: JSON.stringify(changes) });
}
