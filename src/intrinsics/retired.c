#include "intrinsics/retired.h"

#include "support/pattern.h"

typedef struct Retired {
  const char *pattern;
  const char *signature;
  const char *successor; // or null
  Releases upgraded_by;
  bool reversible;
} Retired;

#define AS_BEFORE NULL
#define ANY_TYPE ""

static const Retired retired[] = {
#define RENAMED(pattern, signature, releases, successor) {pattern, signature, successor, releases, true},
#define FOLDED(pattern, signature, releases, successor) {pattern, signature, successor, releases, false},
#define RETIRED(pattern, signature, releases) {pattern, signature, NULL, releases, false},
#include "intrinsics/retired.def"
};

static const Retired *const retired_end = retired + COUNT_OF(retired);

typedef struct Reader {
  const Module *module;
  Str name;
  TypeId type;
  Intrinsics known;
  IntrinsicReadings *readings;
  Releases undecided;
} Reader;

// Where pointers are typed, later releases read them as opaque, and so see no difference between pointees.
static Releases with_same_pointers(const Module *module, Releases releases) {
  const Releases typed = releases & WITH_TYPED_POINTERS;
  return typed && !module->opaque_pointers ? typed : releases;
}

static void add_reading(Reader *reader, const IntrinsicReading *reading) {
  IntrinsicReadings *const readings = reader->readings;
  readings->items[readings->count++] = *reading;
  *(reading->kind == READ_AS_MISTYPED ? &readings->mistyped : &readings->understood) |=
      reading->intrinsic.releases;
  reader->undecided &= EXCEPT(reading->intrinsic.releases);
}

// Adds the reading for the undecided releases in which the type fits, or for READ_AS_MISTYPED does not.
static void try_reading(Reader *reader, ReadingKind kind, Intrinsic intrinsic) {
  for (Releases left = intrinsic.releases & reader->undecided; left;) {
    IntrinsicReading reading = {.kind = kind, .intrinsic = intrinsic};
    reading.intrinsic.releases = with_same_pointers(reader->module, left);
    left &= EXCEPT(reading.intrinsic.releases);
    reading.mismatch =
        intrinsic_mismatch(reader->module, &reading.intrinsic, reader->type, &reading.overloads);
    if (!reading.mismatch.kind || kind == READ_AS_MISTYPED)
      add_reading(reader, &reading);
  }
}

static void try_earlier_signatures(Reader *reader, Releases upgraded_by) {
  for (uint32_t i = 0; i < reader->known.count; i++) {
    Intrinsic earlier = reader->known.items[i];
    if (!(earlier.releases & SINCE_BASE))
      continue;
    earlier.releases = upgraded_by & EXCEPT(UNTIL(releases_newest(earlier.releases)));
    try_reading(reader, READ_AS_RETIRED, earlier);
  }
}

static void try_retired(Reader *reader, const Retired *row, Str name) {
  Intrinsic intrinsic = {
      .name = name, .releases = row->upgraded_by & reader->undecided, .traits = INTRINSIC_NOUNWIND};
  if (row->signature == AS_BEFORE) {
    try_earlier_signatures(reader, row->upgraded_by);
  } else if (*row->signature) {
    intrinsic.signature = row->signature;
    intrinsic.immediates = signature_immediates(row->signature);
    try_reading(reader, READ_AS_RETIRED, intrinsic);
  } else if (intrinsic.releases &= EXCEPT(reader->known.releases)) {
    add_reading(reader, &(IntrinsicReading){.kind = READ_AS_RETIRED, .intrinsic = intrinsic});
  }
}

void intrinsic_read(const Module *module, Str name, TypeId type, IntrinsicReadings *readings) {
  readings->understood = readings->mistyped = NO_RELEASE;
  readings->count = 0;
  if (!is_intrinsic_name(name))
    return;
  Reader reader = {module, name, type, intrinsic_find(name), readings, ALL_RELEASES};
  for (uint32_t i = 0; i < reader.known.count; i++)
    try_reading(&reader, READ_AS_CURRENT, reader.known.items[i]);
  PatternMatch match;
  for (const Retired *row = retired; row < retired_end && reader.undecided; row++)
    if (row->upgraded_by & reader.undecided && pattern_starts(row->pattern, intrinsic_stem(name), &match))
      try_retired(&reader, row, (Str){name.data, INTRINSIC_PREFIX_SIZE + match.size});
  for (uint32_t i = 0; i < reader.known.count; i++)
    try_reading(&reader, READ_AS_MISTYPED, reader.known.items[i]);
}

const IntrinsicReading *reading_in(const IntrinsicReadings *readings, Release release) {
  for (uint32_t i = 0; i < readings->count; i++)
    if (releases_have(readings->items[i].intrinsic.releases, release))
      return &readings->items[i];
  return NULL;
}

static bool translate(Buffer *out, Str name, const char *from, const char *to) {
  PatternMatch match;
  const Str stem = intrinsic_stem(name);
  if (!pattern_starts(from, stem, &match) || match.size != stem.size)
    return false;
  put_text(out, "llvm.");
  pattern_expand(out, to, match.choice);
  return true;
}

bool intrinsic_successor(Buffer *out, Str name) {
  for (const Retired *row = retired; row < retired_end; row++)
    if (row->successor && translate(out, name, row->pattern, row->successor))
      return true;
  return false;
}

bool intrinsic_predecessor(Buffer *out, Str name) {
  for (const Retired *row = retired; row < retired_end; row++)
    if (row->reversible && translate(out, name, row->successor, row->pattern))
      return true;
  return false;
}
