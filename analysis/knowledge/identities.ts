// Which attributes tell one object from every other.

const IDENTITY = /^(id|arn|self_link)$/;
const RANDOM_RESULT = /^(hex|dec|b64_url|b64_std|result)$/;

/** Whether no two objects of the type have the same value there. */
export function isIdentity(type: string, attribute: string): boolean {
  // The id of a random value is that value, or a fixed word, and a local file's is the hash of its content.
  return IDENTITY.test(attribute) && !/^(random|local|time|archive)_/.test(type);
}

/** Whether every object that exists has a value there which is neither null nor empty. */
export function isAlwaysSet(type: string, attribute: string): boolean {
  return IDENTITY.test(attribute) || (/^random_(id|string|password|uuid)$/.test(type) && RANDOM_RESULT.test(attribute));
}
