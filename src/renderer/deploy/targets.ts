/** A folder or URL that was pushed to without being registered: the history has its location in place of a name. */
export const isBare = (target: string): boolean => /^(\/|\\\\|[a-z]+:[/\\])/i.test(target);
