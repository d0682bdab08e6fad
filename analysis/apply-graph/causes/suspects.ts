// Which changes may explain another.
import { isConfigured, type PlannedInstance } from '../run.js';
import type { Effect } from './effects.js';
import { isUnknownChange, joinSources, unsureSources, type ChangeSource, type Source } from './sources.js';
import { countsAsUnknown, TRIGGERS, type ArgumentTracer, type TracedArgument } from './tracer.js';

/** The reasons that Terraform gives for a change which comes from the values of its arguments. */
const REASONS_FROM_VALUES = ['replace_because_cannot_update', 'read_because_config_unknown'];

/** The argument that an instance is removed for. */
const REPETITIONS: Readonly<Record<string, string>> = {
  delete_because_count_index: 'count',
  delete_because_each_key: 'for_each',
};

export interface Suspects {
  /** The arguments that bring the change about. */
  readonly deciding: readonly TracedArgument[];
  readonly changes: readonly ChangeSource[];
  /** Whether nothing else could explain it. */
  readonly isExhaustive: boolean;
}

const NO_SUSPECTS: Suspects = { deciding: [], changes: [], isExhaustive: false };

const sourcesOf = (traced: readonly TracedArgument[]): Source[] => joinSources(traced.map(({ sources }) => sources));

function changesWith(sources: readonly Source[], ...effects: Effect[]): ChangeSource[] {
  return sources.filter((each) => each.kind === 'change').filter(({ effect }) => effects.includes(effect));
}

/** Where only a part of the argument forces the replacement, a source may reach another. */
function forcingPartOf({ forcedByPart, forcedByKnownPart }: PlannedInstance, traced: TracedArgument): TracedArgument {
  const { name, sources } = traced;
  if (!forcedByPart?.includes(name)) return traced;
  const possible = forcedByKnownPart?.includes(name) ? sources.filter((each) => !isUnknownChange(each)) : sources;
  return { ...traced, sources: unsureSources(possible) };
}

/** Where some arguments force a replacement, the others do not explain it. */
function throughArguments(instance: PlannedInstance, trace: ArgumentTracer): Suspects {
  const { forcedBy, differs = [], unknown = [], drifted } = instance;
  const traced = (forcedBy ?? [...differs, ...unknown]).flatMap((name) => trace(instance, name) ?? []);
  const deciding = traced.map((each) => forcingPartOf(instance, each));
  const sources = sourcesOf(deciding).filter(({ kind }) => kind !== 'provider');
  const changes = changesWith(sources, 'differs');

  const ofUnknown = sourcesOf(deciding.filter(({ name }) => countsAsUnknown(instance, name)));
  const unknowns = changesWith(ofUnknown, 'unknown');
  // A variable or a literal is never unknown.
  const hasOtherWay = ofUnknown.some(({ kind }) => kind === 'volatile' || kind === 'hidden');
  const isGuessed = deciding.some(({ isGuess }) => isGuess);
  // A value that differs forces a replacement as well as an unknown one.
  const besides = forcedBy && unknowns.some(({ isSure }) => isSure) ? changes.filter(({ isSure }) => isSure) : [];
  if (unknowns.length)
    return { deciding, changes: [...unknowns, ...besides], isExhaustive: !hasOtherWay && !isGuessed };

  const showsAll = !drifted && !deciding.some(({ hidesLiterals }) => hidesLiterals);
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
  const repetition = REPETITIONS[reason ?? ''];
  const repeating = repetition && trace(instance, repetition);
  if (repeating) return { deciding: [repeating], changes: [], isExhaustive: false };
  if (!isConfigured(instance)) return NO_SUSPECTS;
  const isFromValues = reason ? REASONS_FROM_VALUES.includes(reason) : action !== 'create' && action !== 'unknown';
  return isFromValues ? throughArguments(instance, trace) : NO_SUSPECTS;
}
