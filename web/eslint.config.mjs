import js from '@eslint/js'
import globals from 'globals'

// Users' text must stay text, so nothing may parse a string as HTML.
const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(property => ({property}))

export default [
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...markup],
    },
  },
  {files: ['tests/**'], languageOptions: {globals: globals.node}},
]
