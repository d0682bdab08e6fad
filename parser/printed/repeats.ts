// Wrappers say an error again: Terragrunt in its closing summary, a test in its failure, an action in a note.
import type { Command } from './command.js';

type Said = Command['errors'][number];

function keyOf(said: Said): string {
  if (said.kind === 'cycle') return said.members.toSorted().join();
  const { summary, detail, address, place } = said.error;
  // Without a box, the end of the detail is anyone's guess.
  const [paragraph = ''] = (address ?? place) ? [] : detail.split('\n\n', 1);
  return [summary, address, place?.file, place?.line, paragraph].join('|').replace(/\s+/g, '');
}

const isLastResort = (said: Said): boolean => said.kind === 'error' && !!said.isLastResort;

export interface StreamCommands {
  readonly isUnnamed: boolean;
  readonly commands: readonly Command[];
}

/** A retry that fails in the same way has a plan or a run of its own, and keeps its error. */
export function withEachErrorOnce(streams: readonly StreamCommands[]): Command[] {
  const hasRealError = streams.some(({ commands }) => commands.some(({ errors }) => !errors.every(isLastResort)));
  const named = streams.flatMap(({ isUnnamed, commands }) => (isUnnamed ? [] : commands));
  const ofNamed = new Set(named.flatMap(({ errors }) => errors.map(keyOf)));
  const earlier = new Set<string>();

  const ownErrors = ({ folder = '', errors, hasPlan, progress }: Command, isUnnamed: boolean): Said[] => {
    const own = new Map<string, Said>();
    for (const said of errors) {
      const key = keyOf(said);
      const isKnown = (isUnnamed && ofNamed.has(key)) || earlier.has(`|${key}`) || earlier.has(`${folder}|${key}`);
      const isRepeat = own.has(key) || (isKnown && !hasPlan && !progress.length);
      if (!isRepeat && !(hasRealError && isLastResort(said))) own.set(key, said);
    }
    for (const key of own.keys()) earlier.add(`${folder}|${key}`);
    return [...own.values()];
  };
  return streams.flatMap(({ isUnnamed, commands }) =>
    commands.map((command) => ({ ...command, errors: ownErrors(command, isUnnamed) })),
  );
}
