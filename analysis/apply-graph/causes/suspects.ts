// Which changes may explain another.
import type { PlannedInstance } from '../run.js';
import type { Effect } from './effects.js';
import { joinSources, type ChangeSource, type Source } from './sources.js';
import { TRIGGERS, type ArgumentTracer, type TracedArgument } from './tracer.js';

/** The reasons that Terraform gives for a change which comes from the values of its arguments. */
const REASONS_FROM_VALUES = ['replace_because_cannot_update', 'read_because_config_unknown'];

export interface Suspects {
  /** The arguments that bring the change about. */
  readonly deciding: readonly TracedArgument[];
  readonly changes: readonly ChangeSource[];
  /** Whether nothing else could explain it. */
  readonly isExhaustive: boolean;
}

const sourcesOf = (traced: readonly TracedArgument[]): Source[] => joinSources(traced.map(({ sources }) => sources));

function changesWith(sources: readonly Source[], ...effects: Effect[]): ChangeSource[] {
  return sources.filter((each) => each.kind === 'change').filter(({ effect }) => effects.includes(effect));
}

/** Where some arguments force a replacement, the others do not explain it. */
function throughArguments(instance: PlannedInstance, trace: ArgumentTracer): Suspects {
  const { forcedBy, differs = [], unknown = [] } = instance;
  const deciding = (forcedBy ?? [...differs, ...unknown]).flatMap((name) => trace(instance, name) ?? []);

  const ofUnknown = sourcesOf(deciding.filter(({ name }) => unknown.includes(name)));
  const unknowns = changesWith(ofUnknown, 'unknown');
  // A variable or a literal is never unknown.
  const hasOtherWay = ofUnknown.some(({ kind }) => kind === 'volatile' || kind === 'hidden');
  const isGuessed = deciding.some(({ isGuess }) => isGuess);
  if (unknowns.length) return { deciding, changes: unknowns, isExhaustive: !hasOtherWay && !isGuessed };

  const sources = sourcesOf(deciding);
  const changes = changesWith(sources, 'differs');
  const showsAll = !deciding.some(({ hidesLiterals }) => hidesLiterals);
  return { deciding, changes, isExhaustive: showsAll && sources.length === changes.length };
}

function throughTriggers(instance: PlannedInstance, trace: ArgumentTracer): Suspects {
  const triggers = trace(instance, TRIGGERS);
  const deciding = triggers ? [triggers] : [];
  const changed = changesWith(sourcesOf(deciding), 'unknown', 'differs');
  const changes = changed.length ? changed : changesWith(sourcesOf(deciding), 'pending');
  return { deciding, changes, isExhaustive: true };
}

export function suspectsOf(
  instance: PlannedInstance,
  trace: ArgumentTracer,
  awaitedBy: (reader: PlannedInstance) => Source[],
): Suspects {
  const { reason, action } = instance;
  if (reason === 'replace_by_triggers') return throughTriggers(instance, trace);
  if (reason === 'read_because_dependency_pending') {
    const pending = changesWith(awaitedBy(instance), 'unknown', 'differs', 'pending');
    // Another lookup only hands on what that waits for.
    const managed = pending.filter((change) => change.instance.parsed.kind === 'resource');
    return { deciding: [], changes: managed.length ? managed : pending, isExhaustive: true };
  }
  const isFromValues = reason ? REASONS_FROM_VALUES.includes(reason) : action !== 'create' && action !== 'unknown';
  return isFromValues ? throughArguments(instance, trace) : { deciding: [], changes: [], isExhaustive: false };
}
