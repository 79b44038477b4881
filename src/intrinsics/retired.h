// How each release reads the declaration of an intrinsic: as one that it has, as a retired one that it
// upgrades, as a known name with the wrong type, or not at all.
#ifndef IRK_INTRINSICS_RETIRED_H
#define IRK_INTRINSICS_RETIRED_H

#include "intrinsics/intrinsic.h"

typedef enum ReadingKind { READ_AS_CURRENT, READ_AS_RETIRED, READ_AS_MISTYPED } ReadingKind;

typedef struct IntrinsicReading {
  ReadingKind kind;
  Intrinsic intrinsic; // for a retired one, the signature may be null
  Overloads overloads; // unless it is mistyped
  Mismatch mismatch;   // if it is
} IntrinsicReading;

// No release is in two of them.
typedef struct IntrinsicReadings {
  Releases understood; // as current or retired
  Releases mistyped;
  uint32_t count;
  IntrinsicReading items[RELEASE_COUNT];
} IntrinsicReadings;

void intrinsic_read(const Module *module, Str name, TypeId type, IntrinsicReadings *readings);
// Null if the release does not know the name.
const IntrinsicReading *reading_in(const IntrinsicReadings *readings, Release release);

// These append a name, without types, that serves for the given one with the same arguments, if there is one.
bool intrinsic_successor(Buffer *out, Str name);
bool intrinsic_predecessor(Buffer *out, Str name);

#endif
