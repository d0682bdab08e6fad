/** Input that cannot be diagnosed at all. The message is written for the user. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Undefined when the input is past a limit or otherwise unusable, which is said where that input is chosen. */
export function outcomeWithinLimits<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
