// The kernels, in AssemblyScript. An array is the address of its first 32-bit number; ../signatures.ts describes each.
export { adam } from './adam';
export { lstmBackward, lstmForward } from './lstm';
export { columnMaxima, poolWindows, rowMaxima } from './pooling';
export { multiply, multiplyRounded, roundMatrix, transpose } from './product';
export { scoreUnits, unitGradients } from './scorer';
export { addToRows, multiplySparse } from './sparse';
export { learnWords, mergeWords } from './word2vec';
