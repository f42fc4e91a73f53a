import '../bench/accuracy.ts';
