// Guessing what a misspelt keyword or name was meant to be.
#ifndef IRK_TEXT_READ_SPELLING_HINT_H
#define IRK_TEXT_READ_SPELLING_HINT_H

#include "support/str.h"

// A hint costs a search of all names, so only the first few errors get one.
enum { MOST_HINTS = 50 };

// Start with guess_for, offer the candidates, and read `best`, which stays empty if none is close.
typedef struct Guess {
  Str written;
  Str best;
  uint32_t distance;
} Guess;

Guess guess_for(Str written);
void guess_offer(Guess *guess, Str candidate);

// Empty if the word is a keyword itself, or is close to none.
Str similar_keyword(Str word);

#endif
