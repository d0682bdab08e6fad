import { listed } from '../editing/index.js';
import { destroyedInUse as findInUse, fixedNameOf, type InUse, type Use } from '../impact/index.js';
import type { Run } from '../predict/index.js';
import { unfit, type Proposal } from '../refactors/index.js';
import { createFirst } from './create-first.js';
import { headerOf, type Rule } from './rule.js';

const idsOf = (uses: readonly Use[]): string[] => uses.map(({ user }) => user.id);
const tiedBy = ({ uses }: InUse, tie: Use['tie']): string[] => idsOf(uses.filter((use) => use.tie === tie));

function fix(run: Run, inUse: InUse): Proposal {
  if (tiedBy(inUse, 'name').length) unfit('a user that only names it would not follow');
  const ignoring = tiedBy(inUse, 'ignored');
  const assumption = `It assumes that something else moves ${listed(ignoring, 3)} to the new object: \`ignore_changes\` keeps Terraform from doing so.`;
  return createFirst(run, inUse.node, ignoring.length ? [assumption] : []);
}

function messageOf(run: Run, inUse: InUse): string {
  const { node, uses, refusal } = inUse;
  const sure = uses.filter(({ isSure }) => isSure);
  const users = idsOf(sure.length ? sure : uses);
  const verb = sure.length ? `still use${users.length > 1 ? '' : 's'}` : 'may still use';
  const problem = `\`${node.id}\` is destroyed while ${listed(users, 3)} ${verb} it, so the apply ${sure.length ? 'fails' : 'may fail'}: "${refusal}".`;
  const name = fixedNameOf(run, node) ? ' and a unique name' : '';
  const naming = tiedBy(inUse, 'name');
  const reference = naming.length ? ` First have ${listed(naming, 3)} refer to it, and not repeat its name.` : '';
  return `${problem} It needs \`create_before_destroy\`${name}.${reference}`;
}

export const destroyedInUse: Rule = {
  name: 'destroyed-in-use',
  about: 'A replaced object is destroyed while something that stays still uses it',
  remedy: 'Give it `create_before_destroy`, and a name that the old object does not hold.',
  details: [
    'It is reported with `--replace` and `--change`, for what they replace. Terraform destroys the old object before it updates the users, and the cloud refuses. It knows target groups, certificates, security groups, launch configurations, parameter groups, WAF sets and CloudFront policies in AWS; public IPs, interfaces, subnets, security groups and route tables in Azure; and instance templates, health checks, certificates and the other parts of a load balancer in Google Cloud. A user that is replaced too does not count.',
    'Fix: `create-first`. It is `safe` where the flag is all that is needed. A fixed name becomes `name_prefix`, which itself replaces the object, or gets a random suffix where the type has no prefix. Either is `unverified`, as is a flag that spreads to a dependency with a fixed name.',
  ],
  severity: 'warning',
  *check({ configuration, chosen }) {
    for (const inUse of findInUse(chosen)) {
      const { node, uses } = inUse;
      const declared = configuration.declared[node.index];
      if (!declared) continue;
      const span = headerOf(declared);
      yield {
        node: node.id,
        span,
        message: messageOf(chosen, inUse),
        chain: [{ node: node.id, span }, ...uses.map((use) => ({ node: use.user.id, span: use.span }))],
        attempts: [() => fix(chosen, inUse)],
      };
    }
  },
};
