// What the readers of the kinds of container share.
#ifndef IRK_CONTAINER_UNWRAP_H
#define IRK_CONTAINER_UNWRAP_H

#include "container/container.h"
#include "lang/apple.h"

#define OFFLOAD_BINARY_MAGIC "\x10\xFF\x10\xAD"
#define BUNDLE_MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define COMPRESSED_BUNDLE_MAGIC "CCOB"
#define TEXT_BUNDLE_START "\n; " BUNDLE_MAGIC "__START__ "

// No real file goes deeper than an archive of objects that hold bundles of objects with wrapped bitcode.
enum { DEPTH_LIMIT = 7, LONGEST_TARGET = 256 };

typedef struct Search {
  Arena *arena;
  const Unwrapping *how;
  PayloadArray found;
  NativeMembers native;
  const char *advice;         // better than that of the outermost kind, should nothing be found
  uint64_t room[DEPTH_LIMIT]; // the parts at one depth do not overlap, so together they fit into the file
} Search;

// One container being opened. A read outside its bytes gives 0 or nothing, and marks it as damaged.
typedef struct Box {
  Search *search;
  Str bytes;
  Str member;
  Str label;
  Str bitcode_paths;
  const char *path; // the kinds of container, from the outside to this one
  uint32_t depth;
  bool big_endian;
  bool damaged;
} Box;

typedef struct ContainerKind {
  Str magic;
  const char *name;
  void (*unwrap)(Box *box); // null for a kind that we only recognise
  const char *advice;       // for a file that yields no IR
} ContainerKind;

// Null if it is of no known kind.
const ContainerKind *container_kind(Str bytes);
bool is_coff_object(Str bytes);
bool is_binary(Str bytes);

Str box_slice(Box *box, uint64_t offset, uint64_t size);
uint64_t box_number(Box *box, uint64_t offset, uint32_t size);
// A name that ends with a NUL, or after `longest` bytes.
Str box_name(Box *box, uint64_t offset, uint64_t longest);

// Looks for IR in a part of the container, and passes over a part that holds none.
void box_open_member(Box *box, Str bytes, Str name);
// The same for the code of one target or function. The member of an archive that it lies in stays its member.
void box_open_variant(Box *box, Str bytes, Str name);
// The box as it is seen from such a part.
Box box_variant(const Box *box, Str name);
// Looks into a part that is meant to hold bitcode, so that anything else is a problem.
void box_open_bitcode(Box *box, Str bytes);
void box_add_problem(Box *box, const char *problem);
// A variant that is text, and has its padding.
void box_add_text(Box *box, Str text, Str name);
// Either may be empty, and then nothing stands between them.
Str join_names(Arena *arena, Str first, const char *between, Str second);

typedef enum SectionUse {
  SECTION_OTHER,
  SECTION_BITCODE,
  SECTION_OFFLOADING,
  SECTION_PATHS,
  SECTION_GCC_LTO
} SectionUse;

SectionUse section_use(Str name);
void box_open_section(Box *box, Str name, Str bytes);

void unwrap_archive(Box *box);
void unwrap_thin_archive(Box *box);
void unwrap_aix_archive(Box *box);
void unwrap_elf(Box *box);
void unwrap_coff(Box *box);
void unwrap_big_coff(Box *box);
void unwrap_pe(Box *box);
void unwrap_mach_o(Box *box);
void unwrap_universal(Box *box);
void unwrap_wasm(Box *box);
void unwrap_apple_wrapper(Box *box);
void unwrap_directx(Box *box);
void unwrap_metal_library(Box *box);
void unwrap_bundle(Box *box);
void unwrap_text_bundle(Box *box);
void unwrap_offload_binary(Box *box);

// Text as UTF-8 without a byte order mark.
Payload decode_text(Arena *arena, Str file);

#endif
