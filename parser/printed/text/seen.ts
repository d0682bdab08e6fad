import type { Statement } from '../statement.js';
import { readInstanceLine } from './progress.js';

/** What the lines so far have shown. It tells Terraform's own lines from those of a value. */
export interface Seen {
  readonly addresses: Set<string>;
  /** How each line began that a provisioner printed. The error of one that fails says them again, wrapped. */
  readonly output: Set<string>;
  /** These three are about the present command. */
  hasChanges?: boolean;
  hasSteps?: boolean;
  isAmongOutputs?: boolean;
}

export const beginningOf = (text: string): string => text.slice(0, 200).replace(/\W+/g, '').slice(0, 24);

export function remember(seen: Seen, statement: Statement): void {
  switch (statement.kind) {
    case 'change':
      if (statement.change) seen.addresses.add(statement.change.address);
      seen.hasChanges = true;
      return;
    case 'progress':
      seen.hasSteps ||= statement.action !== 'read';
      return;
    case 'command':
    case 'folder':
    case 'version':
    case 'plan':
      seen.hasChanges = seen.hasSteps = seen.isAmongOutputs = false;
      return;
    default:
      return;
  }
}

export function isOfKnownInstance(text: string, { addresses }: Seen): boolean {
  const about = readInstanceLine(text);
  return !!about && about.kind !== 'output' && addresses.has(about.address);
}
