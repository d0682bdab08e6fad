import { dump, realMapTag, SCALAR_STYLE, strTag, visit, YAML11_SCHEMA, type Document } from 'js-yaml';
import { remembered } from '../../../../parser/index.js';
import { sortedFields } from '../../containers.js';
import { isContainer, OPAQUE, type Value } from '../../value.js';
import { anything, charge, fixed, strict, text, type FunctionTable, type Result } from '../signature.js';
import { decode } from './yaml-decoding.js';

/** Terraform folds or escapes any other string in a way of its own. */
const SHORT_AND_PLAIN = /^([\x21-\x7e]{0,120}|[\x20-\x7e]{0,40})$/;

const STARTS_A_NODE = /[,:[{\n]/;
const COST_OF_NODE = 3;

const SCHEMA = YAML11_SCHEMA.withTags(realMapTag);

/** Keys too. */
function quoteStrings(documents: Document[]): void {
  visit(documents, (node) => {
    if (node.kind === 'scalar' && node.tag === strTag.tagName) node.style = SCALAR_STYLE.DOUBLE_QUOTED;
  });
}

function encode(whole: Value): Result {
  let isPlain = isContainer(whole);
  const toData = (value: Value): unknown => {
    if (value.kind === 'list') return value.items.map(toData);
    if (value.kind === 'mapping') return new Map(sortedFields(value).map(([name, field]) => [name, toData(field)]));
    const primitive = value.kind === 'constant' ? value.value : null;
    isPlain &&= SHORT_AND_PLAIN.test(String(primitive));
    return primitive;
  };
  const yaml = dump(toData(whole), { schema: SCHEMA, seqNoIndent: true, lineWidth: -1, transform: quoteStrings });
  return isPlain ? yaml : OPAQUE;
}

/** Decoding is slow, and a shared module's documents come up in every instance, scenario and root. */
const yamldecode = strict(([document, extra], context) => {
  const source = document && !extra ? text(document) : undefined;
  if (source === undefined) return undefined;
  charge(context, source.split(STARTS_A_NODE).length * COST_OF_NODE);
  return remembered(context.environment.surroundings.runtime.documents, source, () => decode(source));
});

export const FUNCTIONS: FunctionTable = { yamldecode, yamlencode: fixed([anything], encode) };
