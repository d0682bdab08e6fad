import {
  hasType,
  isWithinModule,
  referencesOf,
  stepKey,
  type Configuration,
  type Edge,
  type GraphNode,
} from '../../parser/index.js';
import { stepsAfter, surroundings } from '../editing/index.js';
import { isAmongMoves, isThroughChecks, smallCut, type Cycle } from '../cycles/index.js';
import { BINDINGS, CHECKS_PRINCIPALS } from '../knowledge/index.js';
import { adviceFix, type Fix } from './fix.js';
import { namesPrincipal } from './hoist-value/index.js';
import { hintForMembers, likelyCauseInState, WAITS_FOR_CHECK } from './members-advice.js';
import { standaloneType } from './split-binding/index.js';

const GET_THE_PLAN =
  'Run `terraform plan -out=tfplan`, which from Terraform 1.4 on saves the plan even when it prints this error, and open `tfplan` here for the exact loop and the commands that get you out.';

const OPEN_THE_SOURCE = 'The message lists members in no order, so add the configuration to see the lines and a fix.';
const OPEN_THE_REST =
  'What is open does not show this loop. Add the files, modules and variable values of the run that printed it.';

const REWRITE_MOVES =
  'Write the moves so that each object has one way from its address in `terraform state list` to where it is declared now. To swap two names, go through a third, in two applies. Check that the plan destroys nothing.';

/** A refactor whose place is plain, though the code there is not of a form that it can rewrite. */
function refactorByHand(configuration: Configuration, { loop }: Cycle): string | undefined {
  for (const [i, edge] of loop.entries()) {
    const declared = configuration.declared[edge.from.index];
    const { type, address = '' } = declared?.declaration ?? {};
    const [reference] = referencesOf(edge);
    const binding = BINDINGS.find(
      ({ owner, inline }) => owner === type && inline.includes(reference?.attribute.split('.')[0] ?? ''),
    );
    if (binding?.shape === 'rules' && declared?.scope.module)
      return `Move every \`${binding.inline.join()}\` entry of \`${address}\` to \`${standaloneType(configuration, declared.scope.module, binding)}\` resources. Those take ids, not names, and their number and keys must be known at plan time.`;
    const isBundle =
      !type &&
      reference &&
      (!stepsAfter(reference).length || surroundings(reference).some(({ kind }) => kind === 'object'));
    const readsMember =
      loop.at(i - 1)?.to.kind !== 'output' &&
      referencesOf(loop.at(i - 1) ?? edge).some((read) => stepKey(stepsAfter(read)[0]) !== undefined);
    if (isBundle && readsMember)
      return `Whoever reads one member of \`${edge.from.id}\` waits for all of them. Give the member that is needed first a value of its own, and read that.`;
  }
  return undefined;
}

/** A loop that leaves a module by an output and enters it again by a variable, with no resource on the way. */
function ownOutputAdvice({ declared }: Configuration, { loop }: Cycle): string | undefined {
  const output = loop.find(
    ({ from, to }) => to.kind === 'output' && (from.module !== to.module || from.kind === 'variable'),
  )?.to;
  const input = loop.find(({ to }) => to.kind === 'variable' && to.module === output?.module)?.to;
  if (!output || !input || loop.some(({ from }) => hasType(from.kind) && !isWithinModule(from.module, output.module)))
    return undefined;
  const nameOf = ({ index }: GraphNode): string => declared[index]?.declaration.name ?? '';
  return `The argument \`${nameOf(input)}\` of \`${output.module}\` comes from its own output \`${nameOf(output)}\`, which needs it. In the call, pass the value that the module should start from.`;
}

/** Whether a policy names a principal of the cloud whose rules on principals are known. */
function trustsPrincipal(configuration: Configuration, edge: Edge): boolean {
  const types = [edge.from, edge.to].map(({ index }) => configuration.declared[index]?.declaration.type ?? '');
  const isOfThatCloud = types.every((type) => !type || CHECKS_PRINCIPALS.test(type));
  return isOfThatCloud && referencesOf(edge).some((reference) => namesPrincipal(configuration, reference));
}

