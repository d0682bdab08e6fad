import { addToGroup } from '../../../parser/index.js';

export interface Piece {
  readonly id: string;
  /** Its size along a layer, and from one layer to the next. */
  readonly breadth: number;
  readonly depth: number;
}

export const PIECE_GAP = 14;

/**
 * Each piece's layer, from 0 at the top. `pieces` are in an order in which every pair leads forwards, and no layer gets
 * wider than `limit` unless one piece is.
 */
export function assignLayers(
  pieces: readonly Piece[],
  pairs: readonly (readonly [string, string])[],
  limit: number,
): Map<string, number> {
  const [above, below] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const [upper, lower] of pairs) {
    addToGroup(below, upper, lower);
    addToGroup(above, lower, upper);
  }
  const depths = new Map<string, number>();
  for (const { id } of pieces)
    depths.set(id, Math.max(-1, ...(above.get(id) ?? []).map((upper) => depths.get(upper) ?? 0)) + 1);

  // Levels count from the bottom, since a stack is built on what it depends on.
  const levels = new Map<string, number>();
  const filled: number[] = [];
  const hasRoom = (level: number, { breadth }: Piece): boolean => !filled[level] || filled[level] + breadth <= limit;
  const put = (piece: Piece, level: number, sign = 1): void => {
    levels.set(piece.id, level);
    filled[level] = (filled[level] ?? 0) + sign * (piece.breadth + PIECE_GAP);
  };
  const levelsOf = (ids: readonly string[] = []): number[] => ids.map((id) => levels.get(id) ?? 0);
  const putLowest = (piece: Piece): void => {
    let level = Math.max(-1, ...levelsOf(below.get(piece.id))) + 1;
    while (!hasRoom(level, piece)) level++;
    put(piece, level);
  };
  const isLinked = ({ id }: Piece): boolean => above.has(id) || below.has(id);
  const linked = pieces.filter(isLinked).sort((a, b) => (depths.get(b.id) ?? 0) - (depths.get(a.id) ?? 0));
  linked.forEach(putLowest);

  // A piece with more edges above than below moves up to shorten them.
  for (const piece of linked.toReversed()) {
    const uppers = above.get(piece.id) ?? [];
    if (uppers.length <= (below.get(piece.id)?.length ?? 0)) continue;
    const own = levels.get(piece.id) ?? 0;
    let level = Math.min(...levelsOf(uppers)) - 1;
    while (level > own && !hasRoom(level, piece)) level--;
    put(piece, own, -1);
    put(piece, level);
  }
  pieces.filter((piece) => !isLinked(piece)).forEach(putLowest);

  const used = [...new Set(levels.values())].sort((a, b) => b - a);
  const layers = new Map(used.map((level, layer) => [level, layer]));
  return new Map([...levels].map(([id, level]) => [id, layers.get(level) ?? 0]));
}
