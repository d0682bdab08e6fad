import { isAlias, isCollection, isNode, isPair, parseDocument, stringify, visit } from 'yaml';
import { remembered } from '../../../../parser/index.js';
import { sortedFields } from '../../containers.js';
import { isContainer, OPAQUE, TOO_LARGE_TO_KEEP, type Value } from '../../value.js';
import { fromData } from '../json.js';
import { anything, charge, fixed, strict, text, type FunctionTable, type Result } from '../signature.js';

/** Numbers that the versions of YAML read in different ways: `0755`, `1_000`, `12:30`, `1e3`. */
const AMBIGUOUS_NUMBER = /^[+-]?(0[\dbo][\d_]*|[\d.]+[_:eE][\d_:.+-]+)$/;

/** Terraform folds or escapes any other string in a way of its own. */
const SHORT_AND_PLAIN = /^([\x21-\x7e]{0,120}|[\x20-\x7e]{0,40})$/;

const MOST_NODES = 100_000;
const STARTS_A_NODE = /[,:[{\n]/;
const COST_OF_NODE = 3;

/** How many nodes there are once each alias is spelled out. `sizes` has that for each anchor so far. */
function expandedSize(node: unknown, sizes: Map<string, number>): number {
  if (isAlias(node)) return sizes.get(node.source) ?? 1;
  if (isPair(node)) return expandedSize(node.key, sizes) + expandedSize(node.value, sizes);
  const anchor = isNode(node) ? node.anchor : undefined;
  // An alias inside its own anchor has no end.
  if (anchor) sizes.set(anchor, Infinity);
  const items: readonly unknown[] = isCollection(node) ? node.items : [];
  const size = items.reduce<number>((sum, item) => sum + expandedSize(item, sizes), 1);
  if (anchor) sizes.set(anchor, size);
  return size;
}

function decode(source: string): Value | undefined {
  const document = parseDocument(source, { version: '1.1', uniqueKeys: false, prettyErrors: false });
  if (document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) return TOO_LARGE_TO_KEEP;
  // Terraform refuses a text of nothing but comments, as it does an empty one.
  if (document.errors.length || !document.contents) return undefined;
  if (expandedSize(document.contents, new Map()) > MOST_NODES) return TOO_LARGE_TO_KEEP;
  let isAmbiguous = document.warnings.length > 0;
  visit(document, {
    Scalar(_, { type, source: written = '' }) {
      isAmbiguous ||= type === 'PLAIN' && AMBIGUOUS_NUMBER.test(written);
    },
  });
  return isAmbiguous ? OPAQUE : fromData(document.toJS({ mapAsMap: true, maxAliasCount: -1 }));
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
  const style = {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'QUOTE_DOUBLE',
    indentSeq: false,
    lineWidth: 0,
  } as const;
  const yaml = stringify(toData(whole), style);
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
