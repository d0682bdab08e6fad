import { expect, test } from 'vitest';
import { findingsPage } from '../../scripts/findings-page.js';
import { ALL_RULES } from './index.js';

test('the manual says what the rules say', async () => {
  await expect(findingsPage(ALL_RULES)).toMatchFileSnapshot('../../docs/findings.md');
});