/** The decision that a cycle with no mechanical fix leaves to a person. */
function decisionFor(configuration: Configuration | undefined, cycle: Cycle, cut: readonly Edge[]): string {
  if (cycle.phase === 'apply')
    return `${GET_THE_PLAN} It arises from state, which source cannot show. ${likelyCauseInState(configuration, cycle)}`;
  if (!cycle.loop.length) return `${hintForMembers(cycle)} ${configuration ? OPEN_THE_REST : OPEN_THE_SOURCE}`;
  if (isThroughChecks(cycle)) return WAITS_FOR_CHECK;
  if (cycle.loop.some(({ cause }) => cause.kind === 'unit'))
    return 'Terragrunt cannot run units that wait for each other. Move what needs the later unit into that unit, or into a new one that depends on both. `mock_outputs` and `skip_outputs` leave the edge in place.';
  const references = cycle.loop.flatMap(referencesOf);
  if (!configuration)
    return 'Decide which of these can exist first, and remove its reference to the other. Open the configuration to see the lines and a patch.';
  if (cycle.nodes.size === 1 && references.some(({ syntax }) => syntax.steps.some(({ kind }) => kind === 'index'))) {
    return 'References join whole blocks, not instances. Give the instance that the others need a block of its own, with a `moved` block for its new address.';
  }
  if (cycle.nodes.size === 1 && references.some(({ role }) => role === 'provisioner'))
    return 'A provisioner can read only its own instance, through `self`. Move one that reads the others to a `terraform_data` resource.';
  const byHand = refactorByHand(configuration, cycle) ?? ownOutputAdvice(configuration, cycle);
  if (byHand) return byHand;
  if (cycle.nodes.size === 1)
    return 'An object cannot be given a value that exists only once it does. Generate the value in a resource of its own, or have the object look it up when it runs.';
  if (references.some(({ role }) => role === 'validation'))
    return 'Validation rules may read other variables in one direction only. Put all the rules that read both on one of the variables.';
  if (cycle.loop.some(({ kind }) => kind === 'provider'))
    return 'A provider cannot be configured from what it must read or create itself. Decide which credentials make the first step, and give that step a second provider configuration with an `alias`.';
  if (references.some(({ role }) => role === 'provisioner'))
    return 'A provisioner is part of creating its resource, so it cannot use anything that needs that resource. Move it to a `terraform_data` resource that refers to both.';
  if (cycle.loop.some((edge) => trustsPrincipal(configuration, edge))) {
    return 'A principal must exist before a policy names it, so a built ARN would be refused. Trust the account on one side with an `aws:PrincipalArn` condition, and give the caller its own `sts:AssumeRole` grant.';
  }
  if (references.some((reference) => surroundings(reference).some(({ kind }) => kind === 'conditional'))) {
    return 'Both branches of a conditional are references, whichever is taken. Move the link between the two into a third resource that depends on both.';
  }
  const [first] = cut;
  return `Decide how \`${first?.from.id ?? ''}\` can do without this value when it is created: look it up at run time, for example from a parameter with a fixed name, or set it afterwards from a resource of its own.`;
}

function titleOf(
  configuration: Configuration | undefined,
  { loop, phase }: Cycle,
  { edges, complete }: ReturnType<typeof smallCut>,
): string {
  if (phase === 'apply') return 'Open the plan file';
  if (!loop.length) return configuration ? 'Open the rest of the configuration' : 'Open the configuration';
  const count = edges.length === 1 ? 'one dependency' : `${edges.length} dependencies`;
  return `Remove ${count} by hand${complete ? '' : ', then look again'}`;
}

export function manualFix(configuration: Configuration | undefined, cycle: Cycle): Fix {
  const subject = cycle.members[0] ?? '';
  if (!cycle.certain && [...cycle.nodes].some(({ missing }) => missing === 'source')) {
    const summary =
      'Run `unknot check --get` or `terraform init` to fetch the module, or drop its folder on its node. If Terraform prints an error, paste it or pass it with `--error`.';
    return adviceFix(subject, { title: 'Find out whether the loop is real', summary });
  }
  // No cut is named, since a block that is only removed may leave its objects to be destroyed.
  if (isAmongMoves(cycle)) return adviceFix(subject, { title: 'Rewrite the moves by hand', summary: REWRITE_MOVES });
  const cut = smallCut(cycle);
  const title = titleOf(configuration, cycle, cut);
  return adviceFix(subject, { title, summary: decisionFor(configuration, cycle, cut.edges) }, cut.edges);
}
