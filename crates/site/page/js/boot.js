// Loads the page's scripts. It imports nothing itself, so that it can say when they fail to come.

import('./main.js').catch(() => {
  const [words, again] = [document.createElement('p'), document.createElement('button')];
  words.textContent = 'Part of the page could not be downloaded. Your games are safe.';
  again.textContent = 'Try again';
  again.addEventListener('click', () => location.reload());
  document.querySelector('.loading')?.replaceChildren(words, again);
});
