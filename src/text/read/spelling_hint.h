// Guessing what a misspelt keyword or name was meant to be.
#ifndef IRK_TEXT_READ_SPELLING_HINT_H
#define IRK_TEXT_READ_SPELLING_HINT_H

#include "diag/findings.h"

enum {
  MOST_HINTS = 50, // a hint costs a search of all names, so only the first few errors get one
  MOST_GUESSES = 3,
};

// Start with guess_for, offer the candidates, and report. It keeps those that are closest.
typedef struct Guess {
  Str written;
  Str best[MOST_GUESSES];
  uint32_t count;
  uint32_t distance;
} Guess;

// The keywords that can stand in one kind of place.
typedef enum Vocabulary {
  WORDS_ENTITY, // at the top level
  WORDS_INSTRUCTION,
  WORDS_TYPE,
  WORDS_CONSTANT,
  WORDS_MODIFIER, // flags, attributes, linkages and the like
} Vocabulary;

Guess guess_for(Str written);
void guess_offer(Guess *guess, Str candidate);
void guess_among(Guess *guess, Vocabulary vocabulary);
void guess_in_group(Guess *guess, KeywordGroup group);

// Adds "did you mean ...?" to the last finding, unless no candidate was close or one was the word itself.
void report_guess(Findings *findings, const Guess *guess, const char *prefix, const char *suffix);

#endif
