// Debian's ESLint is too old for the page's syntax, so ./dev takes conda-forge's.

const BROWSER = `AbortSignal AbortController Node Text addEventListener clearTimeout document fetch
    getComputedStyle getSelection history URL URLSearchParams location matchMedia performance queueMicrotask ResizeObserver
    sessionStorage setTimeout uPlot`;

const RULES = `array-callback-return curly eqeqeq no-case-declarations no-const-assign no-dupe-keys
    no-dupe-class-members no-duplicate-imports no-empty no-eval no-fallthrough no-implied-eval
    no-import-assign no-self-compare no-undef no-unreachable no-unsafe-optional-chaining
    no-unused-private-class-members no-unused-vars no-var prefer-const use-isnan valid-typeof`;

function each(words, value) {
  return Object.fromEntries(words.split(/\s+/).map(word => [word, value]));
}

export default [
  {languageOptions: {globals: each(BROWSER, 'readonly')}, rules: each(RULES, 'error')}
];
