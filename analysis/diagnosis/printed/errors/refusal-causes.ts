// What each reason for a failed step means to someone who has only the error.
import type { Refusal } from '../../../../parser/index.js';
import type { CauseWording } from './explanation.js';

const WAIT = 'the wait that it lacks';

export const REFUSAL_WORDINGS: Readonly<Record<Refusal, CauseWording>> = {
  'not-found': {
    kind: 'apply-failed',
    title: 'Something that it needs was not found',
    meaning:
      'The step named an object that did not exist at that moment. If a second apply passes, the two ran side by side.',
    remedy: 'Refer to that object instead of repeating its name, or add a `depends_on`.',
    gain: WAIT,
  },
  'not-enabled': {
    kind: 'apply-failed',
    title: 'A service was not enabled yet',
    meaning:
      'The cloud refuses calls to a service until it is switched on. No reference leads to the resource that does so, so Terraform runs both at once.',
    remedy: 'Add a `depends_on` on the resource that enables the service, or enable it beforehand.',
    gain: WAIT,
  },
  'not-permitted': {
    kind: 'apply-failed',
    title: 'A permission was missing',
    meaning:
      'A role or an identity lacked a permission at that moment. If this apply grants it, the step ran before the grant took effect.',
    remedy:
      'Add a `depends_on` on the policy or the grant: a reference to the role does not wait for those. If nothing here grants it, it is not about order.',
    gain: WAIT,
  },
  'not-ready': {
    kind: 'apply-failed',
    title: 'Something that it needs was not ready',
    meaning:
      'What the step builds on was there, but not yet usable. Another resource often completes it, such as an attachment or a validation.',
    remedy: 'Add a `depends_on` on the resource that completes it.',
    gain: WAIT,
  },
  'in-use': {
    kind: 'apply-failed',
    title: 'It is still in use',
    meaning:
      'The cloud does not remove an object while another uses it. Terraform destroys before it updates the users, and knows only of users that refer to it.',
    remedy:
      'For a replacement, use `create_before_destroy` and a new name. For a destroy, have each user refer to it, and remove those made outside Terraform.',
    gain: 'what still uses it',
  },
  'already-exists': {
    kind: 'apply-failed',
    title: 'The name is taken',
    meaning:
      'An object with this name or address exists already. It is the old one of a replacement, one that the cloud made on its own, or one outside this state.',
    remedy: 'Give a replacement a name of its own, as `name_prefix` does. Import an object that is not in the state.',
    gain: 'what holds the name',
  },
  'concurrent-change': {
    kind: 'apply-failed',
    title: 'Another operation was in progress',
    meaning:
      'The cloud takes one change at a time on this object or its parent. Terraform ran two, since nothing orders them.',
    remedy: 'Chain the two with `depends_on`. `-parallelism=1` shows whether that is the cause.',
    gain: 'what ran beside it',
  },
  'timed-out': {
    kind: 'apply-failed',
    title: 'A step timed out',
    meaning:
      'The object never reached the state that the provider waited for. It may need something that was not there yet, such as a route or a permission.',
    remedy: 'Add a `depends_on` on what it needs in order to start. If it is only slow, raise its `timeouts`.',
    gain: WAIT,
  },
  'provisioner-failed': {
    kind: 'apply-failed',
    title: 'A provisioner failed',
    meaning:
      'Terraform does not know what a command needs. The command starts as soon as the resource’s own references are ready.',
    remedy: 'If a second apply passes, add a `depends_on` on what the command uses.',
    gain: 'what it does not wait for',
  },
  'step-failed': {
    kind: 'apply-failed',
    title: 'A step failed',
    meaning: 'The message does not tell whether order is the cause. If a second apply passes with no change, it is.',
    remedy: 'In that case, add a `depends_on` on what was not ready.',
    gain: 'whether it lacks a wait',
  },
};
