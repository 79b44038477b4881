#include "bitcode/write/wrapper.h"

#include "lang/apple.h"
#include "support/pattern.h"

enum { WRAPPED_SIZE_UNIT = 16 };

#define CPU_UNKNOWN UINT32_MAX

static const struct {
  char name[12];
  uint32_t type;
} processors[] = {
    {"x86_64", CPU_X86 | CPU_64_BIT},
    {"x86_64h", CPU_X86 | CPU_64_BIT},
    {"amd64", CPU_X86 | CPU_64_BIT},
    {"i386", CPU_X86},
    {"i486", CPU_X86},
    {"i586", CPU_X86},
    {"i686", CPU_X86},
    {"powerpc", CPU_POWERPC},
    {"ppc", CPU_POWERPC},
    {"powerpc64", CPU_POWERPC | CPU_64_BIT},
    {"ppc64", CPU_POWERPC | CPU_64_BIT},
};

bool triple_needs_wrapper(Str triple) {
  str_split(&triple, '-'); // the processor
  str_split(&triple, '-'); // the vendor
  return pattern_is("{" APPLE_SYSTEMS "}*", str_split(&triple, '-')) || str_ends_with(triple, STR("macho"));
}

static uint32_t processor_type(Str name) {
  for (size_t i = 0; i < COUNT_OF(processors); i++) {
    if (str_is(name, processors[i].name))
      return processors[i].type;
  }
  const bool is_arm = str_is(name, "arm") || str_is(name, "thumb") || str_starts_with(name, STR("armv")) ||
                      str_starts_with(name, STR("thumbv"));
  return is_arm ? CPU_ARM : CPU_UNKNOWN;
}

void write_wrapper_head(const Sink *sink, Str triple, uint64_t size) {
  if (size > UINT32_MAX)
    guard_over_limit("bitcode for a Mach-O target may take at most 4 GiB");
  char head[APPLE_HEADER_SIZE] = APPLE_WRAPPER_MAGIC;
  store_le(head + APPLE_OFFSET_AT, sizeof head, sizeof(uint32_t));
  store_le(head + APPLE_SIZE_AT, size, sizeof(uint32_t));
  store_le(head + APPLE_PROCESSOR_AT, processor_type(str_split(&triple, '-')), sizeof(uint32_t));
  sink_write(sink, (Str){head, sizeof head});
}

void write_wrapper_padding(const Sink *sink, uint64_t size) {
  static const char zeros[WRAPPED_SIZE_UNIT];
  sink_write(sink,
             (Str){zeros, round_up(APPLE_HEADER_SIZE + size, WRAPPED_SIZE_UNIT) - APPLE_HEADER_SIZE - size});
}
