import { getSystemErrorMap } from 'node:util';

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error;
}

/** What a failed system call means, as "permission denied". Any other error is thrown again. */
export function reasonOf(error: unknown): string {
  if (!isSystemError(error)) throw error;
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}
