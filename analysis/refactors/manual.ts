import type { Configuration, Edge } from '../../parser/index.js';
import type { Cycle } from '../cycles/index.js';
import { namesPrincipal } from './hoist-value/index.js';
import { referencesOf } from './proposal.js';
import { BINDINGS } from './split-binding/index.js';
import { stepsAfter, surroundings } from './syntax.js';

/** Cycles that state and planned actions make. Suffixes suggest the cause without proving it. */
function remedyForState({ members }: Cycle): string {
  const destroyed = members.filter((id) => /\((destroy|orphan|deposed)/.test(id));
  const isPlainToo = (id: string): boolean => members.includes(id.replace(/ \([^()]*\)$/, ''));
  if (members.some((id) => /(^|\.)provider[.[]/.test(id))) {
    return 'A provider is configured from a resource that is being replaced, while objects of that provider are being destroyed. Upgrade Terraform, remove those objects in an earlier run, and for good keep the cluster and its workloads in separate root modules.';
  }
  if (members.some((id) => id.endsWith(' state)')) && members.some((id) => /(^|\.)(var|output|local)\./.test(id))) {
    return 'A destroy-time provisioner probably reads another member. Copy the values that it needs into `triggers` or `input`, and read them through `self`.';
  }
  if (destroyed.length === members.length && !members.some((id) => id.includes('deposed'))) {
    return 'The destroy order comes from dependencies that earlier applies left in state. Restore the blocks, apply with the references between them removed, then delete them in a second run. `terraform state rm` is a last resort, since the real object stays.';
  }
  const certainty =
    members.some((id) => id.includes('deposed')) || destroyed.some(isPlainToo) ? 'is mixed' : 'may be mixed';
  return `\`create_before_destroy\` ${certainty} with ordinary destruction. Set it on everything that the flagged resource depends on, and apply that before the replacement; or divide the change with \`-target\`.`;
}

function adviceForMembers({ members }: Cycle): string {
  const objects = new Set(members.map((id) => id.replace(/\[[^\]]*\]$/, '')));
  const hint =
    objects.size === 1
      ? 'Instances of one resource wait for each other. Usually a provisioner or connection names its own resource: use `self`.'
      : members.some((id) => /(^|\.)provider[.[]/.test(id))
        ? 'A provider is configured from something that needs that provider.'
        : members.some((id) => id.endsWith(' (close)'))
          ? 'Something waits for a whole module: look for `depends_on` on it, a splat, or a computed key.'
          : 'Each of these depends on all the others, directly or not.';
  return `${hint} The message lists members in no order, so add the configuration to see the lines and a fix.`;
}

/** A refactor whose place is plain, though the code there is not of a form that it can rewrite. */
function refactorByHand({ declared }: Configuration, { loop }: Cycle): string | undefined {
  for (const [i, edge] of loop.entries()) {
    const { type, address = '' } = declared[edge.from.index]?.declaration ?? {};
    const [reference] = referencesOf(edge);
    const binding = BINDINGS.find(
      ({ owner, inline }) => owner === type && inline.includes(reference?.attribute.split('.')[0] ?? ''),
    );
    if (binding?.shape === 'rules')
      return `Move every \`${binding.inline.join()}\` entry of \`${address}\` to \`${binding.standalone}\` resources. Their number and keys must be known at plan time, which the list as written does not promise.`;
    const isBundle =
      !type &&
      reference &&
      (!stepsAfter(reference).length || surroundings(reference).some(({ kind }) => kind === 'object'));
    const readsMember =
      loop.at(i - 1)?.to.kind !== 'output' &&
      referencesOf(loop.at(i - 1) ?? edge).some((read) => stepsAfter(read).length > 0);
    if (isBundle && readsMember)
      return `Whoever reads one member of \`${edge.from.id}\` waits for all of them. Give the member that is needed first a value of its own, and read that.`;
  }
  return undefined;
}

/** The decision that a cycle with no mechanical fix leaves to a person. */
export function decisionFor(configuration: Configuration | undefined, cycle: Cycle, cut: readonly Edge[]): string {
  if (cycle.phase === 'apply')
    return `This cycle arises at apply time from state, which HCL cannot show. ${remedyForState(cycle)}`;
  if (!cycle.loop.length) return adviceForMembers(cycle);
  const references = cycle.loop.flatMap(referencesOf);
  if (!configuration)
    return 'Decide which of these can exist first, and remove its reference to the other. Open the configuration to see the lines and a patch.';
  if (cycle.nodes.size === 1 && references.some(({ syntax }) => syntax.steps.some(({ kind }) => kind === 'index'))) {
    return 'References join whole blocks, not instances. Give the instance that the others need a block of its own, with a `moved` block for its new address.';
  }
  if (cycle.nodes.size === 1 && references.some(({ role }) => role === 'provisioner'))
    return 'A provisioner can read only its own instance, through `self`. Move one that reads the others to a `terraform_data` resource.';
  const byHand = refactorByHand(configuration, cycle);
  if (byHand) return byHand;
  if (cycle.nodes.size === 1)
    return 'An object cannot be given a value that exists only once it does. Generate the value in a resource of its own, or have the object look it up when it runs.';
  if (references.some(({ role }) => role === 'validation'))
    return 'Validation rules may read other variables in one direction only. Put all the rules that read both on one of the variables.';
  if (cycle.loop.some(({ kind }) => kind === 'provider'))
    return 'A provider cannot be configured from what it must read or create itself. Decide which credentials make the first step, and give that step a second provider configuration with an `alias`.';
  if (references.some(({ role }) => role === 'provisioner'))
    return 'A provisioner is part of creating its resource, so it cannot use anything that needs that resource. Move it to a `terraform_data` resource that refers to both.';
  if (references.some((reference) => namesPrincipal(configuration, reference))) {
    return 'A principal must exist before a policy names it, so a built ARN would be refused. Trust the account on one side with an `aws:PrincipalArn` condition, and give the caller its own `sts:AssumeRole` grant.';
  }
  if (references.some((reference) => surroundings(reference).some(({ kind }) => kind === 'conditional'))) {
    return 'Both branches of a conditional are references, whichever is taken. Move the link between the two into a third resource that depends on both.';
  }
  const [first] = cut;
  return `Decide how \`${first?.from.id ?? ''}\` can do without this value when it is created: look it up at run time, for example from a parameter with a fixed name, or set it afterwards from a resource of its own.`;
}
