// How a local build's result shows in a plan.

/** Functions that hash a file. */
export const HASH_FUNCTION = /^file(base64)?(md5|sha\d+)$/;

/** Code for a path that a build makes. */
export const BUILT_FILE = /\.(zip|jar|war|tgz|tar|gz|whl)\b|\b(archive|local)_file\./;

/** The attributes of a written file or archive that change with its content. */
export const HASH_ATTRIBUTE = /^(id|(output|content)_(md5|sha\d*|base64sha\d+))$/;

/** What a stored object's new content changes, besides the argument that carries it. */
export const FOLLOWS_CONTENT = /^(version_id|etag|generation|md5hash)$/;

/** What a provider computes from a file that it is given. */
export const FOLLOWS_FILE = /hash|md5|sha\d|checksum|etag|crc32|size|version|^(id|qualified_\w*arn|last_modified)$/;

/** Types whose change deploys nothing. */
export const NOT_DEPLOYED = /^(terraform_data$|(null|local|archive|random|time|tls)_)/;
