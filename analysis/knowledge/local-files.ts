// Which blocks and functions touch local files.

/** For each data source, the arguments that name what it reads. */
export const READ_ARGUMENTS = new Map([
  ['archive_file', ['source_dir', 'source_file']],
  ['local_file', ['filename']],
  ['local_sensitive_file', ['filename']],
]);

/** For each data source that runs a command, the list whose words may name its script. */
export const COMMAND_ARGUMENT = new Map([['external', 'program']]);

/** Whether the argument names a file that must be there. */
export function opensFile(type: string, isLookup: boolean, argument: string): boolean {
  if (!isLookup && type.startsWith('local_')) return argument === 'source';
  return READ_ARGUMENTS.get(type)?.includes(argument) ?? false;
}

/** For each type, the argument that names what it writes. */
export const WRITTEN_ARGUMENT = new Map([
  ['archive_file', 'output_path'],
  ['local_file', 'filename'],
  ['local_sensitive_file', 'filename'],
]);

/** Functions whose first argument is a path. */
export const FILE_FUNCTION = /^(file(base64)?(md5|sha\d+)?|templatefile|fileset)$/;

/** The type that packs files, which is both a data source and a resource, and two of its arguments. */
export const ARCHIVE = { type: 'archive_file', output: 'output_path', excludes: 'excludes' } as const;

/** The attribute of an archive that each function of its file equals. */
export const ARCHIVE_HASHES: ReadonlyMap<string, string> = new Map([
  ['filemd5', 'output_md5'],
  ['filesha1', 'output_sha'],
  ['filesha256', 'output_sha256'],
  ['filesha512', 'output_sha512'],
  ['filebase64sha256', 'output_base64sha256'],
  ['filebase64sha512', 'output_base64sha512'],
]);

/** Those that earlier releases of the provider lack. */
export const LATER_ARCHIVE_HASHES = {
  attributes: /^output_(sha256|sha512|base64sha512)$/,
  since: { provider: 'archive', version: '2.4.0' },
} as const;

/** Arguments that hold a path from the working directory. */
export const PATH_ARGUMENT = /^(source_dir|source_file|output_path|working_dir|config_path)$/;

/** Arguments that hold such a path if they start with `./` or `../`, and else a name in a registry. */
export const PATH_IF_RELATIVE = /^(chart|source)$/;

/** The types that upload or copy the file which `source` names. */
export const SOURCE_IS_PATH =
  /^(local_(sensitive_)?file|aws_s3_(bucket_)?object|google_storage_bucket_object|azurerm_storage_(blob|share_file))$/;

/** An argument that holds such a path only in these types. Elsewhere it may name an entry of an archive, or a remote file. */
export const FILENAME = {
  argument: 'filename',
  isPathIn: /^(local_(sensitive_)?file|aws_lambda_(function|layer_version))$/,
} as const;
