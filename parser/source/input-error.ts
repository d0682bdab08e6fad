/** Input that cannot be diagnosed at all. The message is written for the user. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
