// How to tell what Terraform printed from what its user wrote.
import { stripLogDecoration } from '../source/index.js';

const ADDRESS = String.raw`\w[\w-]*\.\S{1,500}(?: \([\w ]+\))?`;

const PRINTS_VALUES = String.raw`(?:terraform|tofu|terragrunt) (?:output|console|show|state)\b`;

/** A line of an error, a plan, an apply, `terraform show` or `terraform output`. */
const PRINTED_LINE = new RegExp(
  [
    String.raw`^[^#/"'\x60\n]{0,80}│ (?:Error|Warning): `,
    String.raw`^[ \t]*(?:(?:STD(?:OUT|ERR)|ERROR) +\S+ +)?Error: [^{\n]+(?:\n[ \t\r]*\n|\n?(?![^]))`,
    String.raw`^[ \t]*# ${ADDRESS}:.*\r?\n[ \t]*(?:resource|data) "`,
    String.raw`^[ \t]*(?:Terraform|OpenTofu) (?:will perform the following actions|used the selected providers)`,
    String.raw`^[ \t]*(?:Plan: \d+ to |(?:Apply|Destroy) complete! |(?:Changes to )?Outputs:\r?$(?!\s{0,20}^[ \t]+\w+:))`,
    String.raw`^[ \t]*${ADDRESS}: (?:Refreshing state|Creating|Modifying|Destroying|Reading|Still \w+)\.\.\.`,
    String.raw`^[ \t]*${ADDRESS}: (?:Creation|Modifications|Destruction|Read) complete after`,
    String.raw`^[ \t]*(?:[+~-]|-/\+|\+/-|<=) (?:resource|data) "[\w-]+" "[\w-]+" \{`,
    String.raw`^[ \t]*(?:[+~-] )?"?\w[\w-]*"? += (?:.* -> )?(?:<sensitive>|\((?:sensitive value|known after apply)\))`,
    String.raw`^[^#"'\x60\n=]{0,100}[$>%] ${PRINTS_VALUES}`,
    String.raw`^[^#/\n]*"@module": ?"(?:terraform|tofu)\.ui"`,
  ].join('|'),
  'm',
);
const HAS_KEYWORD =
  /Error: |Warning: |Terraform [wu]|OpenTofu [wu]|Plan: |complete|Outputs:|[ge]\.\.\.|[+~=-] (?:resource|data) "|:\r?\n.*(?:resource|data) "|[<(]sensitive|\(known|"@module"|[$>%] t[eo]/;

/** The comment that Terraform puts above each object of a state or a plan. */
export const OBJECT_HEADING = /^[ \t]*# [\w-]+\.\S.*?(?::(?: \(.*\))?| (?:will be|must be|has) .*)[ \t\r]*$/m;

export const PRINTED_ID = /^ {4}id += "/m;

export const mayShowState = (text: string): boolean => OBJECT_HEADING.test(text) || PRINTED_ID.test(text);

/** `terraform output -json`, or a part of it. */
const OUTPUT = /"sensitive"\s*:\s*(?:true|false)\s*,\s*"type"\s*:\s*(?:"\w+"|\[[^]{0,5000}?\])\s*,\s*"value"\s*:/;
const OUTPUTS_AT_TOP =
  /^\s*\{\s*"[^"]+"\s*:\s*\{\s*(?:"sensitive"\s*:\s*(?:true|false)|"(?:type|value)"\s*:[^]*"sensitive"\s*:\s*(?:true|false))/;

export const looksLikeOutputs = (text: string): boolean => OUTPUTS_AT_TOP.test(text) && /"value"\s*:/.test(text);

/** Colours may stand anywhere in a line, and a timestamp before it. */
export const undecorated = (text: string): string => stripLogDecoration(text).join('\n');

export function hasPrintedLine(text: string): boolean {
  if (OUTPUT.test(text)) return true;
  return HAS_KEYWORD.test(text) && (PRINTED_LINE.test(text) || PRINTED_LINE.test(undecorated(text)));
}
