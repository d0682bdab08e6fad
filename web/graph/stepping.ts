export type Way = 'dependency' | 'dependent' | 'sibling';

export interface Steppable {
  readonly nodes: readonly { readonly id: string }[];
  readonly edges: readonly { readonly from: string; readonly to: string }[];
}

/** The boxes that the last step could have led to, so that `sibling` goes on to the next. */
let choices: readonly string[] = [];

/** The box that a key leads to from the selected one. Without a selection, the first that nothing depends on. */
export function stepFrom({ nodes, edges }: Steppable, id: string | undefined, way: Way): string | undefined {
  if (id === undefined || !nodes.some((node) => node.id === id)) {
    const needed = new Set(edges.map(({ to }) => to));
    choices = nodes.map((node) => node.id).sort((a, b) => Number(needed.has(a)) - Number(needed.has(b)));
    return choices[0];
  }
  if (way === 'sibling') {
    const siblings = choices.includes(id) ? choices : nodes.map((node) => node.id);
    return siblings[(siblings.indexOf(id) + 1) % siblings.length];
  }
  const [near, far] = way === 'dependency' ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const ends = [...new Set(edges.filter((edge) => edge[near] === id).map((edge) => edge[far]))];
  if (ends.length) choices = ends;
  return ends[0];
}
