// What a secret is called, and what it looks like. Names are matched in lower case, with `_` between their words.

const KEY_KINDS =
  'secret|api|access|private|priv|auth|licen[cs]e|master|shared|preshared|signing|encryption|account|client|app|application|sas|subscription|integration|service|admin|write|hmac|jwt';
const FORMS =
  'values?|data|string|json|wo|b64|base64|base|hash|plain|plaintext|text|pem|content|v?\\d+|prod|production|dev|test|staging|stage|qa|primary|secondary|old|new';

/** A word that makes a secret of any name that holds it, unless `ABOUT_A_SECRET` follows. */
export const PASSWORD_WORD = /(pass(word|wd|phrase)s?|(^|_)(pwd|psk))\d*(_|$)/;

/** The end of a secret's name. */
export const SECRET_ENDING = new RegExp(
  `(secret|tokens?|credentials?|(^|_)(pass|pw|pat|dsn|creds|plaintext|bearer|authorization)|(${KEY_KINDS})_?keys?|connection_?string|webhook_url)\\d*(_(${FORMS}))*$`,
);

/** A name like this holds a secret only if its value looks generated. */
export const SECRET_HINT = /secret|token|credential|(^|_)(keys?|creds|auth|salt|sig|signature)(_|$)/;

/** A word that makes a name say something about a secret: where it is, or what it must be like. */
export const ABOUT_A_SECRET =
  /(^|_)(length|names?|ids?|arns?|path|file|filename|dir|uri|url|endpoint|ref|version|polic(y|ies)|type|format|mode|method|algorithm|encryption|auth|authentication|enabled?|required?|reset|rotation|age|days|expiry|expiration|ttl|timeout|interval|stdin|from|reuse|complexity|characters|chars|special|regex|pattern|description|message|subject|prefix|suffix|parameter|param|location|source|field|label|header|min|max|count)$/;

/** A name that starts like this is a switch, or tells two requests apart. */
export const NO_SECRET =
  /^(create|enable|disable|use|has|is|manage|require|allow|max|min)_|(creation|idempotency|page|next)_token$|^(old)?pwd$/;

/** The end of the name of an object that has a secret under each key. */
export const MAP_OF_SECRETS = /(passwords?|secrets|tokens|api_?keys)$/i;

/** The arguments that name and hold a setting, as in `{ name = "DB_PASSWORD", value = "…" }`. */
export const SETTING_NAME = /^(name|key|parameter_?(key|name))$/i;
export const SETTING_VALUE = /^(values?|parameter_?value|(plaintext|insecure|string)_value|data_json)$/i;

