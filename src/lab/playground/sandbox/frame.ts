// The only script of the sandboxed frame. It starts one worker, hands it the page's port, and never listens to it.
// A stranger's code therefore has no document, which could be navigated or open a peer connection in spite of the policy.

addEventListener('message', function start({ source, data, ports }: MessageEvent<Blob>) {
  if (source !== parent) return;
  removeEventListener('message', start);
  new Worker(URL.createObjectURL(data)).postMessage(undefined, [...ports]);
});
