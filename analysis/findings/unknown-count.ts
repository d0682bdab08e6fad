import { remembered, type Attribute, type Declared, type Scope } from '../../parser/index.js';
import { sourceText } from '../editing/index.js';
import { explain, hopsOf, type Doubt } from '../evaluate/index.js';
import { doubtAbout, doubtfulCalls, repetitionAttribute, repetitionsOf, type Run } from '../predict/index.js';
import type { Rule } from './rule.js';

const REMEDIES: Readonly<Record<string, string>> = {
  count: 'Base it on a variable or on the length of a list.',
  for_each: 'Use a map with fixed keys, and put what is unknown in its values.',
  enabled: 'Base it on a variable.',
};

const FIRST_APPLY_ONLY = 'For a stack that already exists, choose the steady scenario (`--scenario steady`).';

/** Many blocks of a module share one `count`, such as `var.enabled ? 1 : 0`, so each text is evaluated once. */
function createDoubtTest(run: Run): (scope: Scope, attribute: Attribute) => boolean {
  const byScope = new Map<Scope, Map<string, boolean>>();
  return (scope, attribute) => {
    const byText = remembered(byScope, scope, () => new Map<string, boolean>());
    return remembered(
      byText,
      sourceText(run.configuration.files, attribute),
      () => !!doubtAbout(run, scope, attribute),
    );
  };
}

/** Why the instances cannot be told, and whether Terraform surely stops there. */
function blockage(run: Run, own: Declared): { doubt: Doubt; isSure: boolean } | undefined {
  const blocked = repetitionsOf(run, own).filter(({ doubt }) => doubt?.kind === 'unknown' || doubt?.likely);
  const { doubt, instances: [sample] = [] } =
    blocked.find((each) => each.doubt?.kind === 'unknown') ?? blocked[0] ?? {};
  return doubt && { doubt, isSure: doubt.kind === 'unknown' && !!sample && !doubtfulCalls(sample.module).length };
}

export const unknownCount: Rule = {
  name: 'unknown-count',
  about: '`count`, or the keys of `for_each`, are not known at plan time',
  remedy: 'Base `count` and the keys of `for_each` on values that are known at plan time.',
  severity: 'error',
  *check({ configuration: { graph, declared }, chosen, firstApply, steady }) {
    const isDoubtful = createDoubtTest(chosen);
    for (const node of graph.nodes) {
      const own = declared[node.index];
      const isRepeatable = own && (own.declaration.type || node.kind === 'module') && node.role !== 'close';
      const attribute = isRepeatable ? repetitionAttribute(own.declaration) : undefined;
      const blocked = own && attribute && isDoubtful(own.scope, attribute) && blockage(chosen, own);
      if (!blocked) continue;
      const { doubt, isSure } = blocked;
      const failsLater = (): boolean => !!doubtAbout(steady, own.scope, attribute) && !!blockage(steady, own);
      const passesLater = chosen === firstApply && !failsLater();
      const subject = attribute.name === 'for_each' ? 'A key of the `for_each`' : `The \`${attribute.name}\``;
      const problem = `${subject} of \`${own.scope.prefix}${own.declaration.address}\` is not known at plan time: ${explain(doubt)}.`;
      const outcome = `${passesLater ? 'On a first apply only, ' : ''}Terraform ${isSure ? 'stops' : 'probably stops'} with "Invalid ${attribute.name} argument".`;
      yield {
        severity: isSure ? 'error' : 'warning',
        node: node.id,
        span: attribute,
        message: `${problem} ${outcome} ${REMEDIES[attribute.name] ?? ''}${passesLater ? ` ${FIRST_APPLY_ONLY}` : ''}`,
        chain: [{ node: node.id, span: attribute }, ...hopsOf(doubt.trail)],
      };
    }
  },
};
