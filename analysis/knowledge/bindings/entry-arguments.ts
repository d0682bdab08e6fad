// What the name of an argument in an inline entry says about its value, whatever the row.

/** The argument that names an entry. */
export const ENTRY_NAME = 'name';

/** Arguments that are the same in every entry, and so tell none apart. */
export const SAME_IN_EVERY_ENTRY = /^tenant_id$/;

/** Arguments for which empty is not the same as unset. */
export const MEANT_WHEN_EMPTY = /^prefix$/;

/** Lists of other objects' ids, which are rarely known at plan time. */
export const LIST_OF_IDS = /groups|ids|arns/;

/** Lists that a module's caller may fill with such ids. */
export const LIST_THAT_MAY_HOLD_IDS = /(groups|ids|arns|instances|members|roles)$/;

/** Lists that hold such ids even in the entries of a `dynamic` block, whose other values are usually constants. */
export const LIST_OF_IDS_IN_A_LOOP = /groups$/;
