// Runs Graphviz away from the page's thread: it is sent a graph, and answers with its layout.
import { type Graph, instance } from '@viz-js/viz';

const viz = instance();

addEventListener('message', ({ data }: MessageEvent<Graph>) => {
  viz
    .then((ready) => postMessage(ready.renderJSON(data, { format: 'json0', yInvert: true })))
    .catch(reportError);
});
