/** What people try on a cycle first, and why it stays. */
export const FAILED_WORKAROUNDS: readonly { readonly attempt: string; readonly why: string }[] = [
  { attempt: 'More `depends_on`', why: 'It only adds edges, and a loop ends only when one is taken away.' },
  { attempt: '`-target`', why: 'A target brings in all that it depends on, which for any member is the whole loop.' },
  {
    attempt: 'Applying twice',
    why: 'The cycle is found before anything is created, so the second run starts where the first did.',
  },
  {
    attempt: '`count = 0`',
    why: 'Edges come from the text of references, before any count or condition is evaluated.',
  },
  { attempt: '`try`', why: 'It catches errors in evaluation. The reference inside it is still an edge.' },
  { attempt: '`time_sleep`', why: 'It is one more node on the same loop. The trouble is order, not time.' },
  { attempt: '`ignore_changes`', why: 'It hides a difference in the plan, and leaves the reference in place.' },
  { attempt: '`moved`', why: 'It renames an object in state, and adds or removes no edge.' },
];

/** Whether they speak of this cycle: one in the plan graph of one root. */
export function defeatsWorkarounds(cycle: {
  readonly phase: string;
  readonly certain: boolean;
  readonly isBetweenRoots?: true;
  readonly through?: string;
}): boolean {
  return cycle.phase === 'config' && cycle.certain && !cycle.isBetweenRoots && !cycle.through;
}
