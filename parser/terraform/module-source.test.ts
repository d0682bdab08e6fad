import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

test('a source of locals that multiply cannot be told', async () => {
  const locals = Array.from({ length: 12 }, (_, i) => `l${i + 1} = "${`\${local.l${i}}`.repeat(8)}"`);
  const { status } = await diagnosisOf(
    `locals {\nl0 = ""\n${locals.join('\n')}\n}\nmodule "a" { source = local.l12 }\n`,
  );
  expect(status).toBe('Cannot tell');
});
