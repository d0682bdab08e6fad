// How an access policy names things.

/** The keys, in an object or in JSON text, that settle what is done with the values below them. */
export const POLICY_KEY = /^(Not)?(Principal|Resource)$|^(Condition|environment)$/;

/** Those of them that name a principal, which must exist when the policy is set. */
export const PRINCIPAL_KEY = /Principal$/;

/** The arguments that do so in a policy which is written as blocks. */
export const PRINCIPAL_ARGUMENT = /principals/;

/** The types whose cloud checks that. */
export const CHECKS_PRINCIPALS = /^aws_/;
