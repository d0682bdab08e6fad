/** The name of a file that holds nothing but a secret. */
export const SECRET_NAME = /^[\w-]*(credentials|kubeconfig|passw(or)?d|secret|token)(\.txt)?$/i;

/** The name of an attribute or an output that is likely to be sensitive, for where no schema says. */
export const SECRET_ATTRIBUTE =
  /(passw|secret|token|credential|kube_?config|connection_string|(private|client|api|access)_?key)(?!.*_(arn|id|name)s?$)/i;

/** A private key, or a cloud's or a cluster's credentials, whatever their file is called. */
export const CREDENTIALS =
  /-----BEGIN [A-Z ]*PRIVATE KEY-----|^\s*(aws_secret_access_key\s*=|client-key-data:)\s*[\w/+]{16}/m;
