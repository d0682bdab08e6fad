// The errors whose words tell their cause on any resource: those of Terraform and Terragrunt, and of a provider's setup.
import type { ErrorCause } from './model.js';
import { anyOf } from './phrases.js';

const UNKNOWN = '(cannot be (determined|computed)|until apply|known only after|not (yet )?known|unknown val)';

/** The first that fits counts. `^` is the start of the summary. */
const ROWS: readonly (readonly [ErrorCause, RegExp])[] = [
  [
    'interrupted',
    anyOf(
      '^(execution halted|Request cancelled|operation cancell?ed)',
      "': signal: (killed|interrupt|terminated)\\. Output:",
    ),
  ],
  // A command's output may quote any other error.
  ['provisioner-failed', anyOf('^[\\w-]+ provisioner error', 'Error running command', '^error executing "')],
  ['interrupted', anyOf('context cancell?ed', 'signal: (killed|interrupt|terminated)')],
  ['move-cycle', anyOf('^Cyclic dependency in move statements')],
  ['self-reference', anyOf('^Self-referen(tial|cing) ', 'self reference not allowed')],
  ['unit-cycle', anyOf('cycle detected during queue', 'dependency cycle (between|detected)', 'cycle detected in dep')],
  ['unit-without-outputs', anyOf('but detected no outputs')],
  ['unread-dependency', anyOf('There is no variable named "dependency"')],
  ['missing-state', anyOf('^Unable to find remote state', 'No stored state was found')],
  [
    'unknown-count',
    anyOf(
      `Invalid (count|for_each|enabled) argument…${UNKNOWN}`,
      '^Invalid (count|for_each) argument(?!.*(unsuitable|sensitive|ephemeral|null|must|cannot|can.t))',
      `The "(count|for_each)" (value|map|set) (depends on|includes)…${UNKNOWN}`,
      "value of 'count' cannot be computed|count can't reference (resource|module) variable",
    ),
  ],
  ['unknown-import', anyOf(`^Invalid import (id|identity) argument…${UNKNOWN}`)],
  ['inconsistent-function', anyOf('function returned an inconsistent result')],
  [
    'inconsistent-plan',
    anyOf(
      'produced (an )?inconsistent final plan',
      'to include new values learned so far',
      "diffs didn't match during apply",
    ),
  ],
  ['missing-crd', anyOf('Failed to determine GroupVersionResource', 'did not recognize GroupVersionKind')],
  ['provider-removed', anyOf('^Provider configuration not present', 'configuration for provider\\S+ is not present')],
  [
    'provider-on-localhost',
    anyOf(
      'dial tcp (127\\.0\\.0\\.1|\\[::1\\]|localhost)?:\\d',
      '(Get|Post|Put|Patch|Delete) "?https?://localhost[/:]',
    ),
  ],
  [
    'provider-unconfigured',
    anyOf(
      '^(Invalid provider configuration|Provider configuration: |Failed to construct REST client)',
      'provider (is |was |has )?not (been )?configured|unconfigured (\\w+ )?(provider|client)',
      'no configuration has been provided|no client config|Kubernetes cluster unreachable|system:anonymous',
      'cannot load Kubernetes client config|Cannot connect to the Docker daemon at unix',
      'cannot create the…client as there is an unknown configuration value',
      'default auth: cannot configure default credentials',
    ),
  ],
];

/** Terraform's own complaints about the source, the backend or `init`. Their details may sound like a cloud's. */
const ABOUT_SETUP = anyOf(
  '^(Error (acquiring|releasing|locking|loading|inspecting|refreshing)( the)? state(?!: \\d))',
  '^Failed to (load|query|install|download|get existing|read|save|persist|instantiate) (state|plugin|avail|provider|module|work|var|"|plan|the given)',
  '^(Backend |Module not|Module source|Unreadable module|Inconsistent dependency|Required plugins|Saved plan)',
  '^(Unsupported|Reference to|Missing (required|resource|newline|item|attribute)|Duplicate |Incorrect (attribute|value))',
  '^Invalid (index|reference|expression|function|template|value for (input )?variable|count|for_each|block|character)',
  '^(No value for required|Argument or block|Unclosed|Unterminated|Call to unknown|Error in function call)',
  '^(Instance cannot be destroyed|No configuration files)',
  '^(Cannot import non-existent|Resource already managed|Plugin did not respond)',
);

/** The source words the rest of these, and may say anything. */
const FAILED_CONDITION = anyOf(
  '^(Resource (pre|post)condition|Module output value|Check block|Invalid value for variable)',
);

export const isFailedCondition = (message: string): boolean => FAILED_CONDITION.test(message);

const NO_FILE = anyOf(
  'no such file or directory|no file exists at|could not archive missing',
  'cannot find the (file|path) specified|archive has not been created as it would be empty',
);

export const ownCauseIn = (message: string): ErrorCause | undefined =>
  ROWS.find(([, words]) => words.test(message))?.[0];

export const isAboutSetup = (message: string): boolean => ABOUT_SETUP.test(message);

export const lacksFile = (message: string): boolean => NO_FILE.test(message);

const NOTHING_FOUND = anyOf(
  'no matching|returned no results|empty result|found no |no results|did not return any|returned 0 |0 results',
  '\\bno\\b.{0,80}\\b(found|match)',
);

/** The words that only lookups use. They share the others with a cloud's refusal. */
export const findsNothing = (message: string): boolean => NOTHING_FOUND.test(message);
