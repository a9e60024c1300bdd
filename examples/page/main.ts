// From the root of the package: npx vite examples/page
import { drawChart } from './chart.dart';

const text = document.querySelector('textarea');
const summary = document.querySelector('#summary');

function update(): void {
  const { total, distinct } = drawChart('#chart', text?.value ?? '', { rows: 5 });
  summary?.replaceChildren(`${total} words, ${distinct} of them different`);
}

text?.addEventListener('input', update);
update();
