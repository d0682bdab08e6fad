/** The name of a file that holds nothing but a secret. */
export const SECRET_NAME = /^[\w-]*(credentials|kubeconfig|passw(or)?d|secret|token)(\.txt)?$/i;

/** A private key, or a cloud's or a cluster's credentials, whatever their file is called. */
export const CREDENTIALS =
  /-----BEGIN [A-Z ]*PRIVATE KEY-----|^\s*(aws_secret_access_key\s*=|client-key-data:)\s*[\w/+]{16}/m;
