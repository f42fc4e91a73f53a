import '../bench/foreign.ts';
