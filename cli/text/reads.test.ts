import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';
import { readsSection } from './reads.js';

const pen = { paint: (_, text) => text, prose: (text) => text };
const SOURCE = `
  resource "aws_vpc" "main" {}
  data "aws_subnet" "a" { vpc_id = aws_vpc.main.id }
`;

test('after an impact, the deferred reads are counted unless --verbose', async () => {
  const summary = await diagnosisOf(SOURCE, { replace: ['aws_vpc.main'] });
  const text = (isVerbose) => readsSection({ pen, isVerbose }, summary).join('\n');
  expect(text(false)).toContain('1 is read during apply');
  expect(text(false)).not.toContain('data.aws_subnet.a');
  expect(text(true)).toContain('data.aws_subnet.a');
});
