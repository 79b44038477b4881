// Changes to text, by whole tokens and lines.
#include "mutate.h"

#include "support/array.h"

#include <ctype.h>

enum { LONGEST_RUN = 8 };

// A token includes the blanks before it.
typedef ARRAY(Str) Tokens;

static bool is_in_word(char c) { return isalnum((unsigned char)c) || (c && strchr("_.-%@!#$^", c)); }

static Tokens split(Arena *arena, Str text) {
  Tokens tokens = {0};
  for (size_t start = 0, at = 0; at < text.size; start = at) {
    while (at + 1 < text.size && text.data[at] == ' ')
      at++;
    if (is_in_word(text.data[at++])) {
      while (at < text.size && is_in_word(text.data[at]))
        at++;
    }
    ARRAY_PUSH(arena, &tokens, (Str){text.data + start, at - start});
  }
  if (!tokens.count)
    guard_fail();
  return tokens;
}

static Str word_of(Str token) {
  while (token.size > 1 && token.data[0] == ' ')
    token = str_after(token, 1);
  return token;
}

static const char *end_of(Str text) { return text.data + text.size; }

static void replace(Mutation *mutation, Str part, Str with) {
  put_str(&mutation->result, str_between(mutation->input.data, part.data));
  put_str(&mutation->result, with);
  put_str(&mutation->result, str_between(end_of(part), end_of(mutation->input)));
}

static Str run_of(const Tokens *tokens, uint32_t first, uint32_t count) {
  const Str last = tokens->items[min_u32(first + count, tokens->count) - 1];
  return str_between(tokens->items[first].data, end_of(last));
}

static Str line_around(Str text, size_t at) {
  size_t start = at;
  while (start && text.data[start - 1] != '\n')
    start--;
  while (at < text.size && text.data[at++] != '\n')
    continue;
  return (Str){text.data + start, at - start};
}

static bool same_word(Str a, Str b) { return str_equal(word_of(a), word_of(b)); }
static bool same_initial(Str a, Str b) { return word_of(a).data[0] == word_of(b).data[0]; }

// Searches from a random place, and settles for that if no token is like the model.
static uint32_t find_like(Mutation *mutation, const Tokens *tokens, Str model, bool (*alike)(Str, Str)) {
  const uint32_t start = pick(mutation, tokens->count);
  for (uint32_t i = 0; i < tokens->count; i++) {
    const uint32_t at = (start + i) % tokens->count;
    if (tokens->items[at].data != model.data && alike(tokens->items[at], model))
      return at;
  }
  return start;
}

// Whatever follows a word in the donor stands a good chance of fitting after it here.
static void graft(Mutation *mutation, const Tokens *own, uint32_t at, const Tokens *other) {
  const uint32_t from = find_like(mutation, other, own->items[at], same_word);
  const uint32_t count = 2 + pick(mutation, pick(mutation, 2) ? LONGEST_RUN : 1);
  const uint32_t lengths[] = {1, count, count, 1 + pick(mutation, LONGEST_RUN)};
  replace(mutation, run_of(own, at, lengths[pick(mutation, COUNT_OF(lengths))]), run_of(other, from, count));
}

// The same, up to the ends of both lines.
static void graft_rest(Mutation *mutation, Str token, const Tokens *other) {
  const Str from = other->items[find_like(mutation, other, token, same_word)];
  const Str own_line = line_around(mutation->input, (size_t)(token.data - mutation->input.data));
  const Str other_line = line_around(mutation->donor, (size_t)(from.data - mutation->donor.data));
  replace(mutation, str_between(token.data, end_of(own_line)), str_between(from.data, end_of(other_line)));
}

// The digits at the end of a word, as in `i32` and `!7`.
static void change_number(Mutation *mutation, const Tokens *own, uint32_t at) {
  while (at + 1 < own->count && !is_digit(end_of(own->items[at])[-1]))
    at++;
  Str digits = {end_of(own->items[at]), 0};
  while (digits.data > own->items[at].data && is_digit(digits.data[-1]))
    digits = (Str){digits.data - 1, digits.size + 1};
  uint64_t old = 0;
  str_to_u64(digits, &old);
  Buffer number = {.arena = mutation->result.arena};
  put_signed(&number, (int64_t)pick_number(mutation, old));
  replace(mutation, digits, buffer_str(&number));
}

static void change_everywhere(Mutation *mutation, const Tokens *own, Str old, Str new) {
  for (uint32_t i = 0; i < own->count; i++)
    put_str(&mutation->result, same_word(own->items[i], old) ? new : own->items[i]);
}

static void change_line(Mutation *mutation) {
  const Str line = line_around(mutation->input, pick(mutation, mutation->input.size));
  const Str other = line_around(mutation->donor, pick(mutation, mutation->donor.size));
  switch (pick(mutation, 4)) {
  case 0: replace(mutation, line, other); break;
  case 1: replace(mutation, (Str){line.data, 0}, other); break;
  default: replace(mutation, line, STR("")); break;
  }
}

// What follows a word like the one before the token.
static Str stand_in(Mutation *mutation, const Tokens *own, uint32_t at, const Tokens *other) {
  const uint32_t before = find_like(mutation, other, own->items[at ? at - 1 : 0], same_word);
  return other->items[(before + 1) % other->count];
}

void mutate_text(Mutation *mutation) {
  const Tokens own = split(mutation->result.arena, mutation->input);
  const Tokens other = split(mutation->result.arena, mutation->donor);
  const uint32_t at = pick(mutation, own.count);
  const Str token = own.items[at];
  switch (pick(mutation, 10)) {
  case 0:
  case 1: graft(mutation, &own, at, &other); break;
  case 2: graft_rest(mutation, token, &other); break;
  case 3: replace(mutation, token, own.items[find_like(mutation, &own, token, same_initial)]); break;
  case 4: replace(mutation, run_of(&own, at, 1 + pick(mutation, 4)), STR("")); break;
  case 5: change_everywhere(mutation, &own, token, stand_in(mutation, &own, at, &other)); break;
  case 6:
  case 7: change_number(mutation, &own, at); break;
  default: change_line(mutation); break;
  }
}
