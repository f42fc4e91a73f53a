import '../bench/parts.ts';
