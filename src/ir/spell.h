// How names, strings and types are written. The printer needs this, and so does every diagnostic.
#ifndef IRK_IR_SPELL_H
#define IRK_IR_SPELL_H

#include "ir/type.h"
#include "support/buffer.h"

typedef enum CharClass {
  CHAR_PLAIN = 1 << 0,   // stands for itself in a quoted string
  CHAR_BARE = 1 << 1,    // is printed in a name without quotes
  CHAR_NAME = 1 << 2,    // is read in a name without quotes: those, and `$`
  CHAR_KEYWORD = 1 << 3, // a letter, a digit or `_`
  CHAR_HEX_DIGIT = 1 << 4,
} CharClass;

extern const uint8_t char_classes[256];

static inline bool char_is(char c, CharClass class) { return char_classes[(unsigned char)c] & class; }

// With `\XX` for every byte that is not plain.
void spell_escaped(Buffer *out, Str text);
void spell_quoted(Buffer *out, Str text);
// What follows `%`, `@` or `$`: quoted if it must be.
void spell_name(Buffer *out, Str name);
// What follows `!` in the name of an attachment or of named metadata.
void spell_metadata_name(Buffer *out, Str name);

// `null`, `none` or `zeroinitializer`.
const char *zero_keyword(const Module *module, TypeId type);

// What identified structs are called, by TypeId.
typedef struct StructLabels {
  DenseMap numbers; // plus one, for those without a name
  DenseMap names;   // for those that get another
} StructLabels;

// Without `labels`, a struct has the name or number that it had in the input.
void spell_type(Buffer *out, const Module *module, TypeId id, const StructLabels *labels);
// The members of a struct, even an identified one.
void spell_struct_members(Buffer *out, const Module *module, TypeId id, const StructLabels *labels);

#endif
