import { isGap } from '../../parser/index.js';
import { isGuarded } from '../editing/index.js';
import { correctName, likelyTarget, writtenTarget } from '../refactors/index.js';
import type { Observation, Rule, RuleContext } from './rule.js';
import { tiesByName } from './tied-by-name/index.js';

function* undeclaredTargets({ configuration, isFragment }: RuleContext): Iterable<Observation> {
  const seen = new Set<string>();
  for (const missing of configuration.missingReferences) {
    const { scope, from, reference, outputOf } = missing;
    const written = writtenTarget(missing);
    // `try` catches a missing output, which is only an attribute, but not a missing declaration.
    if (scope.downloaded || (outputOf && isGuarded(reference)) || seen.has(scope.prefix + written)) continue;
    seen.add(scope.prefix + written);
    const holder = outputOf ?? scope;
    const mayBeElsewhere = (isFragment && !holder.caller) || holder.module?.diagnostics.some(isGap);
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
    'It is a warning where a resource is tied to another by its name only. Nothing orders the two, so a first apply fails now and then. The name may be an equal value or the same code, in any module, or lie in an ARN, a role’s path, an e-mail address or a metric’s filter. It covers Kubernetes namespaces and what pods use, and a parent on any provider whose schema is at hand. A name in another region, project, resource group, namespace or provider alias is another object. Inside a called module, an argument is not looked at if it reads a value that a resource of the named type flows into. Fixes: `add-reference`, where that keeps the value, and `add-depends-on`.',
    'It is a warning too where a data source looks up the name that a module with no source is given, if the name of that source says that it creates such an object. Fix: `add-depends-on`, which defers the read. In the steady scenario, both of these are notes.',
  ],
  severity: 'error',
  *check(context) {
    yield* undeclaredTargets(context);
    yield* tiesByName(context);
  },
};
