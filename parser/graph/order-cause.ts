import type { Site } from './site.js';

/** What an apply does to one instance, or to several instances of one resource. */
export interface InstanceOperation {
  readonly address: string;
  readonly does: 'create' | 'update' | 'read' | 'destroy' | 'destroy-old' | 'forget' | 'check';
}

/** Where an object has its `create_before_destroy` from. */
export type FlagOrigin = 'source' | 'dependent' | 'state' | 'deposed';

/** Why an apply orders two operations of which one destroys. */
export interface OrderCause {
  readonly kind: 'order';
  readonly waiter: InstanceOperation;
  readonly awaited: InstanceOperation;
  /** The dependency behind it. There is none between the two halves of a replacement. */
  readonly stored?: { readonly dependent: string; readonly dependency: string; readonly isInSource: boolean };
  /** Set where `create_before_destroy` on the waiter has turned the usual order round. */
  readonly flag?: FlagOrigin;
  readonly sites: readonly Site[];
}
