// What each cause means to someone who has only the error.
import type { ErrorCause } from '../../../../parser/index.js';
import type { CauseWording } from './explanation.js';
import { REFUSAL_WORDINGS } from './refusal-causes.js';

const UNTANGLE = 'Remove one of the links, or move what both sides need into a third.';
const SETTINGS = 'what the provider is configured from';
const TWO_ROOTS =
  'If its settings come from a resource, apply that first with `-target`, and then give each its own root.';

const ROWS: Readonly<Record<ErrorCause, CauseWording>> = {
  cycle: {
    kind: 'cycle',
    title: 'Objects wait for each other',
    meaning: 'Each of them needs another to come first. Terraform cannot start with any.',
    remedy: UNTANGLE,
    gain: 'the loop and its fix',
  },
  'self-reference': {
    kind: 'cycle',
    title: 'A block refers to itself',
    meaning: 'It needs its own result before it exists. That is a cycle of one.',
    remedy: 'Use `self` in a provisioner. Elsewhere, put the value in a local.',
    gain: 'the reference and its fix',
  },
  'move-cycle': {
    kind: 'move-cycle',
    title: '`moved` blocks form a loop',
    meaning: 'Each move waits for another to bring or take its objects. So the objects have no final address.',
    remedy: 'Delete the move that has been applied already, or make the moves in two applies.',
    gain: 'the blocks on the loop',
  },
  'unit-cycle': {
    kind: 'cycle',
    title: 'Terragrunt units wait for each other',
    meaning: 'Their `dependency` and `dependencies` blocks form a loop. Terragrunt runs none of them.',
    remedy: UNTANGLE,
    gain: 'the units on the loop',
  },
  'unknown-count': {
    kind: 'unknown-count',
    title: '`count` is not known at plan time',
    meaning:
      'Terraform must list every instance while it plans. Here they depend on a value that exists only after an apply.',
    remedy:
      'Take keys and counts from variables or literals, and keep what is unknown in the values. `-target` gets past it only once.',
    gain: 'the chain to the unknown value, and a fix',
  },
  'unknown-import': {
    kind: 'unknown-count',
    title: 'An import’s id is not known at plan time',
    meaning: 'Terraform imports while it plans. This id depends on a value that exists only after an apply.',
    remedy: 'Build the id from variables or literals, or apply what it comes from first.',
    gain: 'what else is late',
  },
  'inconsistent-plan': {
    kind: 'inconsistent-plan',
    title: 'A value changed between plan and apply',
    meaning:
      'The plan promised one value, and the apply computed another. Usually a build rewrote a file or an archive in between; otherwise the provider has a bug.',
    remedy: 'Make what reads the file wait for the build with `depends_on`, or build before Terraform runs.',
    gain: 'the build or archive that it races',
  },
  'inconsistent-function': {
    kind: 'inconsistent-plan',
    title: 'A file changed between plan and apply',
    meaning:
      'A function read the file during plan, and got something else during apply. No `depends_on` can make a function wait.',
    remedy: 'Use an attribute of the resource that writes the file, or a data source that waits for it.',
    gain: 'the step that writes the file',
  },
  'missing-file': {
    kind: 'inconsistent-plan',
    title: 'A file is not there',
    meaning:
      'Functions and most data sources read during plan, before any resource has run. A file that the apply writes is not there yet.',
    remedy: 'Read it with a data source that has `depends_on` on the build. If nothing builds it, correct the path.',
    gain: 'the step that writes the file',
  },
  'provider-unconfigured': {
    kind: 'provider-unconfigured',
    title: 'A provider is not configured',
    meaning:
      'The provider started without the settings that it needs. That happens when they come from something that is still to be created or replaced.',
    remedy: TWO_ROOTS,
    gain: SETTINGS,
  },
  'provider-on-localhost': {
    kind: 'provider-unconfigured',
    title: 'A provider connects to localhost',
    meaning:
      'A provider whose host is empty or unknown falls back to localhost. That happens when the host comes from something that is still to be created or replaced.',
    remedy: TWO_ROOTS,
    gain: SETTINGS,
  },
  'provider-removed': {
    kind: 'provider-unconfigured',
    title: 'A provider was removed before its objects',
    meaning: 'The state has objects whose `provider` block is gone. Terraform needs that block to destroy them.',
    remedy: 'Put the block back, apply to destroy the objects, and remove it afterwards.',
    gain: 'whether the block is back',
  },
  'missing-output': {
    kind: 'missing-output',
    title: 'Another root lacks an output',
    meaning:
      'The state that is read here has no output of that name. Either that root does not declare it, or it was not applied since.',
    remedy: 'Correct the name, or add the output and apply that root first.',
    gain: 'which of the two it is',
  },
  'missing-state': {
    kind: 'missing-output',
    title: 'Another root has no state yet',
    meaning:
      'Nothing is stored where this root reads another’s state. That root has not been applied, or its key or workspace is another.',
    remedy: 'Apply that root first, or correct the backend settings of the read.',
    gain: 'the order in which to apply the roots',
  },
  'unit-without-outputs': {
    kind: 'missing-output',
    title: 'A dependency has no outputs yet',
    meaning:
      'Terragrunt reads a dependency’s outputs from its state, even for a plan. That unit has not been applied, or has no outputs.',
    remedy: 'Apply it first, or give the `dependency` block `mock_outputs` for the plan.',
    gain: 'the `dependency` block',
  },
  'unread-dependency': {
    kind: 'missing-output',
    title: 'A dependency’s outputs could not be read',
    meaning:
      'Terragrunt knows `dependency` only once it has read every dependency’s outputs, and never in `locals`. Another error usually says which one failed.',
    remedy: 'Apply the dependencies first, or give them `mock_outputs`. Read them in `inputs`, not in `locals`.',
    gain: 'the `dependency` block',
  },
  'empty-lookup': {
    kind: 'apply-failed',
    title: 'A lookup found nothing',
    meaning:
      'A data source is read during plan, unless it waits for something that changes. An object that the same apply creates is not there yet.',
    remedy:
      'Refer to the resource instead of looking it up, or give the data source a `depends_on` on what creates the object.',
    gain: 'what creates the object',
  },
  'missing-crd': {
    kind: 'apply-failed',
    title: 'The cluster does not know that kind yet',
    meaning:
      'The provider asks the cluster about a manifest’s kind while it plans. A definition that the same apply installs is not there yet.',
    remedy:
      'Apply what installs the definition first, with `-target` or from a root of its own. A `depends_on` is not enough.',
    gain: 'what installs the definition',
  },
  interrupted: {
    kind: 'other',
    title: 'The run was interrupted',
    meaning: 'It was cancelled or killed, which is not about the order of things.',
    remedy: 'Run it again.',
    gain: '',
  },
  ...REFUSAL_WORDINGS,
  other: {
    kind: 'other',
    title: 'Not about order',
    meaning: 'Nothing in its wording points to the order of things.',
    remedy: 'Follow the message itself.',
    gain: '',
  },
};

export function wordingOf(cause: ErrorCause, attribute: string | undefined): CauseWording {
  const isOfArgument = cause === 'unknown-count' && attribute;
  return isOfArgument ? { ...ROWS[cause], title: `\`${attribute}\` is not known at plan time` } : ROWS[cause];
}
