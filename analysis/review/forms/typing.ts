// A tuple and a list with the same members are equal here, and differ for an argument that takes any type.
import { partsOf, type Form, type Shape } from './form.js';

export function typedAs(form: Form, typing: NonNullable<Shape['typing']>): Form {
  const { shape } = form;
  return { ...form, shape: { ...shape, typing, hasCollection: shape.hasCollection || typing === 'collection' } };
}

/** For two equal values: whether some part is surely a tuple or an object in one, and a collection in the other. */
export function isRetyped(old: Form, current: Form): boolean {
  const pairs: [Form, Form][] = [[old, current]];
  const seen = new Set<Shape>();
  for (const [a, b] of pairs) {
    if (seen.has(b.shape) || !(a.shape.hasCollection || b.shape.hasCollection)) continue;
    seen.add(b.shape);
    if (a.shape.typing && b.shape.typing && a.shape.typing !== b.shape.typing) return true;
    const twins = new Map(partsOf(a).map((part) => [part.shape.id, part]));
    for (const part of b.shape.content.kind === 'call' ? [] : partsOf(b))
      pairs.push([twins.get(part.shape.id) ?? part, part]);
  }
  return false;
}
