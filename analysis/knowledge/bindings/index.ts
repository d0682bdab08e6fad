import type { ProviderRelease } from '../../../parser/index.js';
import { AWS_BINDINGS } from './aws.js';
import { AZURE_BINDINGS } from './azure.js';
import type { Binding } from './binding.js';
import { GOOGLE_BINDINGS } from './google.js';

export type { Binding } from './binding.js';
export type { Conversion, Setting } from './conversion.js';
export {
  ENTRY_NAME,
  LIST_OF_IDS,
  LIST_OF_IDS_IN_A_LOOP,
  LIST_THAT_MAY_HOLD_IDS,
  MEANT_WHEN_EMPTY,
  SAME_IN_EVERY_ENTRY,
} from './entry-arguments.js';
export { SECURITY_GROUP_RULES } from './security-group-rules.js';

export const BINDINGS: readonly Binding[] = [...AWS_BINDINGS, ...AZURE_BINDINGS, ...GOOGLE_BINDINGS];

export function releaseFor({ owner, since }: Binding): ProviderRelease | undefined {
  return since ? { provider: owner.slice(0, owner.indexOf('_')), version: since } : undefined;
}

/** The owner's arguments that a new resource repeats: the one that says where it is, and the row's own. */
export function copiedArguments({ owner, copies = [] }: Binding): string[] {
  return [owner.startsWith('aws_') ? 'region' : 'project', ...copies];
}
