import { codeSpan, derivedOf, type Declared, type GraphNode } from '../../../../parser/index.js';
import { explain, hopsOf } from '../../../evaluate/index.js';
import { createRun, repetitionAttribute, repetitionsOf, type Run } from '../../../predict/index.js';
import type { Analysis } from '../../analysis.js';
import { rootVariablesOf } from '../variables.js';
import { findingsOn, wayTo } from './evidence.js';
import type { Explanation, Inquiry } from './explanation.js';

const mayBeLate = ({ kind, missing }: GraphNode): boolean => kind === 'resource' || kind === 'data' || !!missing;

/** A first apply in which each variable of the root may have any value. */
function withOpenVariables({ subject: { evaluated } }: Analysis): Run | undefined {
  if (!evaluated) return undefined;
  const { configuration, firstApply } = evaluated;
  const change = rootVariablesOf(configuration);
  return createRun(configuration, { start: 'first-apply', replace: [], change }, firstApply.given);
}

/** Whether the run may have had values that the user has not given, and that make it unknown. */
function hangsOnValues(analysis: Analysis, declared: Declared): boolean {
  if (analysis.project.variables.length) return false;
  const run = derivedOf(analysis, withOpenVariables);
  return !!run && repetitionsOf(run, declared).some(({ doubt }) => doubt);
}

function explainOne(
  { analysis, evaluated: { firstApply } }: Inquiry,
  node: GraphNode,
  declared: Declared,
): Explanation {
  const attribute = repetitionAttribute(declared.declaration);
  if (!attribute) return { sentence: 'It has no `count` or `for_each` now.', isMended: true };
  const [name, span] = [codeSpan(attribute.name), attribute];
  const repetitions = repetitionsOf(firstApply, declared);
  const doubt = repetitions.find((each) => each.doubt)?.doubt;
  if (doubt) {
    const chain = [{ node: node.id, span }, ...hopsOf(doubt.trail)];
    return { span, chain, sentence: `Its ${name} cannot be worked out here: ${explain(doubt)}.` };
  }
  // Other values of the variables may switch on what these leave without instances.
  const isSwitchedOff = repetitions.every(({ instances }) => !instances.length);
  const chain = isSwitchedOff ? wayTo(node, mayBeLate, attribute.name) : undefined;
  if (chain || !repetitions.length) {
    const sentence = 'With the values that are here, it has no instances. Add the variable file that the run had.';
    return { span, chain, sentence };
  }
  const sentence = `With the values that are here, its ${name} is known at plan time.`;
  if (!hangsOnValues(analysis, declared)) return { span, sentence, isMended: true };
  const remedy = 'Other values make it unknown. Add the variables that the run had.';
  return { span, sentence, remedy, mayBeMended: true };
}

export function explainUnknownCount(inquiry: Inquiry): Explanation {
  const { analysis, evaluated, nodes } = inquiry;
  const [finding] = nodes.flatMap((node) => findingsOn(analysis, node, 'unknown-count'));
  if (finding) return { finding };
  const all = nodes.flatMap((node) => {
    const declared = evaluated.configuration.declared[node.index];
    return declared ? explainOne(inquiry, node, declared) : [];
  });
  return all.find(({ isMended }) => !isMended) ?? all[0] ?? {};
}
