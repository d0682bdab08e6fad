import { remembered, type Files } from '../../parser/index.js';
import { nearestName } from '../refactors/index.js';
import type { OutputRead, OutputUse } from '../roots/index.js';
import { toFinding, type Finding } from './finding.js';
import type { RuleDescription } from './rule.js';
import { isSilenced } from './silencing.js';

/** This rule looks between root modules, so it runs apart from those that look into one. */
export const MISSING_OUTPUT: RuleDescription = {
  name: 'missing-output',
  about: 'A root module reads an output that the other root does not have',
  remedy: 'Correct the name, or add the output to the other root and apply that first.',
  details: [
    "It follows `terraform_remote_state`, `tfe_outputs` and Terragrunt's `dependency` blocks, where the other root lies in the same PATH or workspace. A state's outputs are followed through locals, and into a module's variable that has no type. An output that was removed from the source stays in the state until that root is applied, and the reader fails from then on.",
    'It says nothing where the match is only possible, or some of the other root could not be read. Nor does it under `try`, `can`, `lookup` or a condition, or where `defaults`, or `mock_outputs` that are merged with the state, have the name. A mock does not count where `mock_outputs_allowed_terraform_commands` leaves out `apply`.',
  ],
  severity: 'error',
};

function failingStep({ kind }: OutputRead, { isMocked }: OutputUse): string {
  if (isMocked) return '`terragrunt apply`, which may not use the mock,';
  return kind === 'unit' ? 'Terragrunt' : 'its plan';
}

function messageOf({ from, to }: OutputRead, step: string, output: string, outputs: readonly string[]): string {
  const meant = nearestName(output, outputs);
  const failure = `${step} fails with "Unsupported attribute"`;
  const remedy = meant ? `Did you mean \`${meant}\`?` : 'Add the output there, or stop reading it.';
  return `\`${from}\` reads the output \`${output}\`, which \`${to}\` does not have, so ${failure}. ${remedy}`;
}

/**
 * `outputsOf` gives undefined for a root that may have more than can be seen. With `areNodesRoots` the findings are
 * for the graph between the roots.
 */
export function missingOutputs(
  files: Files,
  reads: readonly OutputRead[],
  outputsOf: (root: string) => readonly string[] | undefined,
  areNodesRoots: boolean,
): Finding[] {
  const known = new Map<string, readonly string[] | undefined>();
  const findings = new Map<string, Finding>();
  for (const read of reads.filter(({ isDoubtful }) => !isDoubtful)) {
    const outputs = remembered(known, read.to, () => outputsOf(read.to));
    // Terragrunt takes the mocks of a unit that has no outputs at all.
    if (!outputs || (read.kind === 'unit' && !outputs.length)) continue;
    const uses: readonly OutputUse[] = read.uses;
    for (const use of uses) {
      const { output, span, node, isRequired } = use;
      if (!isRequired || output === undefined || outputs.includes(output)) continue;
      if (isSilenced(files, MISSING_OUTPUT.name, span, undefined)) continue;
      const finding = toFinding(MISSING_OUTPUT, {
        node: areNodesRoots ? read.from : node,
        detail: `${read.to}:${output}`,
        span,
        message: messageOf(read, failingStep(read, use), output, outputs),
      });
      if (!findings.has(finding.id)) findings.set(finding.id, finding);
    }
  }
  return [...findings.values()];
}
