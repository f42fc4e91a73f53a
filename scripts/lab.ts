import '../bench/lab.ts';
