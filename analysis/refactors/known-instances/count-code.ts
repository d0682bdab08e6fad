// How many members there are, as code that is known during plan.
import { asOperand, type EditBuilder } from '../../editing/index.js';
import { addCompanion, addOutputBeside, nameOf } from './borders.js';
import { ifClause, type Members } from './member-kinds.js';

function sumOf(builder: EditBuilder, parts: readonly Members[]): string {
  const ones = parts.filter(({ kind }) => kind === 'one').length;
  const others = parts.filter(({ kind }) => kind !== 'one').map((part) => asOperand(countCode(builder, part)));
  return [...(ones || !others.length ? [String(ones)] : []), ...others].join(' + ');
}

export function countCode(builder: EditBuilder, members: Members): string {
  switch (members.kind) {
    case 'known':
      return `length(${members.code})`;
    case 'one':
      return '1';
    case 'loop': {
      const { head, keyName, condition, collection, inner } = members;
      if (inner)
        return `length(flatten([${head} : [${inner.head} : 1${ifClause(inner.condition)}]${ifClause(condition)}]))`;
      return condition ? `length([${head} : ${keyName} if ${condition}])` : `length(${collection})`;
    }
    case 'union':
      return sumOf(builder, members.parts);
    case 'choice': {
      const [yes, no] = [members.whenTrue, members.whenFalse].map((each) => asOperand(countCode(builder, each)));
      return `${members.condition} ? ${yes} : ${no}`;
    }
    case 'output':
      return addOutputBeside(builder, members.origin, `${nameOf(members.origin)}_count`, () =>
        countCode(builder, members.inner),
      );
    case 'input': {
      const { origin, code } = members;
      const description = `Gives length(${code}), for a call whose values are not known until apply.`;
      const calls = members.calls.map(({ call, value }) => ({ call, value: () => countCode(builder, value) }));
      const passed = addCompanion(
        builder,
        origin,
        { name: `${nameOf(origin)}_count`, type: 'number', description },
        calls,
      );
      return `coalesce(${passed}, length(${code}))`;
    }
  }
}
