import type { Intrinsic } from './intrinsic.ts';
import { languageIntrinsics } from './language.ts';

const rows: readonly Intrinsic[] = [...Object.values(languageIntrinsics)];

export const intrinsicsByName: ReadonlyMap<string, Intrinsic> = new Map(rows.map((row) => [row.name, row]));
