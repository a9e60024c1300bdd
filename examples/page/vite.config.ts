import reifold from 'reifold/vite';

export default { plugins: [reifold()] };
