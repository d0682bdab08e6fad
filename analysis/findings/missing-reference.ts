import { isGuarded } from '../editing/index.js';
import { correctName, likelyTarget, writtenTarget } from '../refactors/index.js';
import type { Observation, Rule, RuleContext } from './rule.js';
import { tiesByName } from './tied-by-name.js';

function* undeclaredTargets({ configuration, isFragment }: RuleContext): Iterable<Observation> {
  const seen = new Set<string>();
  for (const missing of configuration.missingReferences) {
    const { scope, from, reference, outputOf } = missing;
    const written = writtenTarget(missing);
    // `try` catches a missing output, which is only an attribute, but not a missing declaration.
    if (scope.downloaded || (outputOf && isGuarded(reference)) || seen.has(scope.prefix + written)) continue;
    seen.add(scope.prefix + written);
    const holder = outputOf ?? scope;
    const mayBeElsewhere =
      (isFragment && !holder.caller) || holder.module?.diagnostics.some(({ hidesEdges }) => hidesEdges);
    const problem = outputOf
      ? `\`${reference.target}\` has no output named \`${reference.output ?? ''}\`.`
      : `\`${written}\` is not declared${mayBeElsewhere ? ' here, so what it depends on is not known' : ''}.`;
    const meant = likelyTarget(missing);
    yield {
      severity: mayBeElsewhere ? 'warning' : 'error',
      node: from.id,
      detail: written,
      span: reference,
      message: meant ? `${problem} Did you mean \`${meant}\`?` : problem,
      attempts: [() => correctName(configuration, missing)],
    };
  }
}

export const missingReference: Rule = {
  name: 'missing-reference',
  about: 'A reference names nothing, or a resource names another without a reference',
  remedy: 'Correct the name, or refer to the resource, so that Terraform orders the two.',
  details: [
    'It is an error where a reference names nothing, as in `aws_subnet.pirvate.id`. It is a warning where a file may be missing: in a fragment, or beside a skipped or generated file. Fix: `correct-name`, which writes the nearest name.',
    'It is a warning where a resource is tied to another by its name only, through an equal literal, local or variable. Nothing orders the two, so a first apply fails now and then. Fix: `add-reference`, where that makes no cycle.',
  ],
  severity: 'error',
  *check(context) {
    yield* undeclaredTargets(context);
    yield* tiesByName(context);
  },
};
