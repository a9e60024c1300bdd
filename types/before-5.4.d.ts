// The API for TypeScript 5.0 to 5.3, which lack `NoInfer`.
declare global {
  type NoInfer<T> = [T][T extends unknown ? 0 : never];
}

export * from '../dist/types/index.js';
