import { codeSpan } from '../../parser/index.js';
import type { Cause, Caveat, Fault, Obstacle } from './cause.js';

const FAULTS: Readonly<Record<Fault, (subject: string) => string>> = {
  'null-in-string': () => 'a null value is put in a string',
  'not-a-string': () => 'a collection is used as a string',
  'not-a-condition': () => 'a condition is not true or false',
  'not-a-number': () => 'it cannot calculate with these values',
  'not-a-collection': () => 'it iterates over something that is not a collection',
  'no-members': () => 'it reads from a value that has no members',
  'no-such-member': (name) => `there is no ${name ? codeSpan(name) : 'such member'} to read`,
  'duplicate-key': () => 'two items have the same key',
  'bad-reference': (root) => `\`${root}\` is not a valid reference here`,
  'bad-arguments': (call) => `\`${call}()\` does not take these arguments`,
};

const OBSTACLES: Readonly<Record<Obstacle, string>> = {
  machine: 'depends on the machine that Terraform runs on',
  provider: 'is computed by a provider',
  'private-key': 'needs a private key',
  compression: "gives the bytes of Terraform's own compressor",
  unsupported: 'cannot be worked out here for these arguments',
};

const CAVEATS: Readonly<Record<Caveat, (decider: string) => string>> = {
  'may-be-empty': (decider) => `but whether the collection is empty depends on ${decider}`,
  'may-be-unused': (decider) => `but whether that is used depends on ${decider}`,
  'may-be-settled': (decider) => `but the answer may follow without it from ${decider}`,
  'part-may-be-known': () => 'though Terraform may know the part that is used',
  'test-may-be-known': () => 'though Terraform may know enough about it for this test',
  'may-be-promised': () => 'though Terraform may know that the value is not null',
  'may-be-refused': () => 'though Terraform may see from its type that the attempt fails',
  'may-have-tags': () => 'though its provider knows the tags if there are any',
  'may-be-the-same': () => 'though what is taken from it may stay the same',
  'provider-settings': () => 'and only the provider knows what its new settings change',
};

const UNREAD = { 'file-not-open': 'is not among the open files', 'file-outside': 'lies outside the repository' };

const VERBS = { replace: 'is replaced', update: 'is updated', change: 'changes' } as const;

/** A value that Terraform has and the source does not, as a noun. */
function nameOf(decider: Cause | undefined): string {
  switch (decider?.kind) {
    case 'no-value':
      return `\`${decider.id}\`, which has no value here`;
    case 'new-value':
      return `the new value of \`${decider.id}\``;
    case 'looked-up':
      return `what \`${decider.id}\` finds`;
    case 'stored':
      return `what the provider gives \`${decider.id}\``;
    case 'workspace':
      return 'the workspace';
    case 'too-large':
      return 'a value that is too large to work out here';
    case 'file-not-open':
    case 'file-outside': {
      const path = decider.path === undefined ? 'a sensitive path' : codeSpan(decider.path);
      return `\`${decider.call}()\` of ${path}, which ${UNREAD[decider.kind]}`;
    }
    case 'not-computed':
      return `\`${decider.call}()\`, which ${OBSTACLES[decider.obstacle]}`;
    default:
      return 'a value that only Terraform has';
  }
}

/** The cause as a clause, with code between backticks. */
function explainCause(cause: Cause): string {
  switch (cause.kind) {
    case 'fails':
      return `an expression fails (${FAULTS[cause.fault](cause.subject ?? '')})`;
    case 'apply-only':
      return `\`${cause.call}()\` is only evaluated during apply`;
    case 'plan-time':
      return '`plantimestamp()` differs on every plan';
    case 'too-large':
      return 'the configuration is too large to evaluate in full';
    case 'cycle':
      return 'it depends on a cycle, where Terraform stops';
    case 'whole-of-try':
      return `${explainCause(cause.of)}, and \`try()\` makes the whole of a partly unknown value unknown`;
    case 'qualified':
      return `${explainCause(cause.of)}, ${CAVEATS[cause.caveat](nameOf(cause.decider))}`;
    case 'missing-source':
      return `the source of \`${cause.id}\` is missing`;
    case 'undeclared':
      return `\`${cause.id}\` is not declared here`;
    case 'created':
      return `\`${cause.id}\` is being created`;
    case 'imported':
      return `\`${cause.id}\` is imported, and only the provider knows whether it then changes`;
    case 'new-value':
      return `\`${cause.id}\` gets a new value`;
    case 'update-or-replace':
      return `only the provider knows whether \`${cause.id}\` is updated in place or replaced`;
    case 'chosen':
      return `${cause.isPartial ? 'an instance of ' : ''}\`${cause.id}\` is being ${cause.action}d`;
    case 'may-not-exist':
      return `whether \`${cause.id}\` has instances depends on ${nameOf(cause.decider)}`;
    case 'up-to-provider':
      return `only the provider knows whether it fills in \`${cause.attribute}\` of \`${cause.id}\` while planning`;
    case 'no-schema':
      return `no provider schema here has \`${cause.attribute}\` of \`${cause.id}\``;
    case 'deferred':
      return `\`${cause.id}\` is read during apply${cause.origin ? `, since ${explainCause(cause.origin)}` : ''}`;
    case 'changes':
      return `\`${cause.id}\` ${cause.likely === 'replace' ? 'is likely replaced' : VERBS[cause.action]} through \`${cause.argument}\`, since ${explainCause(cause.origin)}`;
    case 'no-value':
    case 'looked-up':
    case 'stored':
    case 'workspace':
    case 'file-not-open':
    case 'file-outside':
    case 'not-computed':
      return `it depends on ${nameOf(cause)}`;
  }
}

/** Why the value is in doubt, as a clause. */
export function explain({ cause }: { readonly cause: Cause }): string {
  return explainCause(cause);
}
