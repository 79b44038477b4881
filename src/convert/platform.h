// The machine and the system that a module's triple names, as far as conversion depends on them.
#ifndef IRK_CONVERT_PLATFORM_H
#define IRK_CONVERT_PLATFORM_H

#include "support/str.h"

// One machine, and the conditions that hold.
typedef enum Platform {
  ON_X86_32 = 1 << 0,
  ON_X86_64 = 1 << 1,
  ON_AARCH64 = 1 << 2,
  ON_ARM = 1 << 3,
  ON_RISCV = 1 << 4,
  ON_POWERPC = 1 << 5,
  ON_SYSTEMZ = 1 << 6,
  ON_WASM = 1 << 7,
  ON_NVPTX = 1 << 8,
  ON_AMDGPU = 1 << 9,
  ON_MIPS = 1 << 10,
  ON_SPARC = 1 << 11,
  ON_BPF = 1 << 12,
  ON_LOONGARCH = 1 << 13,
  ON_SHADERS = 1 << 14, // SPIR and DirectX
  ON_16_BITS = 1 << 15, // AVR and MSP430
  ON_OTHER = 1 << 16,   // or no triple
  ON_ANY = 2 * ON_OTHER - 1,
  ON_X86 = ON_X86_32 | ON_X86_64,
  ON_GPU = ON_NVPTX | ON_AMDGPU | ON_SHADERS,

  IF_64_BITS = 1 << 17,
  IF_ELF = 1 << 18,
  IF_APPLE = 1 << 19,
  IF_WINDOWS = 1 << 20,
  IF_MSVC = 1 << 21,
  IF_LINUX = 1 << 22,
  IF_ANDROID = 1 << 23,
  IF_GLIBC = 1 << 24,
  IF_AIX = 1 << 25,
} Platform;

Platform platform_of(Str triple);

// Whether it is one of the wanted machines, and meets all of the wanted conditions.
static inline bool platform_is(Platform platform, Platform wanted) {
  return (platform & wanted & ON_ANY) && !(wanted & ~platform & ~(uint32_t)ON_ANY);
}

// Whether one of the parts between dashes, of a triple or a data layout, fits the pattern.
bool has_part(Str text, const char *pattern);

// The bytes that an argument takes on the stack, at the least.
enum { X86_32_SLOT = 4, X86_64_SLOT = 8 };

#endif
