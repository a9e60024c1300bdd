// The library functions that the runtime calls. The backend emits them under these names.

export declare function _throwTypeError(message: string): never;
export declare function _throwNoSuchMethod(message: string): never;
export declare function _describeUncaught(thrown: unknown): string;
