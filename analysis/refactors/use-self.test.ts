import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../testing/source.js';

const running = (command) => `
  resource "terraform_data" "node" {
    count = 2
    provisioner "local-exec" {
      command = ${command}
    }
  }
`;

test('writes self for the own instance', async () => {
  const { text, after } = await withFix('use-self', running('"ping ${terraform_data.node[count.index].id}"'));
  expect(text).toContain('command = "ping ${self.id}"');
  expect(after.status).toBe('No cycles');
});

test('leaves a read of the other instances to a person', async () => {
  expect(await kindsOffered(running('join(" ", terraform_data.node[*].id)'))).toEqual(['manual']);
});

test('writes self for the own element of a splat', async () => {
  const { text } = await withFix('use-self', running('element(terraform_data.node.*.id, count.index)'));
  expect(text).toContain('command = self.id');
});

test("takes a set's value for its key, and leaves a fixed instance alone", async () => {
  const source = running('"${terraform_data.node[each.value].id} ${terraform_data.node["a"].id}"').replace(
    'count = 2',
    'for_each = toset(["a", "b"])',
  );
  expect((await withFix('use-self', source)).text).toContain('"${self.id} ${terraform_data.node["a"].id}"');
});
