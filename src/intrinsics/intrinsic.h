// The intrinsics of every release: finding one by name, matching its signature, and mangling its name.
#ifndef IRK_INTRINSICS_INTRINSIC_H
#define IRK_INTRINSICS_INTRINSIC_H

#include "intrinsics/signature.h"

// What LLVM gives an intrinsic in place of the attributes that its declaration has.
typedef enum IntrinsicTrait {
  INTRINSIC_OVERLOADED = 1 << 0, // its name ends in the types that its signature leaves open
  INTRINSIC_CONVERGENT = 1 << 1,
  INTRINSIC_SPECULATABLE = 1 << 2,
  INTRINSIC_NOUNWIND = 1 << 3,
} IntrinsicTrait;

// What some releases take a name to mean.
typedef struct Intrinsic {
  Str name; // without the types, as in "llvm.memcpy": a slice of the name that was looked up
  Releases releases;
  uint8_t traits;        // IntrinsicTrait
  uint64_t immediates;   // a bit for each parameter that is `immarg`
  const char *signature; // see signature.h
} Intrinsic;

// The meanings of one name. No release is in two of them.
typedef struct Intrinsics {
  Releases releases; // of all together
  uint32_t count;
  Intrinsic items[RELEASE_COUNT];
} Intrinsics;

// LLVM reserves such names, whether or not it knows them.
static inline bool is_intrinsic_name(Str name) { return str_starts_with(name, STR("llvm.")); }

enum { INTRINSIC_PREFIX_SIZE = sizeof "llvm." - 1 };

// What follows "llvm.".
static inline Str intrinsic_stem(Str name) { return str_after(name, INTRINSIC_PREFIX_SIZE); }

// As in LLVM, the longest known name that ends at a dot counts, and the types after it are not looked at.
// Retired names are not found; see retired.h.
Intrinsics intrinsic_find(Str name);
// Null if the release does not know the name.
const Intrinsic *intrinsic_in(const Intrinsics *found, Release release);
// All the attributes that one of its releases gives it, spelt as table.h says.
Str intrinsic_attribute_text(const Intrinsic *intrinsic, Release release);
// Appends the known name that is closest to a misspelt one, if any is close. It reads the whole table.
bool intrinsic_nearest(Buffer *out, Str name);

// Whether a function type is one that the intrinsic can have. Pointees count if one of its releases has them.
bool intrinsic_match(const Module *module, const Intrinsic *intrinsic, TypeId type, Overloads *overloads);
// The same, with the reason if it is not.
Mismatch intrinsic_mismatch(const Module *module, const Intrinsic *intrinsic, TypeId type,
                            Overloads *overloads);
// The function type for these overloads, or TY_NONE if they do not fit.
TypeId intrinsic_type(const Module *module, const Intrinsic *intrinsic, const Overloads *overloads);

// Appends the full name. Pointers are spelt as their types have them: `p0i8` or `p0`. Returns false if the
// name is not yet unique, because a struct in it has no name: LLVM then adds `.0`, `.1` and so on.
bool intrinsic_mangle(Buffer *out, const Module *module, Str name, const Overloads *overloads);

// For a function of this type, called by a name whose types may be wrong or missing: appends the full name,
// as the newest of the `releases` in which the type fits has it. Returns all of them that agree, or none.
Releases intrinsic_full_name(Buffer *out, const Module *module, Str name, TypeId type, Releases releases);

#endif
