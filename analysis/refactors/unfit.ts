// How a refactor says that it does not fit.
import { type Span } from '../../parser/index.js';

/** The refactor would not be sound here. The message completes "because …". */
export class Unfit extends Error {
  constructor(
    reason?: string,
    readonly span?: Span,
  ) {
    super(reason);
  }
}

export function unfit(reason: string, span?: Span): never {
  throw new Unfit(reason, span);
}

/** The refactor has nothing to work on here, which is not worth telling. */
export function inapplicable(): never {
  throw new Unfit();
}

export function outcomeOf<T>(attempt: () => T): T | Unfit {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Unfit) return error;
    throw error;
  }
}
