import type { Exploration } from './model.ts';

const DATA_ELEMENT = '<script id="exploration" type="application/json">';

/** Fills the empty page. All that the user wrote is in its JSON, where no `<` can end the element. */
export function renderPage(emptyPage: string, exploration: Exploration): string {
  return emptyPage.replace(
    DATA_ELEMENT,
    (tag) => tag + JSON.stringify(exploration).replaceAll('<', '\\u003c'),
  );
}
