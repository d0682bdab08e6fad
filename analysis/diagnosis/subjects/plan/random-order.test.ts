import { expect, test } from 'vitest';
import { diagnose } from '../../../../testing/source.js';

const providerOf = (address) =>
  address.startsWith('tls_')
    ? 'provider["registry.terraform.io/hashicorp/tls"]'
    : 'provider["terraform.io/builtin/terraform"]';

/** `stored` holds each object's dependencies. What the source declares is replaced, and the rest removed. */
async function cyclesOf(source, stored) {
  const addresses = Object.keys(stored);
  const isDeclared = (address) => source.includes(`"${address.replace('.', '" "')}"`);
  const outline = {
    unknotPlan: 1,
    form: 'file',
    mode: 'normal',
    targets: [],
    changes: addresses.map((address) => ({ address, action: isDeclared(address) ? 'delete-create' : 'delete' })),
    objects: addresses.map((address) => ({ address, provider: providerOf(address), dependencies: stored[address] })),
  };
  const { cycles } = await diagnose(
    new Map([
      ['main.tf', source],
      ['plan-outline.json', JSON.stringify(outline)],
    ]),
  );
  return cycles.map(({ certain, fixes }) => ({ certain, hasWayOut: fixes.some(({ runs }) => runs) }));
}

const POSSIBLE = [{ certain: false, hasWayOut: true }];

const PROXIED = `resource "terraform_data" "network" {}
provider "tls" {
  proxy {
    url = "https://\${terraform_data.network.id}.invalid"
  }
}
`;

test('an edge between providers that closes a loop in every order is left out', async () => {
  const stored = { 'terraform_data.network': [], 'tls_private_key.key': ['terraform_data.network'] };
  expect(await cyclesOf(PROXIED, stored)).toEqual([]);
});

test("a loop that one provider's edge may close later is possible", async () => {
  const stored = {
    'terraform_data.network': [],
    'terraform_data.queue': ['terraform_data.network'],
    'tls_private_key.key': ['terraform_data.network', 'terraform_data.queue'],
  };
  expect(await cyclesOf(PROXIED, stored)).toEqual(POSSIBLE);
});

test.each(['abc', 'acb', 'bac', 'bca', 'cab', 'cba'])(
  'a loop that needs one order among the edges between providers is possible, with objects in the order %s',
  async (order) => {
    const objects = {
      a: ['terraform_data.queue', ['tls_private_key.key']],
      b: ['terraform_data.subnet', ['terraform_data.queue']],
      c: ['tls_private_key.key', ['terraform_data.queue', 'terraform_data.subnet']],
    };
    const stored = Object.fromEntries([...order].map((letter) => objects[letter]));
    const cycles = await cyclesOf('provider "tls" {}\n', stored);
    expect(cycles.map(({ certain }) => certain)).toEqual([false]);
  },
);
