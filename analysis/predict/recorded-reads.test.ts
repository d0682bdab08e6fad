import { expect, test } from 'vitest';
import { diagnose } from '../../testing/source.js';
import { recordedCases } from '../../testing/cases.js';

const plans = recordedCases('timing', 'functions').flatMap((recorded) =>
  Object.entries(recorded.verdict.reads).map(([scenario, reads]) => ({ ...recorded, scenario, reads })),
);

test.each(plans)('$name, $scenario', async ({ files, scenario, reads, undecidable }) => {
  const options = scenario.startsWith('replace:') ? { replace: [scenario.slice('replace:'.length)] } : { scenario };
  const { dataSources } = await diagnose(files, { ...options, root: '.' });
  const answers = new Map(dataSources.map(({ id, read, reason }) => [id, reason ?? read]));
  for (const [id, truth] of Object.entries(reads))
    expect(undecidable?.[scenario]?.includes(id) ? [truth, 'unknown'] : [truth], id).toContain(answers.get(id));
});
