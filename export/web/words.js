// The page's own words, in the language of the link or else the browser's. shell.py puts their
// translations before this, as `swarfTranslations`.
"use strict";

// What `swarf translate` looks for. The further arguments fill in {1} and {2}.
function SW_WORDS(english, ...fillings) {
  const wanted = [new URLSearchParams(location.search).get("language"), ...navigator.languages];
  const table = wanted.filter(Boolean).map(code => code.toLowerCase().replace("-", "_"))
    .flatMap(code => [code, code.split("_")[0]])
    .map(code => swarfTranslations.get(code)).find(Boolean);
  return (table?.[english] ?? english).replace(/\{(\d)\}/g, (_, number) => fillings[number - 1]);
}
