import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const annotated = (above, beside = '', tag = '""') =>
  `${above}\nresource "aws_instance" "web" {\n  ami = ${tag}\n  lifecycle {\n    ignore_changes = all ${beside}\n  }\n}`;

test.each([
  ['above the block', annotated('# unknot:ignore ignore-all-changes'), 0],
  ['beside the line, among others', annotated('', '// unknot:ignore read-back, ignore-all-changes'), 0],
  ['for another rule', annotated('# unknot:ignore read-back'), 1],
  ['in a string', annotated('', '', '"# unknot:ignore ignore-all-changes"'), 1],
])('a comment %s', async (_, source, left) => {
  expect(await findingsOf('ignore-all-changes', source)).toHaveLength(left);
});
