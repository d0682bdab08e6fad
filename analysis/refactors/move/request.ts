import type { Span } from '../../../parser/index.js';
import type { AddressMove } from '../../editing/index.js';
import type { Fix } from '../fix.js';
import type { Proposal } from '../proposal.js';

/** Addresses are whole, from the root, and have no instance keys. A folder is given from the root's. */
export type MoveRequest =
  | { readonly address: string; readonly to: string }
  /** An empty `into` is the root module. */
  | { readonly addresses: readonly string[]; readonly into: string }
  | { readonly addresses: readonly string[]; readonly intoRoot: string };

export interface MoveProposal extends Proposal {
  /** Each resource, data source and module call that gets another address or another root. */
  readonly addressMoves: readonly AddressMove[];
}

export interface Refusal {
  /** Completes "because …". */
  readonly reason: string;
  readonly span: Span | undefined;
  /** With these addresses in the request too, that reason would be gone. */
  readonly alsoMove: readonly string[];
}

export type MoveOutcome = { readonly fix: Fix; readonly moves: readonly AddressMove[] } | Refusal;
