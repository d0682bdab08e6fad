import { codeSpan, type Declared, type GraphNode } from '../../../../parser/index.js';
import { explain, hopsOf } from '../../../evaluate/index.js';
import { repetitionAttribute, repetitionsOf } from '../../../predict/index.js';
import { findingsOn, wayTo } from './evidence.js';
import type { Explanation, Inquiry } from './explanation.js';

const mayBeLate = ({ kind, missing }: GraphNode): boolean => kind === 'resource' || kind === 'data' || !!missing;

function explainOne({ evaluated: { firstApply } }: Inquiry, node: GraphNode, declared: Declared): Explanation {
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
  return { span, sentence: `With the values that are here, its ${name} is known at plan time.`, isMended: true };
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
