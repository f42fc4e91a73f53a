import { installPython } from './python.ts';

installPython();
