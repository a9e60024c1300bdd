/** `T`, in a place from which `T` is not inferred. TypeScript has its own only from 5.4 on, and the API serves 5.0. */
export type NoInfer<T> = [T][T extends unknown ? 0 : never];
