// The usual ways to write a value that is there only under some condition.
import { callOf, codeAt, originOf, partOf, textOf, type Code } from './code.js';
import { presenceTestsIn } from './presence-tests.js';

function ofSplat(splat: string | undefined, fallback: string): string | undefined {
  const [, all, steps] = /^([\w.-]+?)(?:\[\*\]|\.\*)([\w.]+)$/.exec(splat ?? '') ?? [];
  return all && `length(${all}) > 0 ? ${all}[0]${steps} : ${fallback}`;
}

function ofTry(code: Code): string | undefined {
  const [tried, fallback, another] = callOf(code, /^try$/) ?? [];
  if (!tried || !fallback || another) return undefined;
  const first = textOf(code, tried);
  const origin = originOf(partOf(code, tried));
  if (origin?.kind !== 'object' && origin?.kind !== 'output') return undefined;
  const [, all] = /^([\w.-]+?)(?:\[0\]|\.0)\.[\w-]+$/.exec(first) ?? [];
  if (all) return `length(${all}) > 0 ? ${first} : ${textOf(code, fallback)}`;
  return /^[\w-]+(\.[\w-]+){2}$/.test(first) ? first : undefined;
}

/** `one(x[*].id)`, `try(x[0].id, null)` and their like, as the conditional that they stand for. */
export function asConditional(code: Code): Code | undefined {
  const text = textOf(code).replace(/\s+/g, ' ');
  const [, padded, padding = ''] = /^(?:element\()?concat\((\S+), \[(""|null)\]\)(?:, 0\)|\[0\])$/.exec(text) ?? [];
  const conditional =
    ofTry(code) ??
    ofSplat(padded, padding) ??
    ofSplat(/^one\((\S+)\)$/.exec(text)?.[1], 'null') ??
    ofSplat(/^join\("", (\S+)\)$/.exec(text)?.[1], '""');
  return conditional ? codeAt(code, conditional) : undefined;
}

/** The `x` of `x == null ? [] : toset([x])`. */
export function optionalMember(code: Code): Code | undefined {
  const { expression } = code;
  if (expression.kind !== 'conditional') return undefined;
  const condition = partOf(code, expression.condition);
  const [test] = presenceTestsIn(condition);
  if (!test || textOf(code, test) !== textOf(condition)) return undefined;
  const [whenTrue, whenFalse] = [expression.whenTrue, expression.whenFalse].map((branch) =>
    textOf(code, branch).replace(/^toset\((.*)\)$/, '$1'),
  );
  const [present, absent] = test.isPositive ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  return absent === '[]' && present === `[${textOf(test.subject)}]` ? test.subject : undefined;
}
