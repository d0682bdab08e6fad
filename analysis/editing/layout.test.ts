import { expect, test } from 'vitest';
import { layOut } from './layout.js';

test('indents and aligns, and leaves heredocs alone', () => {
  expect(layOut('a "b" {\nx = 1 # one\nlonger = [\n2,\n]\n\n      text = <<EOT\n   keep\nEOT\nid = 2\n}\n')).toBe(
    'a "b" {\n  x = 1 # one\n  longer = [\n    2,\n  ]\n\n  text = <<EOT\n   keep\nEOT\n  id   = 2\n}\n',
  );
});
