/** What is wrong with an expression that raises an error. */
export type Fault =
  | 'null-in-string'
  | 'not-a-string'
  | 'not-a-condition'
  | 'not-a-number'
  | 'not-a-collection'
  | 'no-members'
  | 'no-such-member'
  | 'duplicate-key'
  | 'bad-reference'
  | 'bad-arguments';

/** Why a doubt about one value leaves only "cannot tell" for another. */
export type Caveat =
  | 'may-be-empty'
  | 'may-be-unused'
  | 'may-be-settled'
  | 'part-may-be-known'
  | 'test-may-be-known'
  | 'may-have-tags'
  | 'may-be-promised'
  | 'may-be-refused'
  | 'may-be-the-same'
  | 'provider-settings';

/** Why a function's result cannot be worked out from source. */
export type Obstacle = 'machine' | 'provider' | 'private-key' | 'compression' | 'unsupported';

/** Why a value is not a constant. Each `id` is a node's. */
export type Cause =
  | { readonly kind: 'fails'; readonly fault: Fault; readonly subject?: string | undefined }
  | { readonly kind: 'apply-only'; readonly call: string }
  | { readonly kind: 'not-computed'; readonly call: string; readonly obstacle: Obstacle }
  /** `path` is undefined where it is sensitive. */
  | { readonly kind: 'file-not-open' | 'file-outside'; readonly call: string; readonly path: string | undefined }
  | { readonly kind: 'plan-time' | 'too-large' | 'cycle' | 'workspace' }
  | { readonly kind: 'whole-of-try'; readonly of: Cause }
  /** `decider` is the value that Terraform has and the source does not. */
  | { readonly kind: 'qualified'; readonly caveat: Caveat; readonly of: Cause; readonly decider?: Cause | undefined }
  | { readonly kind: 'missing-source' | 'undeclared' | 'no-value' | 'looked-up' | 'stored'; readonly id: string }
  | { readonly kind: 'created' | 'imported' | 'new-value' | 'update-or-replace'; readonly id: string }
  | { readonly kind: 'chosen'; readonly id: string; readonly action: 'replace' | 'update'; readonly isPartial: boolean }
  | { readonly kind: 'may-not-exist'; readonly id: string; readonly decider: Cause | undefined }
  | { readonly kind: 'up-to-provider' | 'no-schema'; readonly id: string; readonly attribute: string }
  | { readonly kind: 'deferred'; readonly id: string; readonly origin: Cause | undefined }
  | {
      readonly kind: 'changes';
      readonly id: string;
      readonly action: 'replace' | 'update' | 'change';
      /** Set on a replacement that is not certain, and on a change that is expected to be an update. */
      readonly likely?: 'replace' | 'update' | undefined;
      readonly argument: string;
      readonly origin: Cause;
    };

/** The first cause of a chain, so that explanations do not grow with it. */
export function originOf(cause: Cause): Cause {
  if (cause.kind === 'whole-of-try' && 'origin' in cause.of) return originOf(cause.of);
  return 'origin' in cause ? (cause.origin ?? cause) : cause;
}
