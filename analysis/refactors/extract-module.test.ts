import { expect, test } from 'vitest';
import { diagnosisOf, kindsOffered, withFix } from '../../testing/source.js';

const SIDE = `
  variable "peer" {}
  resource "terraform_data" "network" {}
  resource "terraform_data" "peering" { input = [terraform_data.network.id, jsonencode(var.peer)] }
  output "id" { value = terraform_data.network.id }
`;

const peers = (east = SIDE, more = '') => ({
  'main.tf': `
    module "east" {
      source = "./east"
      peer   = module.west
    }
    module "west" {
      source = "./west"
      peer   = module.east
    }
    ${more}
  `,
  'east/main.tf': east,
  'west/main.tf': SIDE,
});

test('of two modules that read each other as wholes, one gives up what needs the other', async () => {
  const { fix, text, after } = await withFix('extract-module', peers());
  expect(fix).toMatchObject({ safety: 'safe', resolves: true });
  expect(text).toMatch(/from = module\.(\w+)\.terraform_data\.peering\s+to = module\.\1_\w+\.terraform_data\.peering/);
  expect(text).not.toMatch(/from = \S+network/);
  expect(after.cycles).toEqual([]);
});

test('what waits for the whole module from outside the cycle still waits for what leaves it', async () => {
  const more = 'resource "terraform_data" "done" { depends_on = [module.east, module.west] }';
  const { text } = await withFix('extract-module', peers(SIDE, more));
  expect(text).toMatch(/depends_on = \[module\.east, module\.west, module\.(east_west|west_east)/);
});

test('a module whose output needs the other is not the one to be cut', async () => {
  const { cycles } = await diagnosisOf(peers(`${SIDE}\n  output "link" { value = terraform_data.peering.id }\n`));
  const resolving = cycles[0].fixes.filter(({ resolves }) => resolves);
  expect(resolving.map(({ id }) => id)).toEqual(['extract-module:module.west-after']);
});

const WAITING = {
  'main.tf': `
    module "network" {
      source  = "./network"
      address = module.app.address
    }
    module "app" {
      source     = "./app"
      depends_on = [module.network]
    }
  `,
  'network/main.tf': `
    variable "address" {}
    resource "terraform_data" "gateway" {}
    resource "terraform_data" "record" { input = var.address }
  `,
  'app/main.tf': `
    resource "terraform_data" "address" {}
    resource "terraform_data" "server" {}
    output "address" { value = terraform_data.address.id }
  `,
};

test('it comes after a refactor that moves nothing', async () => {
  const kinds = await kindsOffered(WAITING);
  expect([kinds[0], kinds.at(-1)]).toEqual(['narrow-depends-on', 'extract-module']);
});

test('to free a resource from the wait of its call is a guess, where it could have kept a part of it', async () => {
  const { fixes } = (await diagnosisOf(WAITING)).cycles[0];
  expect(fixes.filter(({ kind }) => kind === 'extract-module')).toMatchObject([
    { id: 'extract-module:module.network-after', safety: 'safe' },
    { id: 'extract-module:module.app-before', safety: 'unverified' },
  ]);
});

test('a module that is called twice is left whole', async () => {
  const twins = peers(
    SIDE,
    'module "north" {\nsource = "./east"\npeer = 1\n}\nmodule "south" {\nsource = "./west"\npeer = 1\n}',
  );
  expect(await kindsOffered(twins)).toEqual(['manual']);
});
