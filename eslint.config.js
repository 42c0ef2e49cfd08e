import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', 'js/built/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
      'prefer-const': 'error',
    },
  },
  { files: ['tests/**', 'bench/**'], languageOptions: { globals: globals.node } },
];
