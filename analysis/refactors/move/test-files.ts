// `terraform test` names blocks too, in files that no move edits.
import { distinct, type Scope } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import type { Original } from '../other-roots.js';
import type { AddressMove } from '../../editing/index.js';

function names(text: string, address: string): boolean {
  const words = text.replace(/\[[^\]\n]*\]/g, '').match(/[\p{ID_Continue}.-]+/gu) ?? [];
  return words.some((word) => `${word}.`.startsWith(`${address}.`));
}

/** A cost, if a test of any module around them names the old addresses. */
export function staleTests({ configuration, repository }: Original, moves: readonly AddressMove[]): string[] {
  const staleIn = ({ module, prefix, downloaded }: Scope): string[] => {
    const inside = moves.flatMap(({ from }) => (from.startsWith(prefix) ? from.slice(prefix.length) : []));
    const tests = module && inside.length && !downloaded ? [...repository.testFilesOf(module.folder)] : [];
    return tests.flatMap(([path, text]) => (inside.some((address) => names(text, address)) ? path : []));
  };
  const paths = distinct([...configuration.scopes.values()].flatMap(staleIn));
  return paths.length ? [`Tests are not edited, so update the addresses in ${listed(paths)} yourself.`] : [];
}
