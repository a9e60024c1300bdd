/** A mistake of the compiler, never of its input. */
class CompilerFault extends Error {
  override readonly name = 'CompilerFault';
}

export function fault(message: string): never {
  throw new CompilerFault(message);
}

/** The element at an index that the caller knows to be in range. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  return items[index] ?? fault(`there is no element ${index} among ${items.length}`);
}

/** What a thrown value says, whatever it is. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
