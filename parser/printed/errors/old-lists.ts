// Before 0.12, Terraform printed its errors as nested lists, each item after its address.
import { ADDRESS } from './names.js';

const LEADING_ADDRESS = new RegExp(String.raw`^(${ADDRESS})(?:\.\d+)?(?: \([a-z ]+\))?: `);
const OPENS_LIST = /error\(s\) occurred:$|errors? occurred:$/;
/** Elsewhere, what a message starts with may be a value that only looks like an address. */
const OWN_WORDS = /value of 'count'|count can't reference|self reference not allowed|diffs didn't match/;

/** The first error of such a list, with the address at the outermost level, which has its module. */
export function firstListed(message: string): { readonly message: string; readonly address?: string | undefined } {
  const items = message.split(' * ');
  const first = items.findIndex((item) => !OPENS_LIST.test(item));
  const item = items[first] ?? message;
  if (first < 1 && !OWN_WORDS.test(item)) return { message };
  const [address] = items.slice(0, first + 1).flatMap((each) => LEADING_ADDRESS.exec(each)?.[1] ?? []);
  return address ? { message: item.replace(LEADING_ADDRESS, ''), address } : { message };
}