/** A value that says where a secret is kept. A path has no capitals, which base64 that starts with `/` does. */
export const POINTER =
  /^(arn:|projects\/[^/]+\/|\/subscriptions\/|alias\/|@Microsoft\.KeyVault\(|(op|vault|ssm|sm|s3|gs|file):\/\/|(~|\.{0,2})(\/[a-z\d_.-]+){2,}$|[\w./~-]+\.(json|pem|txt|ya?ml|pfx|p12)$|\$\(.*\)$|\$\{[^:]*\}$|\{\{.*\}\}$)/;

/** A value that switches something, or that is to be filled in. */
export const PLACEHOLDER =
  /^(<[^<>]+>|\*+|x+|\.\.\.|true|false|yes|no|on|off|null|none|required|optional|enabled|disabled|string|latest|seconds|minutes|hours|days)$/i;

/** A prefix of a private key in base64, at each of the places where its label may fall. */
const ENCODED_KEY = String.raw`LS0tLS1CRUdJTi[A-Za-z\d]{0,16}?(?:QUklWQVRF|BSSVZBVEU|UFJJVkFUR)[\w+/=]+`;
const WORD = String.raw`[^\s"'\x60]`;

/** Each is a secret wherever it stands. Where a pattern has groups, the one that matched is the secret. */
export const SECRET_SHAPES: readonly (readonly [name: string, pattern: RegExp])[] = [
  ['private key', /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----([^]*?)(?:-----END |$)/dg],
  ['private key', new RegExp(String.raw`${ENCODED_KEY}|\bAGE-SECRET-KEY-1\w{20,}`, 'dg')],
  ['access key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b|\bAIza[\w-]{30,}|\bLTAI[A-Za-z\d]{12,}/dg],
  [
    'token',
    /\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt)-[\w.-]{16,}|x(?:ox[abeprs]|app)-[\w-]{10,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{16,}|sk-(?:proj-|ant-[\w-]{5,8})?[A-Za-z\d_]{20}[\w-]*|npm_[A-Za-z\d]{30,}|pypi-AgE[\w-]{30,}|hv[sbr]\.[\w-]{20,}|do[por]_v1_\w{40,}|dckr_pat_[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|glsa_\w{30,}|dapi[a-f\d]{32}|hf_[A-Za-z]{30,}|tskey-[\w-]{16,}|NRAK-\w{20,}|\w{14}\.atlasv1\.[\w-]{20,}|[\w.~-]{3}\dQ~[\w.~-]{31,34})/dg,
  ],
  ['token', /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/dg],
  ['token', /\b(?:Bearer|Basic) +((?=[A-Za-z._~+/-]{0,200}[\d=])[\w.~+/-]{8,}=*)/dg],
  [
    'webhook',
    /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks|\.office\.com\/webhookb?2?)\/([\w/@-]{16,})/dg,
  ],
  ['password in a URL', /:\/\/[^\s/:@"']{0,200}:(?!\d+(?:[/?]|$))([^\s"]{1,200}?)@(?![^\s/"@]*@)/dg],
  ['token in a URL', /\bhttps?:\/\/((?=[A-Za-z_-]{0,200}\d)[\w-]{16,})(?::x-oauth-basic|:)?@/dg],
  ['password', new RegExp(String.raw`\b(?:curl|wget)\b[^\n]{0,300}? (?:-u|--user)[ =]?["']?[^\s:]+:(${WORD}+)`, 'dg')],
  [
    'password',
    new RegExp(String.raw`\b(?:mysql\w*|mariadb)\b[^\n]{0,300}? -p(?:'([^'\n]+)'|"([^"\n]+)"|(${WORD}+))`, 'dg'),
  ],
  [
    'password',
    new RegExp(String.raw`\b(?:sshpass|login\b[^\n]{0,200}?) -p +(?:'([^'\n]+)'|"([^"\n]+)"|(${WORD}+))`, 'dg'),
  ],
  ['password', /\b(?:IDENTIFIED (?:WITH \w+ )?BY|PASSWORD) +'([^'\n]+)'/dgi],
  ['password', /\bConvertTo-SecureString +(?:-\w+ +)*(?:'([^'\n]+)'|"([^"\n]+)")/dgi],
  ['password', /\becho +["']?[\w-]+:([^\n|]+?)["']? *\| *(?:sudo +)?chpasswd/dg],
  ['password', /\becho +["']?([^\n|]+?)["']? *\|[^\n|]{0,200}(?:--password-stdin|passwd --stdin)/dg],
  ['password', /\bpassword (?:is|was):? +["'`]?((?=[A-Za-z]*[\d!@#$%^&*])[^\s"'`]{6,})/dgi],
  ['password', /\b(?:requirepass|masterauth|login \S{1,80} password) +"?([^\s"]+)/dg],
  ['password', /\bnet user +\S{1,80} +"?([^\s"/*][^\s"]*)/dgi],
  ['password', /:([^\s:@]{1,200})@(?:tcp|unix)\(/dg],
  ['password hash', /\$(?:2[aby]|[156y]|apr1|argon2\w*)\$[\w./$=,+]{20,}/dg],
];

/** By function, the places of the arguments that are no part of its result: paths, keys, separators and patterns. */
export const STEERING_ARGUMENTS: ReadonlyMap<string, readonly number[]> = new Map<string, readonly number[]>([
  ...['file', 'filebase64', 'filebase64sha256', 'filemd5', 'filesha256', 'fileexists', 'templatefile', 'pathexpand']
    .concat('join', 'split', 'regex', 'regexall', 'indent', 'get_env', 'formatdate', 'zipmap')
    .concat('find_in_parent_folders', 'read_terragrunt_config', 'sops_decrypt_file')
    .map((name) => [name, [0]] as const),
  ...['lookup', 'element', 'replace', 'trim', 'trimprefix', 'trimsuffix'].map((name) => [name, [1]] as const),
  ...['substr', 'slice', 'cidrhost', 'cidrsubnet', 'textencodebase64'].map((name) => [name, [1, 2]] as const),
]);
