// Wrappers say an error again: Terragrunt in its closing summary, a test in its failure, an action in a note.
import type { Command } from './commands.js';

type Said = Command['errors'][number];

function keyOf(said: Said): string {
  if (said.kind === 'cycle') return said.members.toSorted().join();
  const { summary, detail, address, place } = said.error;
  // Without a box, the end of the detail is anyone's guess.
  const [paragraph = ''] = (address ?? place) ? [] : detail.split('\n\n', 1);
  return [summary, address, place?.file, place?.line, paragraph].join('|').replace(/\s+/g, '');
}

function withoutRepeats(command: Command, known: ReadonlySet<string>): Command {
  const own = new Set<string>();
  const errors = command.errors.filter((said) => {
    const key = keyOf(said);
    return !known.has(key) && !own.has(key) && own.add(key);
  });
  return { ...command, errors };
}

const isLastResort = (said: Said): boolean => said.kind === 'error' && !!said.isLastResort;

export interface StreamCommands {
  readonly isUnnamed: boolean;
  readonly commands: readonly Command[];
}

/** A retry that fails in the same way has a plan or a run of its own, and keeps its error. */
export function withEachErrorOnce(streams: readonly StreamCommands[]): Command[] {
  const all = streams.flatMap(({ commands }) => commands);
  const hasRealError = all.some(({ errors }) => !errors.every(isLastResort));
  const named = streams.flatMap(({ isUnnamed, commands }) => (isUnnamed ? [] : commands));
  const ofNamed = new Set(named.flatMap(({ errors }) => errors.map(keyOf)));
  const earlier = new Set<string>();

  return streams.flatMap(({ isUnnamed, commands }) =>
    commands.map((whole) => {
      const errors = hasRealError ? whole.errors.filter((said) => !isLastResort(said)) : whole.errors;
      const hasErrorsOnly = !whole.hasPlan && !whole.progress.length;
      const isKnown = (said: Said): boolean =>
        (isUnnamed && ofNamed.has(keyOf(said))) || earlier.has(`${whole.folder ?? ''}|${keyOf(said)}`);
      const known = new Set(hasErrorsOnly ? errors.filter(isKnown).map(keyOf) : []);
      for (const said of errors) earlier.add(`${whole.folder ?? ''}|${keyOf(said)}`);
      return withoutRepeats({ ...whole, errors }, known);
    }),
  );
}
