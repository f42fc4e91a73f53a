import { config } from 'zod';

// Otherwise zod tries `eval` when the first schema is made, and the page's security policy reports it.
config({ jitless: true });
