import { expect, test } from 'vitest';
import { buildWith, createModuleLoader } from '../../parser/index.js';
import { filesOf } from '../../testing/source.js';
import { deferrableBy } from './deferrable.js';
import { edgesOnlyIn } from './index.js';

/** The reads that `waiter` may defer by a new wait for `needed`. */
function deferredIn(rest) {
  const [before, after] = ['', 'depends_on = [terraform_data.needed]'].map((wait) => {
    const files = filesOf({
      'main.tf': `resource "terraform_data" "needed" {}\nresource "terraform_data" "waiter" { ${wait} }\n${rest}`,
      'm/main.tf': 'data "x_y" "inner" {}\n',
    });
    return { configuration: buildWith(createModuleLoader(files), '.') };
  });
  const gained = edgesOnlyIn(after.configuration.graph, before.configuration.graph);
  return deferrableBy({ before, after }, gained).map(({ id }) => id);
}

const call = (waits) => `module "m" {\nsource = "./m"\ndepends_on = [${waits}]\n}\n`;
const LATER = 'resource "terraform_data" "later" { depends_on = [terraform_data.waiter] }\n';
const CHECKED = 'lifecycle {\npostcondition {\ncondition = true\nerror_message = ""\n}\n}';

test.each([
  ['only names the waiter', 'data "x_y" "a" { depends_on = [terraform_data.waiter] }', []],
  ['has a condition', `data "x_y" "a" {\nz = terraform_data.waiter.id\n${CHECKED}\n}`, ['data.x_y.a']],
  ['is in a call that waits, however far off', LATER + call('terraform_data.later'), ['module.m.data.x_y.inner']],
  ['is in a call that waited for both', call('terraform_data.waiter, terraform_data.needed'), []],
])('a new wait, and a read that %s', (_, rest, reads) => expect(deferredIn(rest)).toEqual(reads));
