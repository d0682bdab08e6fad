import { listed } from '../editing/index.js';
import { destroyedInUse as findInUse, fixedNameOf, type InUse, type Use } from '../impact/index.js';
import { MOVABLE_PLACES } from '../knowledge/index.js';
import type { Run } from '../predict/index.js';
import { unfit, type Proposal } from '../refactors/index.js';
import { createFirst, type Runs } from './create-first.js';
import { obstacleToRenaming } from './renaming.js';
import { headerOf, type Rule } from './rule.js';

const idsOf = (uses: readonly Use[]): string[] => uses.map(({ user }) => user.id);
const tiedBy = ({ uses }: InUse, tie: Use['tie']): string[] => idsOf(uses.filter((use) => use.tie === tie));

const surelyFails = ({ isSure, uses }: InUse): boolean => isSure && uses.some((use) => use.isSure);

function fix(runs: Runs, inUse: InUse): Proposal {
  if (tiedBy(inUse, 'name').length) unfit('a user that only names it would not follow');
  const ignoring = tiedBy(inUse, 'ignored');
  const assumption = `It assumes that something else moves ${listed(ignoring, 3)} to the new object: \`ignore_changes\` keeps Terraform from doing so.`;
  return createFirst(runs, inUse.node, ignoring.length ? [assumption] : []);
}

/** For each user that cannot move in place, the argument that can. */
function betterPlaces({ configuration }: Run, { uses }: InUse): string[] {
  return uses.flatMap(({ user, argument }) => {
    const better = MOVABLE_PLACES.get(`${configuration.declared[user.index]?.declaration.type ?? ''}.${argument}`);
    return better ? [`First have \`${user.id}\` take its id in \`${better}\`.`] : [];
  });
}

function remedyOf(run: Run, inUse: InUse): string {
  const name = fixedNameOf(run, inUse.node);
  if (name && obstacleToRenaming(name)) return 'Move its users elsewhere, or remove them, in an earlier apply.';
  const naming = tiedBy(inUse, 'name');
  const reference = naming.length ? [`First have ${listed(naming, 3)} refer to it, and not repeat its name.`] : [];
  const need = `It needs \`create_before_destroy\`${name ? ' and a unique name' : ''}.`;
  return [need, ...reference, ...betterPlaces(run, inUse).slice(0, 1)].join(' ');
}

function messageOf(run: Run, inUse: InUse): string {
  const { node, uses, refusal, isSure } = inUse;
  const sure = uses.filter((use) => use.isSure);
  const users = idsOf(sure.length ? sure : uses);
  const fate = isSure ? 'is destroyed' : 'is likely destroyed';
  const verb = sure.length ? `still use${users.length > 1 ? '' : 's'}` : 'may still use';
  const outcome = surelyFails(inUse) ? 'so the apply fails' : 'so the apply may fail';
  return `\`${node.id}\` ${fate} while ${listed(users, 3)} ${verb} it, ${outcome}: "${refusal}". ${remedyOf(run, inUse)}`;
}

export const destroyedInUse: Rule = {
  name: 'destroyed-in-use',
  about: 'A replaced object is destroyed while something that stays still uses it',
  remedy: 'Give it `create_before_destroy`, and a name that the old object does not hold.',
  details: [
    'It is reported with `--replace` and `--change`, for what they replace. Terraform destroys the old object before it updates the users, and the cloud refuses. It knows target groups, certificates, security groups, subnets, launch configurations, parameter groups, WAF sets and CloudFront policies in AWS; public IPs, interfaces, subnets, security groups and route tables in Azure; and instance templates, health checks, certificates and the other parts of a load balancer in Google Cloud. A user that is replaced too does not count.',
    'Fix: `create-first`. It is `safe` where the flag is all that is needed. A fixed name becomes `name_prefix`, which itself replaces the object, or gets a random suffix where the type has no prefix. Either is `unverified`. So is the flag where a later replacement could keep a name or an address, of the resource, in any call of its module, or of a dependency that the flag spreads to.',
    'There is no fix, and the finding says why, where the new object would have the same address range or DNS label, where a new name would replace something that reads it or may fail a postcondition, or where the flag would spread to something that is replaced under the same name.',
  ],
  severity: 'warning',
  isFixExpected: true,
  *check({ configuration, chosen, steady }) {
    for (const inUse of findInUse(chosen)) {
      const { node, uses } = inUse;
      const declared = configuration.declared[node.index];
      if (!declared) continue;
      const span = headerOf(declared);
      yield {
        node: node.id,
        span,
        message: messageOf(chosen, inUse),
        isCertain: surelyFails(inUse),
        chain: [{ node: node.id, span }, ...uses.map((use) => ({ node: use.user.id, span: use.span }))],
        attempts: [() => fix({ chosen, steady }, inUse)],
      };
    }
  },
};
