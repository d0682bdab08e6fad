import type { Site } from './site.js';

/** Why one root module waits for another. Each site's `attribute` is the address of the block that says so. */
export interface RootCause {
  /** A data source that reads its state, or a Terragrunt block that names it. */
  readonly kind: 'remote-state' | 'unit';
  readonly sites: readonly Site[];
}
