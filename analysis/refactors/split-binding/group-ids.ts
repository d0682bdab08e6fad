import { stepKey, textOf, type Expression } from '../../../parser/index.js';
import { localOf, referencesIn, unwrap } from '../../editing/index.js';
import { plainValue } from '../../evaluate/index.js';
import { SECURITY_GROUP_RULES } from '../../knowledge/index.js';
import { unfit } from '../unfit.js';
import type { Field } from './items.js';
import { valuesInEveryCall, type Place } from './place.js';

const { idText, nameAttributes } = SECURITY_GROUP_RULES.groups;

/** Where the expression is a group's name: that attribute, and the one that holds its id. */
function nameRead(expression: Expression): (typeof nameAttributes)[number] | undefined {
  if (expression.kind !== 'reference') return undefined;
  const type = expression.root === 'data' ? stepKey(expression.steps[0]) : expression.root;
  return nameAttributes.find((row) => row.type === type && row.name === stepKey(expression.steps.at(-1)));
}

/** Whether it reads a group's name, itself or through locals. */
function readsName(place: Place, expression: Expression): boolean {
  const expressions = new Set([expression]);
  for (const each of expressions) {
    for (const reference of referencesIn(each)) {
      const local = localOf(place.owner.module, reference);
      if (!local && nameRead(reference)) return true;
      if (local && reference.steps.length === 1) expressions.add(local.value);
    }
  }
  return false;
}

/** Whether it comes to a text that is no id, in any call of the module. */
function holdsName(place: Place, expression: Expression): boolean {
  const values = valuesInEveryCall(place, expression);
  const members = values.flatMap((value) => (value.kind === 'list' ? value.items : [value]));
  return [textOf(expression), ...members.map(plainValue)].some(
    (text) => typeof text === 'string' && text !== '' && !idText.test(text),
  );
}

/** Inline, a group of the default VPC may be given by its name. A standalone rule takes only its id. */
export function asGroupId<Element extends Omit<Field, 'name'>>(place: Place, element: Element): Element {
  const expression = element.expression && unwrap(element.expression);
  if (!expression) return element;
  const read = nameRead(expression);
  if (read && element.code.endsWith(`.${read.name}`))
    return { ...element, code: element.code.slice(0, -read.name.length) + read.id };
  if (readsName(place, expression) || holdsName(place, expression))
    unfit('a rule gives a group by its name, and a standalone rule takes only an id');
  return element;
}
