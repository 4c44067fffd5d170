// "A" or "an", which goes by sound.

const VOWEL_SAID_AS_CONSONANT = /^(uni(?![dmn])|u[bfkrstv][aeiou]|ukr|eu|ewe|one\b|once\b|ouija)/i;
const SILENT_H = /^(hour|heir|honest|honou?r)/i;
/** Initials that are spelled out, and the letters whose names begin with a vowel. */
const INITIALS = /^[A-Z]([A-Z]{1,2}\b|-)/;
const VOWEL_NAMED = /^[AEFHILMNORSX]/;

/** @param {string} noun */
export function withArticle(noun) {
  const plain = noun.normalize("NFD");
  const hasVowel = /^[aeiou8]/i.test(plain) && !VOWEL_SAID_AS_CONSONANT.test(plain);
  const takesAn = INITIALS.test(plain) ? VOWEL_NAMED.test(plain) : hasVowel || SILENT_H.test(plain);
  return `${takesAn ? "an" : "a"} ${noun}`;
}
